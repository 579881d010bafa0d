//! The counter with one tool of ours.
#![cfg(target_family = "wasm")]

mod add;

use add::{Add, Total};
use dioxus::prelude::*;
use webmcp_wasm::{Tool, plain};

#[component]
fn App() -> Element {
    let mut count = use_signal(|| 0_u32);
    let add = plain(move |add: Add| {
        let mut count = count;
        count += add.amount;
        Ok(Total { count: count() })
    });
    webmcp_dioxus::use_tool(Tool::new("add", "Add to the counter.", add));
    rsx! { button { onclick: move |_| count += 1, "{count}" } }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    dioxus::launch(App);
}
