//! A counter with no tool, to subtract from the others.
#![cfg(target_family = "wasm")]

use dioxus::prelude::*;

#[component]
fn App() -> Element {
    let mut count = use_signal(|| 0_u32);
    rsx! { button { onclick: move |_| count += 1, "{count}" } }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    dioxus::launch(App);
}
