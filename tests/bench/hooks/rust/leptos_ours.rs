//! The counter with one tool of ours.
#![cfg(target_family = "wasm")]

mod add;

use add::{Add, Total};
use leptos::prelude::*;
use webmcp_wasm::{Tool, plain};

#[component]
fn App() -> impl IntoView {
    let count = RwSignal::new(0_u32);
    webmcp_leptos::use_tool(move || {
        let add = plain(move |add: Add| {
            *count.write() += add.amount;
            Ok(Total { count: count.get() })
        });
        Tool::new("add", "Add to the counter.", add)
    });
    view! { <button on:click=move |_| *count.write() += 1>{count}</button> }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    mount_to_body(App);
}
