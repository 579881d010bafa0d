//! The behaviour table's app in Leptos.
#![cfg(target_family = "wasm")]

mod probe;

use leptos::prelude::*;
use probe::Item;
use wasm_bindgen::prelude::*;
use webmcp_leptos::{use_tool, use_tools};

#[component]
fn App() -> impl IntoView {
    let items = RwSignal::new(Vec::<Item>::new());
    probe::on_drive(move |new| items.set(new));
    let tools = use_tools();
    view! {
        <div>
            <For each=move || items.get() key=|item| item.id.clone() let:first>
                <Probe first items />
            </For>
        </div>
        <p id="tools">{move || probe::names(&tools.get())}</p>
    }
}

#[component]
fn Probe(first: Item, items: RwSignal<Vec<Item>>) -> impl IntoView {
    let id = first.id.clone();
    // A row that has left the list keeps its last item until `For` removes it.
    let item = Memo::new(move |last: Option<&Item>| {
        items.get().into_iter().find(|item| item.id == first.id).unwrap_or_else(|| last.unwrap_or(&first).clone())
    });
    let state = use_tool(move || item.get().tool());
    let value = Memo::new(move |_| item.get().value);
    Effect::new(move || probe::effect(value.get()));
    view! { <p id=id>{move || item.get().line(&state.get())}</p> }
}

#[wasm_bindgen(start)]
fn start() {
    mount_to_body(App);
}
