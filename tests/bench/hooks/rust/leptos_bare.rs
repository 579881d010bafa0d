//! A counter with no tool, to subtract from the others.
#![cfg(target_family = "wasm")]

use leptos::prelude::*;

#[component]
fn App() -> impl IntoView {
    let count = RwSignal::new(0_u32);
    view! { <button on:click=move |_| *count.write() += 1>{count}</button> }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    mount_to_body(App);
}
