//! The behaviour table's app in Yew function components.

mod probe;

use probe::Item;
use wasm_bindgen::prelude::*;
use webmcp_yew::{use_tool, use_tools};
use yew::prelude::*;

#[component]
fn App() -> Html {
    let items = use_state(Vec::<Item>::new);
    let setter = items.setter();
    use_effect_with((), move |()| probe::on_drive(move |items| setter.set(items)));
    let tools = use_tools();
    html! {
        <>
            <div>{ for items.iter().map(|item| html! { <Probe key={item.id.as_str()} item={item.clone()} /> }) }</div>
            <p id="tools">{ probe::names(&tools) }</p>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct ProbeProps {
    item: Item,
}

#[component]
fn Probe(ProbeProps { item }: &ProbeProps) -> Html {
    let state = use_tool(item.tool());
    use_effect_with(item.value, |value| probe::effect(*value));
    html! { <p id={item.id.clone()}>{ item.line(&state) }</p> }
}

#[wasm_bindgen(start)]
fn start() {
    yew::Renderer::<App>::new().render();
}
