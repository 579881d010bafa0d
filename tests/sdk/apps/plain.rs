//! A small Yew app, to subtract from `one_tool.rs` in the size benchmark.

use yew::prelude::*;

#[component]
fn App() -> Html {
    let count = use_state(|| 0_u32);
    let handle = count.clone();
    html! { <button onclick={move |_| handle.set(*handle + 1)}>{ *count }</button> }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    yew::Renderer::<App>::new().render();
}
