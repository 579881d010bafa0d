//! The behaviour table's app in Dioxus.
#![cfg(target_family = "wasm")]

mod probe;

use dioxus::prelude::*;
use probe::Item;
use wasm_bindgen::prelude::*;
use webmcp_dioxus::{use_tool, use_tools};

#[component]
fn App() -> Element {
    let items = use_signal(Vec::<Item>::new);
    use_hook(|| probe::on_drive(move |new| { items }.set(new)));
    let names = probe::names(&use_tools()());
    rsx! {
        for item in items() {
            Probe { key: "{item.id}", item }
        }
        p { id: "tools", "{names}" }
    }
}

#[component]
fn Probe(item: Item) -> Element {
    let state = use_tool(item.tool());
    use_effect(use_reactive(&item.value, probe::effect));
    rsx! { p { id: "{item.id}", "{item.line(&state())}" } }
}

#[wasm_bindgen(start)]
fn start() {
    dioxus::launch(App);
}
