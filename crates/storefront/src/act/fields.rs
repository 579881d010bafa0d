//! A form's fields as a call's parameters. Which they are and what they accept is the polyfill's rule.

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;
use web_sys::FormData;
use webmcp_wasm::ToolError;
use webmcp_wasm::values::{display, get, list};
use webmcp_wasm_polyfill::forms::{Fill, Form};
use webmcp_wasm_polyfill::page::{Node, js};

use super::annotation::Annotation;
use super::enumerate;
use crate::text;

/// Parameter names with their values.
pub type Values = Vec<(String, JsValue)>;

pub struct Field {
    pub parameter: String,
    /// The control's `name`.
    pub name: String,
    pub schema: JsValue,
    pub is_required: bool,
}

pub struct Fields {
    pub form: Node,
    pub all: Vec<Field>,
}

impl Fields {
    pub fn of(form: &Node, annotation: &Annotation) -> Self {
        let schema = Form::new(form).input_schema();
        let (properties, required) = (entries(&get(&schema, "properties")), Array::from(&get(&schema, "required")));
        let mut all: Vec<Field> = Vec::new();
        for (name, schema) in &properties {
            let short = parameter(name, annotation);
            let is_taken = |short: &&str| {
                properties.iter().any(|(name, _)| name == short) || all.iter().any(|field| field.parameter == *short)
            };
            let parameter = Some(short).filter(|short| short != name && !is_taken(short)).unwrap_or(name).into();
            let is_required = required.includes(&name.into(), 0);
            all.push(Field { parameter, name: name.clone(), schema: schema.clone(), is_required });
        }
        Self { form: form.clone(), all }
    }

    /// The values by control name, with each option as the form spells it.
    pub fn translate(&self, values: &Values) -> Result<Values, ToolError> {
        let translate = |(parameter, value): &(String, JsValue)| {
            let Some(field) = self.all.iter().find(|field| field.parameter == *parameter) else {
                return Err(no_such_field(parameter, self.all.iter().map(|field| field.parameter.clone())));
            };
            Ok((field.name.clone(), field.option_meant_by(value).unwrap_or_else(|| value.clone())))
        };
        values.iter().map(translate).collect()
    }

    /// Takes values by control name.
    pub fn plan(&self, values: &Values) -> Result<Fill, ToolError> {
        Form::new(&self.form).plan(&record(values)).map_err(|complaint| self.explain(&complaint))
    }

    /// Puts a complaint about controls in the call's terms, and lists the options of those that it names.
    pub fn explain(&self, complaint: &str) -> ToolError {
        let (mut message, mut advice) = (complaint.replace("the values in its enum", "its options"), String::new());
        for field in &self.all {
            let quoted = ["\"", &field.name, "\""].concat();
            if complaint.contains(&quoted) {
                message = message.replace(&quoted, &["\"", &field.parameter, "\""].concat());
                advice += &field.advice();
            }
        }
        ToolError::invalid_input([&message, ". Nothing was submitted.", &advice].concat())
    }

    /// What the form holds now, in the shape that it takes as input.
    pub fn current(&self) -> Vec<(&Field, JsValue)> {
        let Ok(data) = FormData::new_with_form(self.form.unchecked_ref()) else { return Vec::new() };
        let value = |field: &Field| match &*display(&get(&field.schema, "type")) {
            "boolean" => data.has(&field.name).into(),
            "array" => data.get_all(&field.name).into(),
            _ => data.get(&field.name),
        };
        self.all.iter().map(|field| (field, value(field))).collect()
    }

    /// The options, switches and numbers by parameter. Free text is left out, as the person may have typed it.
    pub fn settings(&self) -> Values {
        let setting = |(field, value): (&Field, JsValue)| {
            let is_number = get(&field.schema, "type") == "number";
            let is_setting = is_number || get(&field.schema, "type") != "string" || !field.options().is_empty();
            let is_set = !value.is_null() && value != "";
            let value = if is_number { js_sys::Number::parse_float(&display(&value)).into() } else { value };
            (is_setting && is_set).then(|| (field.parameter.clone(), value))
        };
        self.current().into_iter().filter_map(setting).collect()
    }
}

