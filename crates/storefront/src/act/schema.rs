//! An action's input schema, which stays small however many elements it has.

use js_sys::{Array, Reflect, Set};
use wasm_bindgen::prelude::*;
use webmcp_wasm::values::strings;
use webmcp_wasm_polyfill::page::js;
use webmcp_wasm_schema::stringify;

use super::annotation::Annotation;
use super::choice;
use super::fields::{self, Fields, Values, record, value_of};
use super::target::Target;
use crate::read::index::Seen;
use crate::read::text;
use crate::sys::Control;

const MAX_LISTED_VALUES: usize = 25;
const MAX_LISTED_PARAMETERS: usize = 24;

#[derive(Default)]
struct Schema {
    properties: Values,
    required: Vec<String>,
    /// Whether there are more parameters than it lists.
    is_open: bool,
}

pub fn of(elements: &[Annotation]) -> String {
    let (mut schema, keys) = (Schema::default(), choice::keys(elements));
    for key in &keys {
        if schema.takes(key) {
            // With several keys, some may be enough; a call learns which from its refusal.
            let is_required = keys.len() == 1 && elements.iter().all(|it| it.value(key).is_some());
            schema.add(key, of_key(key, elements), is_required);
        }
    }
    match elements {
        [only] => schema.add_exact_fields(only),
        _ => schema.add_shared_fields(elements, &keys),
    }
    let schema = js::record(&[
        ("type", &"object".into()),
        ("properties", &record(&schema.properties)),
        ("required", &if schema.required.is_empty() { JsValue::UNDEFINED } else { strings(&schema.required) }),
        ("additionalProperties", &schema.is_open.into()),
    ]);
    stringify(&schema).unwrap_or_default()
}

fn of_key(key: &str, elements: &[Annotation]) -> JsValue {
    let mut seen = Seen::default();
    let values = elements.iter().filter_map(|it| it.value(key)).filter(|value| seen.insert(value));
    let values: Vec<_> = values.take(MAX_LISTED_VALUES + 1).collect();
    let kind = "string".into();
    if values.len() <= MAX_LISTED_VALUES {
        return js::record(&[("type", &kind), ("enum", &strings(&values))]);
    }
    let example = text::plain(values[0], text::LONGEST_LABEL).unwrap_or_default();
    let description = ["One of this page's, such as \"", &example, "\"."].concat();
    js::record(&[("type", &kind), ("description", &description.into())])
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

    fn add_exact_fields(&mut self, only: &Annotation) {
        let Some(form) = Target::likely_form(&only.element) else { return };
        for field in Fields::of(&form, only).all {
            // HTML's patterns are not JSON Schema's, and the form enforces them itself.
            let _ = Reflect::delete_property(field.schema.unchecked_ref::<js_sys::Object>(), &"pattern".into());
            if self.takes(&field.parameter) {
                self.add(&field.parameter, field.schema, field.is_required);
            }
        }
    }

    /// Options and bounds differ from form to form, so those are checked by the chosen one.
    /// Only a form with a control of a new name or type is read in full.
    fn add_shared_fields(&mut self, elements: &[Annotation], keys: &[&str]) {
        let (mut controls, forms, mut forms_read) = (Seen::default(), Set::new(&Array::new()), 0);
        for annotation in elements {
            let Some(form) = Target::likely_form(&annotation.element).filter(|form| !forms.has(form)) else { continue };
            forms.add(&form);
            let mut is_new = forms_read == 0;
            for control in js::items(form.get("elements")).map(Control::unchecked_from_js) {
                let kind =
                    control.kind().filter(|kind| !matches!(&**kind, "hidden" | "submit" | "button" | "fieldset"));
                if let Some(kind) = kind {
                    let name = control.name().unwrap_or_default();
                    is_new |= controls.insert(&[fields::parameter(&name, annotation), " ", &kind].concat());
                }
            }
            if is_new {
                forms_read += 1;
                self.is_open |= forms_read > MAX_LISTED_PARAMETERS;
                if self.is_open {
                    return;
                }
                self.add_loosely(Fields::of(&form, annotation), keys);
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
                let description = js::field(&field.schema, "description");
                let schema = js::record(&[("type", &kind), ("items", &items), ("description", &description)]);
                self.add(&field.parameter, schema, false);
            }
        }
    }
}
