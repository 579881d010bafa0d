//! A form's fields as a call's parameters. Which they are and what they accept is the polyfill's rule.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::FormData;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{Node, js};
use webmcp_wasm_polyfill::forms::{Fill, Form};

use super::annotation::Annotation;
use super::field::{Field, number};
use super::values::{Values, entries, record};
use crate::page::control;
use crate::read::index::Seen;
use crate::shop::naming::{enumerate, quoted};

pub struct Fields {
    pub form: Node,
    pub all: Vec<Field>,
}

impl Fields {
    pub fn of(form: &Node, annotation: Option<&Annotation>) -> Self {
        let schema = Form::new(form).input_schema();
        let (properties, required) = (entries(&js::field(&schema, "properties")), js::field(&schema, "required"));
        let (mut all, mut taken) = (Vec::new(), Seen::default());
        for (name, _) in &properties {
            taken.insert(name);
        }
        let controls: Vec<_> = control::all_of(form).into_iter().map(|it| (control::name(&it), it)).collect();
        for (name, schema) in properties {
            let short = annotation.map(|annotation| parameter(&name, annotation));
            all.push(Field {
                parameter: short.filter(|short| taken.insert(short)).unwrap_or(&name).into(),
                is_required: required.unchecked_ref::<Array>().includes(&name.as_str().into(), 0),
                controls: controls.iter().filter(|(own, _)| own.trim() == name).map(|(_, it)| it.clone()).collect(),
                name,
                schema,
            });
        }
        Self { form: form.clone(), all }
    }

    pub fn named(&self, name: &str) -> Option<&Field> {
        self.all.iter().find(|field| field.name == name)
    }

    /// Checks values by parameter. Gives them by control name, with each option as the form spells it.
    pub fn translate(&self, values: &Values) -> Result<Values, ToolError> {
        let mut translated = Values::new();
        for (parameter, value) in values {
            let field = self.all.iter().find(|field| field.parameter == *parameter);
            let field = field.ok_or_else(|| no_such_field(parameter, &self.all))?;
            let option = field.option_meant_by(value);
            let entry = (field.name.clone(), option.clone().unwrap_or_else(|| value.clone()));
            // An option that is disabled now may come back with the other choices.
            if option.is_none() {
                drop(self.plan(std::slice::from_ref(&entry))?);
            }
            translated.push(entry);
        }
        Ok(translated)
    }

    /// Takes values by control name.
    pub fn plan(&self, values: &[(String, JsValue)]) -> Result<Fill, ToolError> {
        Form::new(&self.form).plan(&record(values)).map_err(|complaint| self.explain(&complaint))
    }

    /// Puts a complaint about controls in the call's terms, and lists the options of those that it names.
    pub fn explain(&self, complaint: &str) -> ToolError {
        let (mut message, mut advice) = (complaint.replace("the values in its enum", "its options"), String::new());
        for field in self.all.iter().filter(|field| is_about(complaint, &field.name)) {
            message = message.replace(&quoted(&field.name), &quoted(&field.parameter));
            advice += &field.advice();
        }
        ToolError::invalid_input(format!("{message}. Nothing was submitted.{advice}"))
    }

    /// What the form would send now, in the shape that it takes as input.
    pub fn current(&self) -> Vec<(&Field, JsValue)> {
        let Ok(data) = FormData::new_with_form(self.form.unchecked_ref()) else { return Vec::new() };
        self.all.iter().map(|field| (field, field.value_in(&data))).collect()
    }

    /// The options, switches and numbers by parameter. Free text is left out, as the person may have typed it.
    pub fn settings(&self) -> Values {
        let mut settings = Values::new();
        for (field, value) in self.current().into_iter().filter(|(_, value)| !value.is_null() && value != "") {
            if field.kind() == "number" || (field.is_quantity() && number(&value).is_some()) {
                settings.push((field.parameter.clone(), value.unchecked_into_f64().into()));
            } else if field.kind() != "string" || field.is_choice() {
                settings.push((field.parameter.clone(), value));
            }
        }
        settings
    }
}

/// Whether a complaint names this control.
pub fn is_about(complaint: &str, name: &str) -> bool {
    complaint.contains(&quoted(name))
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
    let known = if known.is_empty() { "none".into() } else { enumerate(known, |it| it.parameter.clone()) };
    let message = format!("The chosen element has no field \"{parameter}\". Nothing was done. Its fields: {known}.");
    ToolError::invalid_input(message)
}
