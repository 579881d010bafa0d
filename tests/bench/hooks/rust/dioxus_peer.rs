//! The counter with one tool of webmcp-rs.
#![cfg(target_family = "wasm")]

mod add;

use add::{Add, Total};
use dioxus::prelude::*;
use webmcp::{Tool, ToolResult};

#[component]
fn App() -> Element {
    let mut count = use_signal(|| 0_u32);
    webmcp::dioxus::use_tool(move || {
        Tool::new("add").description("Add to the counter.").register_typed(move |add: Add| async move {
            count += add.amount;
            Ok::<_, String>(ToolResult::json(&Total { count: count() }))
        })
    });
    rsx! { button { onclick: move |_| count += 1, "{count}" } }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    dioxus::launch(App);
}
