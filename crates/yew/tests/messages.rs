//! A struct component's tool that sends a message.
#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use webmcp_wasm::{Offer, Tool, call};
use webmcp_yew::{offer, send};
use yew::prelude::*;

wasm_bindgen_test_configure!(run_in_browser);

#[derive(Properties, PartialEq)]
struct Props {
    tool: &'static str,
    on_add: Callback<()>,
}

struct Counter {
    count: u32,
    offer: Offer,
}

impl Component for Counter {
    type Message = u32;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self { count: 0, offer: offer(Callback::noop()) }
    }

    fn update(&mut self, context: &Context<Self>, amount: u32) -> bool {
        self.count += amount;
        context.props().on_add.emit(());
        true
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html! { { self.count } }
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let link = context.link().clone();
        let add = async move |amount: u32, _| send(&link, amount, |counter| counter.count).await;
        self.offer.set(Tool::new(context.props().tool, "Add.", add));
    }
}

#[component]
fn ClosesOnAdd() -> Html {
    let is_open = use_state(|| true);
    let setter = is_open.setter();
    html! { if *is_open { <Counter tool="add_and_close" on_add={move |()| setter.set(false)} /> } }
}

async fn mount<C: BaseComponent>(props: C::Properties, tool: &str) -> web_sys::Element {
    let root = web_sys::window().unwrap().document().unwrap().create_element("div").unwrap();
    yew::Renderer::<C>::with_root_and_props(root.clone(), props).render();
    while webmcp_wasm::tools().await.unwrap().iter().all(|listed| listed.name != tool) {
        yew::platform::time::sleep(Duration::from_millis(1)).await;
    }
    root
}

#[wasm_bindgen_test]
async fn the_tool_reads_the_state_that_its_message_made() {
    let root = mount::<Counter>(Props { tool: "add", on_add: Callback::noop() }, "add").await;
    assert_eq!([call("add", &2).await, call("add", &3).await], [Ok(2), Ok(5)]);
    assert_eq!(root.text_content().unwrap(), "5");
}

#[wasm_bindgen_test]
async fn a_message_that_removes_its_component_is_no_plain_failure() {
    mount::<ClosesOnAdd>((), "add_and_close").await;
    assert_eq!(call::<u32>("add_and_close", &1).await.unwrap_err().code(), "interrupted");
}
