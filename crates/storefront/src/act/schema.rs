//! An action's input schema. It has names and types alone, so it stays small and still as cards and options
//! come and go. The chosen form checks the values, and a description gives examples.

use js_sys::{Array, Set};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::{strings, text};

use super::annotation::Annotation;
use super::choice;
use super::fields::{self, Fields};
use super::target::Target;
use super::values::{Values, record, value_of};
use crate::page::control;
use crate::read::index::Seen;
use crate::read::text::{LONGEST_LABEL, plain};
use crate::shop::naming::{enumerate, note_of, quoted};

const EXAMPLES: usize = 5;
const MAX_LISTED_PARAMETERS: usize = 24;

#[derive(Default)]
struct Schema {
    properties: Values,
    required: Vec<String>,
    /// Whether there are more parameters than it lists.
    is_open: bool,
}

pub fn of(elements: &[Annotation]) -> JsValue {
    let (mut schema, keys) = (Schema::default(), choice::keys(elements));
    for key in &keys {
        if schema.takes(key) {
            // With several keys, some may be enough; a call learns which from its refusal.
            let is_required = keys.len() == 1 && elements.iter().all(|it| it.value(key).is_some());
            schema.add(key, of_key(key, elements), is_required);
        }
    }
    schema.add_fields(elements, &keys);
    js::record(&[
        ("type", &"object".into()),
        ("properties", &record(&schema.properties)),
        ("required", &if schema.required.is_empty() { JsValue::UNDEFINED } else { strings(&schema.required) }),
        ("additionalProperties", &schema.is_open.into()),
    ])
}

fn of_key(key: &str, elements: &[Annotation]) -> JsValue {
    let mut seen = Seen::default();
    let values = elements.iter().filter_map(|it| it.value(key)).filter(|value| seen.insert(value));
    let examples = enumerate(values.take(EXAMPLES), |value| quoted(plain(value, LONGEST_LABEL).unwrap_or_default()));
    let description = format!("One of this page's, such as {examples}.");
    js::record(&[("type", &"string".into()), ("description", &description.into())])
}

impl Schema {
    /// Whether a further parameter of this name is listed. One too many leaves the schema open.
    fn takes(&mut self, name: &str) -> bool {
        let is_new = value_of(&self.properties, name).is_none();
        self.is_open |= is_new && self.properties.len() == MAX_LISTED_PARAMETERS;
        is_new && self.properties.len() < MAX_LISTED_PARAMETERS
    }

    fn add(&mut self, name: &str, schema: JsValue, is_required: bool) {
        self.properties.push((name.into(), schema));
        if is_required {
            self.required.push(name.into());
        }
    }

    /// Only a form with a control of a new name or type is read in full.
    fn add_fields(&mut self, elements: &[Annotation], keys: &[&str]) {
        let (mut controls, forms, mut forms_read) = (Seen::default(), Set::new(&Array::new()), 0);
        for annotation in elements {
            let Some(form) = Target::likely_form(&annotation.element).filter(|form| !forms.has(form)) else { continue };
            forms.add(&form);
            let mut is_new = forms_read == 0;
            for control in control::all_of(&form) {
                let kind = control::kind(&control);
                if !matches!(&*kind, "" | "hidden" | "submit" | "button" | "fieldset") {
                    is_new |=
                        controls.insert(&format!("{} {kind}", fields::parameter(&control::name(&control), annotation)));
                }
            }
            if is_new {
                forms_read += 1;
                self.is_open |= forms_read > MAX_LISTED_PARAMETERS;
                if self.is_open {
                    return;
                }
                self.add_loosely(Fields::of(&form, Some(annotation)), keys);
            }
        }
    }

    fn add_loosely(&mut self, fields: Fields, keys: &[&str]) {
        for field in fields.all.iter().filter(|field| !keys.contains(&&*field.parameter)) {
            let kind = js::field(&field.schema, "type");
            if let Some(known) = value_of(&self.properties, &field.parameter) {
                if js::field(known, "type") != kind {
                    js::set_field(known, "type", &JsValue::UNDEFINED);
                }
            } else if self.takes(&field.parameter) {
                let items =
                    if kind == "array" { js::record(&[("type", &"string".into())]) } else { JsValue::UNDEFINED };
                let examples = field.list_choices().map(|choices| format!("For example {choices}."));
                let label = field.controls.first().and_then(|it| it.attribute("toolparamdescription"));
                let label = label.or_else(|| field.label()).or_else(|| text(&field.schema, "description"));
                let description = note_of([label.map(|label| format!("{}.", label.trim_end_matches('.'))), examples]);
                let schema = js::record(&[
                    ("type", &kind),
                    ("items", &items),
                    ("description", &description.map_or(JsValue::UNDEFINED, Into::into)),
                ]);
                self.add(&field.parameter, schema, false);
            }
        }
    }
}
