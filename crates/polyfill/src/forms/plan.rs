//! Checks input against a form, and works out what to write. Nothing here changes the page.

use js_sys::{Array, Map, Object, Set};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{Node, js};

use super::control::{self, Kind, Number, Parameter};
use super::syntax;
use super::sys::{Control, Trial};
use crate::sys;

pub enum Change {
    Value(JsValue),
    Checked(bool),
    /// Exactly these options.
    Selected(Set),
}

/// A change to one control, and the input that it came from.
pub struct Step {
    pub name: String,
    pub input: JsValue,
    pub control: Control,
    pub change: Change,
}

pub fn complaint(field: &str, rule: &str) -> String {
    format!("\"{field}\" {rule}")
}

/// In the order of the input's keys.
pub fn steps(form: &Node, input: &JsValue) -> Result<Vec<Step>, String> {
    let (parameters, index_by_name) = (control::parameters(form), Map::new());
    for (index, parameter) in parameters.iter().enumerate() {
        index_by_name.set(&parameter.name.as_str().into(), &(index as u32).into());
    }
    let mut steps = Vec::new();
    for key in js::items(Object::keys(input.unchecked_ref::<Object>()).into()) {
        let name = key.as_string().unwrap_or_default();
        let parameter = index_by_name.get(&key).as_f64().and_then(|index| parameters.get(index as usize));
        let value = js::field(input, &name);
        let changes =
            parameter.ok_or("is not a parameter of this form").and_then(|parameter| changes(parameter, &value));
        for (control, change) in changes.map_err(|rule| complaint(&name, rule))? {
            steps.push(Step { name: name.clone(), input: value.clone(), control, change });
        }
    }
    Ok(steps)
}

type Rule = &'static str;

fn changes(parameter: &Parameter, value: &JsValue) -> Result<Vec<(Control, Change)>, Rule> {
    let change = match parameter.kind {
        Kind::Checkbox => Change::Checked(switch(value).ok_or("must be true or false")?),
        Kind::Radios => return Ok(vec![(one_of(parameter, value)?, Change::Checked(true))]),
        Kind::Select => {
            let option = one_of(parameter, value)?;
            Change::Selected(Set::new(&Array::of1(&option)))
        }
        Kind::MultipleSelect => Change::Selected(some_of(parameter, value)?),
        Kind::Checkboxes => {
            let chosen = some_of(parameter, value)?;
            return Ok(parameter
                .controls
                .iter()
                .map(|checkbox| (checkbox.clone(), Change::Checked(chosen.has(checkbox))))
                .collect());
        }
        _ => Change::Value(field_value(parameter, value)?),
    };
    Ok(vec![(parameter.first.clone(), change)])
}

/// A string, or a number or boolean as one.
fn text(value: &JsValue) -> Option<JsValue> {
    (!value.is_object() && !value.is_null() && !value.is_undefined()).then(|| sys::to_text(value).into())
}

fn switch(value: &JsValue) -> Option<bool> {
    if let Some(number) = value.as_f64() {
        return (number == number.trunc()).then_some(number != 0.0);
    }
    match &*text(value)?.as_string()?.to_ascii_lowercase() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn one_of(parameter: &Parameter, value: &JsValue) -> Result<Control, Rule> {
    let wanted = text(value).unwrap_or_default();
    parameter
        .choices()
        .into_iter()
        .find(|choice| choice.value() == wanted)
        .ok_or("must be one of the values in its enum")
}

fn some_of(parameter: &Parameter, value: &JsValue) -> Result<Set, Rule> {
    const RULE: Rule = "must be an array of distinct values from its enum";
    if !Array::is_array(value) {
        return Err(RULE);
    }
    let (unmatched, chosen) = (Set::new(&JsValue::UNDEFINED), Set::new(&JsValue::UNDEFINED));
    for item in js::items(value.clone()) {
        let item = text(&item).filter(|item| !unmatched.has(item)).ok_or(RULE)?;
        unmatched.add(&item);
    }
    for choice in parameter.choices() {
        if unmatched.delete(&choice.value()) {
            chosen.add(&choice);
        }
    }
    if unmatched.size() == 0 { Ok(chosen) } else { Err(RULE) }
}

fn field_value(parameter: &Parameter, value: &JsValue) -> Result<JsValue, Rule> {
    let rule = match parameter.kind {
        Kind::Number | Kind::Range => "must be a number, such as 1299.5",
        Kind::Date => "must be a real date as YYYY-MM-DD",
        Kind::Time => "must be a time as HH:MM",
        Kind::DateTime => "must be a real date and time as YYYY-MM-DDTHH:MM",
        Kind::Month => "must be a month as YYYY-MM",
        Kind::Week => "must be a real week as YYYY-Www",
        Kind::Color => "must be a colour as #rrggbb",
        _ => "must be text that the field can hold",
    };
    let value = text(value).ok_or(rule)?;
    let copied = || value.as_string().unwrap_or_default();
    let is_accepted = match parameter.kind {
        Kind::Number | Kind::Range => Number::parse(&copied()).is_some(),
        Kind::Color => syntax::is_color(&copied()),
        Kind::TextArea | Kind::Hidden => true,
        _ if value.is_falsy() => true,
        // Firefox takes any text for these two.
        Kind::Month => syntax::is_month(&copied()),
        Kind::Week => syntax::is_week(&copied()),
        _ => survives_sanitization(&parameter.first, &value),
    };
    if is_accepted { Ok(value) } else { Err(rule) }
}

fn survives_sanitization(control: &Control, value: &JsValue) -> bool {
    let trial: Trial = Node::create("input").0.unchecked_into();
    trial.set_type(&control.type_());
    trial.set_multiple(control.multiple());
    trial.set_value(value);
    trial.value().is_truthy()
}
