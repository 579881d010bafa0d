//! The counter with one tool of webmcp-rs.
#![cfg(target_family = "wasm")]

mod add;

use add::{Add, Total};
use leptos::prelude::*;
use webmcp::{Tool, ToolResult};

#[component]
fn App() -> impl IntoView {
    let count = RwSignal::new(0_u32);
    webmcp::leptos::use_tool(move || {
        Tool::new("add").description("Add to the counter.").register_typed(move |add: Add| async move {
            *count.write() += add.amount;
            Ok::<_, String>(ToolResult::json(&Total { count: count.get_untracked() }))
        })
    });
    view! { <button on:click=move |_| *count.write() += 1>{count}</button> }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    mount_to_body(App);
}
