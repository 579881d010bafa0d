//! Access to the page that the engine, the frames and the forms share.

pub mod js;
mod mutations;
mod node;
mod tasks;
mod words;

pub use mutations::{Changed, Mutation, observe, observer};
pub use node::Node;
pub use tasks::{Task, later};

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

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

/// Dispatches a new event of the class `interface`.
pub fn fire(target: &Node, interface: &JsValue, event: &str, options: &[(&str, &JsValue)]) {
    let arguments = Array::of2(&event.into(), &js::record(options));
    if let Ok(event) = Reflect::construct(interface.unchecked_ref::<Function>(), &arguments) {
        target.call("dispatchEvent", &event);
    }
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
        fire(&Node(host.context().into()), &js::field(host, interface), event, &[("toolName", tool_name)]);
    }
}
