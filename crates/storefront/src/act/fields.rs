//! A form's fields as a call's parameters. Which they are and what they accept is the polyfill's rule.

use js_sys::{Array, JsString, Object};
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm::values::display;
use webmcp_wasm_polyfill::forms::{Fill, Form};
use webmcp_wasm_polyfill::page::{Node, js};

use super::annotation::Annotation;
use super::enumerate;
use crate::page;
use crate::read::index::Seen;
use crate::read::text;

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
        let (properties, required) = (js::field(&schema, "properties"), Array::from(&js::field(&schema, "required")));
        let (mut all, mut taken) = (Vec::new(), Seen::default());
        let properties = entries(&properties);
        for (name, _) in &properties {
            taken.insert(name);
        }
        for (name, schema) in properties {
            let parameter =
                Some(parameter(&name, annotation)).filter(|short| taken.insert(short)).unwrap_or(&name).into();
            all.push(Field { parameter, is_required: required.includes(&name.as_str().into(), 0), name, schema });
        }
        Self { form: form.clone(), all }
    }

    /// The values by control name, with each option as the form spells it.
    pub fn translate(&self, values: &Values) -> Result<Values, ToolError> {
        let mut translated = Values::new();
        for (parameter, value) in values {
            let field = self.all.iter().find(|field| field.parameter == *parameter);
            let field = field.ok_or_else(|| no_such_field(parameter, &self.all))?;
            translated.push((field.name.clone(), field.option_meant_by(value).unwrap_or_else(|| value.clone())));
        }
        Ok(translated)
    }

    /// Takes values by control name.
    pub fn plan(&self, values: &Values) -> Result<Fill, ToolError> {
        Form::new(&self.form).plan(&record(values)).map_err(|complaint| self.explain(&complaint))
    }

    /// Puts a complaint about controls in the call's terms, and lists the options of those that it names.
    pub fn explain(&self, complaint: &str) -> ToolError {
        let replace = |text: &JsString, from: &str, to: &str| text.split(from).join(to);
        let mut message = replace(&complaint.into(), "the values in its enum", "its options");
        let mut advice = String::new();
        for field in self.all.iter().filter(|field| is_about(complaint, &field.name)) {
            message = replace(&message, &quoted(&field.name), &quoted(&field.parameter));
            advice += &field.advice();
        }
        ToolError::invalid_input([&String::from(message), ". Nothing was submitted.", &advice].concat())
    }

    /// What the form holds now, in the shape that it takes as input.
    pub fn current(&self) -> Vec<(&Field, JsValue)> {
        let Ok(data) = page::construct("FormData", &[&self.form]) else { return Vec::new() };
        let value = |field: &Field| {
            let method = match &*field.kind() {
                "boolean" => "has",
                "array" => "getAll",
                _ => "get",
            };
            data.call(method, &field.name.as_str().into())
        };
        self.all.iter().map(|field| (field, value(field))).collect()
    }

    /// The options, switches and numbers by parameter. Free text is left out, as the person may have typed it.
    pub fn settings(&self) -> Values {
        let mut settings = Values::new();
        for (field, value) in self.current() {
            let kind = field.kind();
            if !value.is_null() && value != "" && (kind != "string" || !field.options().is_empty()) {
                let value = if kind == "number" { value.unchecked_into_f64().into() } else { value };
                settings.push((field.parameter.clone(), value));
            }
        }
        settings
    }
}

impl Field {
    /// Its schema's `type`.
    pub fn kind(&self) -> String {
        display(&js::field(&self.schema, "type"))
    }

    /// Each value with its label.
    fn options(&self) -> Vec<(String, String)> {
        let items = js::field(&self.schema, "items");
        let options = js::field(if items.is_object() { &items } else { &self.schema }, "anyOf");
        let mut found = Vec::new();
        for option in js::items(options) {
            let part = |key| js::field(&option, key).as_string().unwrap_or_default();
            let (value, label) = (part("const"), text::plain(&part("title"), text::LONGEST));
            if !value.is_empty() {
                found.push((value, label.unwrap_or_default()));
            }
        }
        found
    }

    /// The one option whose value, or else whose label, this is in any letter case.
    fn option_meant_by(&self, given: &JsValue) -> Option<JsValue> {
        let (given, options) = (given.as_string()?, self.options());
        if options.iter().any(|(value, _)| *value == given) {
            return None;
        }
        let given = text::folded(&given);
        let mut meant =
            options.iter().filter(|(value, label)| text::folded(value) == given || text::folded(label) == given);
        meant.next().filter(|_| meant.next().is_none()).map(|(value, _)| value.into())
    }

    pub fn label_of(&self, value: &JsValue) -> Option<String> {
        self.options().iter().find(|(own, label)| *value == *own && !label.is_empty()).map(|(_, label)| label.clone())
    }

    fn advice(&self) -> String {
        let options = self.options();
        if !options.is_empty() {
            let options = enumerate(options.len(), &|at| match &options[at] {
                (value, label) if label.is_empty() || label == value => quoted(value),
                (value, label) => [&quoted(value), " (", label, ")"].concat(),
            });
            return [" The options for ", &self.parameter, " are ", &options, "."].concat();
        }
        let mut bounds = Vec::new();
        for name in ["minimum", "maximum"] {
            let bound = js::field(&self.schema, name);
            if !bound.is_undefined() {
                bounds.push([name, " ", &display(&bound)].concat());
            }
        }
        if bounds.is_empty() {
            String::new()
        } else {
            [" ", &self.parameter, " has ", &bounds.join(" and "), "."].concat()
        }
    }
}

fn quoted(text: &str) -> String {
    ["\"", text, "\""].concat()
}

/// Whether a complaint names this control.
pub fn is_about(complaint: &str, name: &str) -> bool {
    JsString::from(complaint).includes(&quoted(name), 0)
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

pub fn no_such_field(parameter: &str, known: &[Field]) -> ToolError {
    let known =
        if known.is_empty() { "none".into() } else { enumerate(known.len(), &|at| known[at].parameter.clone()) };
    let message = ["The chosen element has no field \"", parameter, "\". Nothing was done. Its fields: ", &known, "."];
    ToolError::invalid_input(message.concat())
}

pub fn entries(object: &JsValue) -> Values {
    let keys = if object.is_object() { Object::keys(object.unchecked_ref::<Object>()) } else { Array::new() };
    let mut entries = Values::new();
    for key in js::items(keys.into()) {
        let key = display(&key);
        let value = js::field(object, &key);
        entries.push((key, value));
    }
    entries
}

/// The value of one name.
pub fn value_of<'a>(values: &'a Values, name: &str) -> Option<&'a JsValue> {
    values.iter().find(|(own, _)| own == name).map(|(_, value)| value)
}

/// With no prototype, "__proto__" is a key like any other.
pub fn record(values: &Values) -> JsValue {
    let record: Object = Object::create(JsValue::NULL.unchecked_ref());
    for (key, value) in values {
        js::set_field(&record, key, value);
    }
    record.into()
}
