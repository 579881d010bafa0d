//! Answers Chrome DevTools MCP, which asks a page for tools with a `devtoolstooldiscovery` event.

use js_sys::{Array, Object};
use wasm_bindgen::JsValue;

use super::{discovery, home, tools};
use crate::frames;
use crate::page::{Node, js};

/// The client does not wait, so this gives the tools that this document has right now.
pub fn answer(event: &JsValue) {
    frames::join();
    if frames::is_allowed() {
        discovery::catch_up();
        discovery::refresh_forms();
    }
    let offered = Array::new();
    for tool in js::items(tools::as_tools(&tools::all()).into()) {
        let (name, schema) = (js::field(&tool, "name"), js::field(&tool, "inputSchema"));
        let schema = if schema.is_object() {
            schema
        } else {
            js::record(&[("type", &"object".into()), ("properties", &Object::new())])
        };
        let called = name.clone();
        let execute =
            js::function(move |input, _| Node(home().host.context().into()).call2("callTool", &called, &input));
        offered.push(&js::record(&[
            ("name", &name),
            ("description", &js::field(&tool, "description")),
            ("inputSchema", &schema),
            ("execute", &execute),
        ]));
    }
    if offered.length() > 0 {
        let group = js::record(&[
            ("name", &"WebMCP".into()),
            ("description", &"The tools of this page".into()),
            ("tools", &offered),
        ]);
        js::run(&js::field(event, "respondWith"), &group);
    }
}
