//! Access to the page that the engine, the frames and the forms share.

pub mod js;
mod node;
mod tasks;
mod words;

pub use node::Node;
pub use tasks::{Task, later};

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{EventTarget, MutationObserver};

use crate::sys::{self, Host};

pub fn window() -> JsValue {
    sys::GLOBAL.with(Clone::clone)
}

pub fn document() -> Node {
    Node(js::field(&window(), "document"))
}

/// Listens in the capture phase, for good. The same listener is added only once.
pub fn listen(target: &JsValue, event: &str, listener: &Function) {
    let _ = target.unchecked_ref::<EventTarget>().add_event_listener_with_callback_and_bool(event, listener, true);
}

/// Calls `on_records` with each batch of mutations.
pub fn observer(on_records: fn(JsValue)) -> MutationObserver {
    MutationObserver::new(&js::callback(on_records)).unwrap_throw()
}

/// Watches the nodes under `root`, the space-separated `attributes` and, if asked, its text.
pub fn observe(observer: &MutationObserver, root: &JsValue, attributes: &str, text: bool) {
    let filter = Array::new();
    for attribute in attributes.split_ascii_whitespace() {
        filter.push(&attribute.into());
    }
    let options = js::record(&[
        ("subtree", &JsValue::TRUE),
        ("childList", &JsValue::TRUE),
        ("characterData", &text.into()),
        ("attributeFilter", &filter),
    ]);
    Node(observer.into()).call2("observe", root, &options);
}

pub enum ToolEvent {
    Activated,
    Cancel,
}

impl ToolEvent {
    pub fn fire(self, host: &Host, tool_name: &JsValue) {
        let (interface, event) = match self {
            Self::Activated => ("ToolActivatedEvent", "toolactivated"),
            Self::Cancel => ("ToolCancelEvent", "toolcancel"),
        };
        let arguments = Array::of2(&event.into(), &js::record(&[("toolName", tool_name)]));
        if let Ok(event) = Reflect::construct(js::field(host, interface).unchecked_ref::<Function>(), &arguments) {
            let _ = host.context().dispatch_event(event.unchecked_ref());
        }
    }
}
