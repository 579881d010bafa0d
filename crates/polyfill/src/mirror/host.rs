//! One tool's place in a host's list.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, console};
use webmcp_wasm_dom::js;

use crate::engine::registry::Entry;
use crate::sys::{self, HostApi};

const NO_INPUT: &str = r#"{"type":"object","properties":{}}"#;

/// All that a host is told of a tool. While this stays the same, the host hears nothing.
#[derive(PartialEq)]
pub struct Offer {
    pub name: String,
    json: String,
    exposed_to: Vec<String>,
    is_form: bool,
}

pub struct Listing {
    pub offer: Offer,
    registration: AbortController,
    is_refused: Rc<Cell<bool>>,
}

impl Offer {
    pub fn of(entry: &Entry) -> Self {
        let definition = &entry.definition;
        let parse = |schema: js_sys::JsString| sys::parse_json(&schema).unwrap_or_default();
        let description = definition.description();
        let tool = js::record(&[
            ("name", &definition.name()),
            ("title", &definition.title()),
            // A form may have an empty one, which `registerTool` refuses.
            ("description", &if description.length() == 0 { definition.name() } else { description.into() }),
            ("inputSchema", &parse(definition.input_schema().unwrap_or_else(|| NO_INPUT.into()))),
            ("outputSchema", &definition.output_schema().map(parse).unwrap_or_default()),
            ("annotations", &definition.annotations()),
        ]);
        Self {
            name: entry.name.clone(),
            json: sys::to_json(&tool).ok().and_then(|json| json.as_string()).unwrap_or_default(),
            exposed_to: entry.exposed_to.clone(),
            is_form: entry.is_form(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.json.len()
    }

    pub fn register(self, host: &HostApi, execute: Function) -> Listing {
        let tool = sys::parse_json(&self.json.as_str().into()).unwrap_or_default();
        js::set_field(&tool, "execute", &execute);
        let registration = AbortController::new().unwrap_throw();
        let options = js::record(&[("signal", &registration.signal())]);
        if !self.exposed_to.is_empty() {
            js::set_field(&options, "exposedTo", &self.exposed_to.iter().map(JsValue::from).collect::<Array>());
        }

        let is_refused = Rc::new(Cell::new(false));
        let (refused, signal) = (is_refused.clone(), registration.signal());
        // A host that knows forms has this one already.
        let warning = (!self.is_form).then(|| format!("WebMCP: this browser did not take the tool \"{}\".", self.name));
        let on_refusal = js::callback(move |reason| {
            refused.set(true);
            if let Some(warning) = warning.as_ref().filter(|_| !signal.aborted()) {
                console::warn_2(&warning.into(), &reason);
            }
        });
        on_failure(host.register_tool(&tool, &options), &on_refusal);
        Listing { offer: self, registration, is_refused }
    }
}

impl Listing {
    pub fn remove(self, host: &HostApi) {
        // Older hosts ignore the signal. After a refusal, the name may be another script's.
        if !self.is_refused.get() {
            on_failure(host.unregister_tool(&self.offer.name), &js::callback(drop));
        }
        self.registration.abort();
    }
}

/// A host's method may throw, reject, or return no promise.
fn on_failure(returned: Result<JsValue, JsValue>, failed: &Function) {
    match returned {
        Ok(value) => js::then(&Promise::resolve(&value), &JsValue::UNDEFINED, failed),
        Err(thrown) => js::run(failed, &thrown),
    }
}
