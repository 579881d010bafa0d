//! `plain.rs` with the SDK, the polyfill and one typed tool.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use webmcp_wasm::Tool;
use yew::prelude::*;

#[derive(Deserialize, JsonSchema)]
struct Add {
    /// How much to add.
    #[schemars(range(max = 100))]
    amount: u32,
}

#[derive(Serialize, JsonSchema)]
struct Total {
    count: u32,
}

#[component]
fn App() -> Html {
    let count = use_state(|| 0_u32);
    let (handle, for_tool) = (count.clone(), count.clone());
    webmcp_yew::use_tool(Tool::new("add", "Add to the counter.", async move |add: Add, _| {
        let count = *for_tool + add.amount;
        for_tool.set(count);
        Ok(Total { count })
    }));
    html! { <button onclick={move |_| handle.set(*handle + 1)}>{ *count }</button> }
}

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    yew::Renderer::<App>::new().render();
}
