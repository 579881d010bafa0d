//! The tool that a form asks for.

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::js;

use super::calls::Target;
use super::form::Form;
use super::labels::Labels;
use super::runner::Runner;
use super::sys::ExecuteOptions;
use super::{control, schema};
use crate::sys::{self, Definition};

/// Changing one makes a new tool; a new schema does not.
#[derive(PartialEq)]
pub struct Attributes {
    name: String,
    description: String,
    title: Option<String>,
    autosubmit: bool,
}

pub struct Tool {
    pub attributes: Attributes,
    pub definition: Definition,
}

impl Tool {
    pub fn of(form: &Form, labels: &Labels, runner: &'static Runner) -> Option<Self> {
        let attributes = Attributes {
            name: form.0.attribute("toolname")?,
            description: form.0.attribute("tooldescription")?,
            title: form.0.attribute("tooltitle"),
            autosubmit: form.0.has("toolautosubmit"),
        };
        let schema = sys::to_json(&schema::of(&control::parameters(&form.0), labels)).ok()?;
        let name = JsValue::from(&attributes.name);
        let target = Target { form: form.clone(), name: name.clone(), autosubmit: attributes.autosubmit };
        let execute = js::function(move |input, options| {
            runner.start(target.clone(), input, &options.unchecked_ref::<ExecuteOptions>().signal()).into()
        });
        let definition = js::record(&[
            ("name", &name),
            ("description", &attributes.description.as_str().into()),
            ("title", &attributes.title.as_deref().unwrap_or_default().into()),
            ("inputSchema", &schema),
            ("execute", &execute),
        ]);
        Some(Self { attributes, definition: definition.unchecked_into() })
    }
}

/// Whether it has controls or labels outside itself.
pub fn reaches_outside(Form(form): &Form, labels: &Labels) -> bool {
    form.nodes("elements")
        .iter()
        .any(|control| !form.contains(control) || labels.of(control).iter().any(|label| !form.contains(label)))
}
