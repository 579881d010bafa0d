//! The events that tell a page about calls of its tools.

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{Node, fire, js};

use crate::sys::Host;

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
