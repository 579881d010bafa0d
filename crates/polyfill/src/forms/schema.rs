//! A form's input schema, as Chromium makes it.

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use webmcp_wasm_dom::{Node, js};

use super::control::{Kind, Number, Parameter, own_description};
use super::labels::Labels;
use super::syntax::Decimal;
use super::sys::Control;
use crate::sys;

const YEAR_MONTH: &str = "[0-9]{4}-(0[1-9]|1[0-2])";
const DATE_HINT: &str = "Dates MUST be provided in 'YYYY-MM-DD' format.";

pub fn of(parameters: &[Parameter], labels: &Labels) -> JsValue {
    // With no prototype, "__proto__" is a key like any other.
    let (properties, required): (Object, _) = (Object::create(JsValue::NULL.unchecked_ref()), Array::new());
    for parameter in parameters {
        let schema = of_parameter(parameter, labels);
        if let Some(description) = description(parameter, labels) {
            js::set_field(&schema, "description", &description.into());
        }
        js::set_field(&properties, &parameter.name, &schema);
        if parameter.controls.iter().any(|control| control.has_attribute("required")) {
            required.push(&parameter.name.as_str().into());
        }
    }
    typed("object", &[("properties", &properties), ("required", &required)])
}

fn typed(name: &str, keywords: &[(&str, &JsValue)]) -> JsValue {
    js::record(&[&[("type", &name.into())], keywords].concat())
}

fn of_parameter(parameter: &Parameter, labels: &Labels) -> JsValue {
    let control = &parameter.first;
    // Chromium puts these regular expressions in `format`.
    let formatted = |format: &str| typed("string", &[("format", &format.into())]);
    match parameter.kind {
        Kind::Text | Kind::Hidden => typed("string", &[("pattern", &pattern(control))]),
        Kind::TextArea | Kind::Other => typed("string", &[]),
        Kind::Number | Kind::Range => number(control, parameter.kind == Kind::Range),
        Kind::Date => formatted("date"),
        Kind::Time => formatted(&format!("^{}$", time(control))),
        Kind::DateTime => formatted(&format!("^{YEAR_MONTH}-[0-9]{{2}}T{}$", time(control))),
        Kind::Month => formatted(&format!("^{YEAR_MONTH}$")),
        Kind::Week => formatted("^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$"),
        Kind::Color => formatted("^#[0-9a-zA-Z]{6}$"),
        Kind::Checkbox => typed("boolean", &[]),
        Kind::Radios | Kind::Select => choice(parameter, labels),
        Kind::Checkboxes | Kind::MultipleSelect => {
            typed("array", &[("items", &choice(parameter, labels)), ("uniqueItems", &JsValue::TRUE)])
        }
    }
}

fn or_absent(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::UNDEFINED, Into::into)
}

fn pattern(control: &Control) -> JsValue {
    or_absent(
        control
            .get_attribute("pattern")
            .map(JsValue::from)
            .filter(|pattern| sys::compile_pattern(pattern, "v").is_ok()),
    )
}

fn step(control: &Control) -> Option<Number> {
    Number::attribute(control, "step").filter(|step| step.value > 0.0)
}

fn number(control: &Control, is_range: bool) -> JsValue {
    let min = Number::attribute(control, "min");
    let (mut minimum, mut maximum) = (min.map(|min| min.value), Number::attribute(control, "max").map(|max| max.value));
    if is_range {
        let lowest = *minimum.get_or_insert(0.0);
        maximum = Some(maximum.unwrap_or(100.0).max(lowest));
    }
    let base = min.or_else(|| Number::attribute(control, "value")).map_or(Decimal::ZERO, |base| base.decimal);
    let step = step(control).unwrap_or(Number { value: 1.0, decimal: Decimal::ONE });
    let has_multiples = !control.is("[step=any i]") && base.is_multiple_of(step.decimal);
    typed(
        "number",
        &[
            ("minimum", &or_absent(minimum)),
            ("maximum", &or_absent(maximum)),
            ("multipleOf", &or_absent(has_multiples.then_some(step.value))),
            ("pattern", &if is_range { JsValue::UNDEFINED } else { pattern(control) }),
        ],
    )
}

fn time(control: &Control) -> String {
    let seconds = match step(control).map_or(60_000, |step| (step.value * 1000.0 + 0.5) as u32) {
        ..1000 => r"(:[0-5][0-9](\.[0-9]{1,3})?)?",
        1000..60_000 => "(:[0-5][0-9])?",
        _ => "",
    };
    format!("([01][0-9]|2[0-3]):[0-5][0-9]{seconds}")
}

fn choice(parameter: &Parameter, labels: &Labels) -> JsValue {
    let (titled, values) = (Array::new(), Array::new());
    for choice in parameter.choices() {
        let value = choice.value();
        let title = if parameter.kind.is_select() { choice.text() } else { or_absent(labels.text(&choice)) };
        titled.push(&typed("string", &[("const", &value), ("title", &title)]));
        values.push(&value);
    }
    typed("string", &[("anyOf", &titled), ("enum", &values)])
}

fn description(parameter: &Parameter, labels: &Labels) -> Option<String> {
    let control = &parameter.first;
    if parameter.controls.len() > 1 {
        return own_description(&fieldset_around(parameter)?);
    }
    let own = own_description(control)
        .or_else(|| labels.text(control))
        .or_else(|| control.get_attribute("aria-description").filter(|text| !text.is_empty()));
    match (parameter.kind, own) {
        (Kind::Date, Some(own)) => Some(format!("{own} ({DATE_HINT})")),
        (Kind::Date, None) => Some(DATE_HINT.into()),
        (_, own) => own,
    }
}

fn fieldset_around(parameter: &Parameter) -> Option<Element> {
    // Controls come in tree order, so what holds the first and the last holds them all.
    let mut fieldset = parameter.first.native().closest("fieldset")?;
    while !fieldset.contains(&parameter.controls.last()?.native()) {
        // The parent may be a form.
        fieldset = fieldset.node("parentElement")?.closest("fieldset")?;
    }
    (!fieldset.contains(&Node(parameter.first.form()))).then(|| fieldset.0.unchecked_into())
}