impl Field {
    /// Each value with its label.
    fn options(&self) -> Vec<(String, String)> {
        let items = get(&self.schema, "items");
        let options = get(if items.is_object() { &items } else { &self.schema }, "anyOf");
        let part = |option: &JsValue, key| get(option, key).as_string().unwrap_or_default();
        let options = list(&options).map(|it| (part(&it, "const"), text::plain(&part(&it, "title"), 200)));
        options.filter(|(value, _)| !value.is_empty()).collect()
    }

    /// The one option whose value, or else whose label, this is in any letter case.
    fn option_meant_by(&self, given: &JsValue) -> Option<JsValue> {
        let (given, options) = (given.as_string()?, self.options());
        if options.iter().any(|(value, _)| *value == given) {
            return None;
        }
        let given = text::folded(&given);
        let mut meant =
            options.iter().filter(|(value, label)| [value, label].iter().any(|it| text::folded(it) == given));
        meant.next().filter(|_| meant.next().is_none()).map(|(value, _)| value.into())
    }

    pub fn label_of(&self, value: &JsValue) -> Option<String> {
        self.options().into_iter().find(|(own, label)| *value == *own && !label.is_empty()).map(|(_, label)| label)
    }

    fn advice(&self) -> String {
        let options = self.options().into_iter().map(|(value, label)| match label.is_empty() || label == value {
            true => ["\"", &value, "\""].concat(),
            false => ["\"", &value, "\" (", &label, ")"].concat(),
        });
        let bounds = ["minimum", "maximum"].map(|it| (it, get(&self.schema, it)));
        let bounds = bounds
            .iter()
            .filter(|(_, bound)| !bound.is_undefined())
            .map(|(name, it)| [name, " ", &display(it)].concat());
        let (options, bounds) = (enumerate(options), bounds.collect::<Vec<_>>().join(" and "));
        match (options.is_empty(), bounds.is_empty()) {
            (false, _) => [" The options for ", &self.parameter, " are ", &options, "."].concat(),
            (_, false) => [" ", &self.parameter, " has ", &bounds, "."].concat(),
            _ => String::new(),
        }
    }
}

/// `lineItems[ID][quantity]` and `quantity[ID]` are `quantity` on the element that `ID` chooses.
/// Otherwise each of a thousand cards would add a parameter.
pub fn parameter<'a>(name: &'a str, annotation: &Annotation) -> &'a str {
    if !name.ends_with(']') {
        return name;
    }
    let is_choice = |part: &&str| annotation.choice.iter().any(|(_, value)| value == part);
    let mut parts = name.split(['[', ']']).filter(|part| !part.is_empty());
    if parts.clone().any(|part| is_choice(&part)) { parts.rfind(|part| !is_choice(part)).unwrap_or(name) } else { name }
}

pub fn no_such_field(parameter: &str, known: impl ExactSizeIterator<Item = String>) -> ToolError {
    let known = if known.len() == 0 { "none".into() } else { enumerate(known) };
    let message = ["The chosen element has no field \"", parameter, "\". Nothing was done. Its fields: ", &known, "."];
    ToolError::invalid_input(message.concat())
}

pub fn entries(object: &JsValue) -> Values {
    let keys = if object.is_object() { Object::keys(object.unchecked_ref::<Object>()) } else { Array::new() };
    keys.iter().filter_map(|key| key.as_string()).map(|key| (key.clone(), get(object, &key))).collect()
}

/// With no prototype, "__proto__" is a key like any other.
pub fn record(values: &Values) -> JsValue {
    let record: Object = Object::create(JsValue::NULL.unchecked_ref());
    for (key, value) in values {
        js::set_field(&record, key, value);
    }
    record.into()
}
