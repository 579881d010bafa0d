//! The events that tell a page about calls of its tools.

use wasm_bindgen::JsValue;

use crate::sys::{self, Host};

pub enum ToolEvent {
    Activated,
    Cancel,
}

impl ToolEvent {
    pub fn fire(self, host: &Host, tool_name: &JsValue) {
        let (interface, event) = match self {
            Self::Activated => (host.activated_event(), "toolactivated"),
            Self::Cancel => (host.cancel_event(), "toolcancel"),
        };
        // A complete API fires its own.
        if let Some(interface) = interface {
            sys::fire_tool_event(&host.context(), &interface, event, tool_name);
        }
    }
}
