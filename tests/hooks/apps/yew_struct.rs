//! The behaviour table's app in Yew struct components.

mod probe;

use probe::Item;
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Offer, Subscription, ToolState};
use yew::prelude::*;

struct App {
    items: Vec<Item>,
    names: String,
    _tools: Subscription,
}

enum Change {
    Items(Vec<Item>),
    Names(String),
}

impl Component for App {
    type Message = Change;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let (for_items, for_names) = (context.link().clone(), context.link().clone());
        probe::on_drive(move |items| for_items.send_message(Change::Items(items)));
        let tools = webmcp_wasm::on_tools(move |tools| for_names.send_message(Change::Names(probe::names(&tools))));
        Self { items: Vec::new(), names: String::new(), _tools: tools }
    }

    fn update(&mut self, _: &Context<Self>, change: Change) -> bool {
        match change {
            Change::Items(items) => self.items = items,
            Change::Names(names) => self.names = names,
        }
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        let probes = self.items.iter().map(|item| html! { <Probe key={item.id.as_str()} item={item.clone()} /> });
        html! { <><div>{ for probes }</div><p id="tools">{ &self.names }</p></> }
    }
}

#[derive(Properties, PartialEq)]
struct ProbeProps {
    item: Item,
}

struct Probe {
    offer: Offer,
    state: ToolState,
    last_value: Option<u32>,
}

impl Component for Probe {
    type Message = ToolState;
    type Properties = ProbeProps;

    fn create(context: &Context<Self>) -> Self {
        let offer = webmcp_yew::offer(context.link().callback(|state| state));
        Self { offer, state: ToolState::default(), last_value: None }
    }

    fn update(&mut self, _: &Context<Self>, state: ToolState) -> bool {
        self.state = state;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let item = &context.props().item;
        html! { <p id={item.id.clone()}>{ item.line(&self.state) }</p> }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let item = &context.props().item;
        self.offer.set(item.tool());
        if self.last_value.replace(item.value) != Some(item.value) {
            probe::effect(item.value);
        }
    }
}

#[wasm_bindgen(start)]
fn start() {
    yew::Renderer::<App>::new().render();
}
