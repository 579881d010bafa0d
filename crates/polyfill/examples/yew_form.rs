//! A Yew form whose controls are all controlled, as a declarative tool. It answers with its state, not the DOM's.

use wasm_bindgen::prelude::*;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    type AgentSubmitEvent;
    #[wasm_bindgen(method, js_name = respondWith)]
    fn respond_with(this: &AgentSubmitEvent, answer: &str);
}

#[derive(Clone, Default)]
struct Order {
    note: String,
    gift: bool,
    size: String,
}

#[component]
fn OrderForm() -> Html {
    let order = use_state(|| Order { size: "s".into(), ..Order::default() });
    let edit = |change: fn(&mut Order, HtmlInputElement)| {
        let order = order.clone();
        Callback::from(move |event: Event| {
            let mut next = (*order).clone();
            change(&mut next, event.target_unchecked_into());
            order.set(next);
        })
    };
    let summary = format!("{} {} {}", order.note, order.gift, order.size);
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        event.unchecked_ref::<AgentSubmitEvent>().respond_with(&summary);
    };
    html! {
        <form toolname="order" tooldescription="Order a shirt." toolautosubmit="" {onsubmit}>
            <input name="note" value={order.note.clone()} oninput={edit(|order, input| order.note = input.value()).reform(Event::from)} />
            <input type="checkbox" name="gift" checked={order.gift} onclick={edit(|order, _| order.gift = !order.gift).reform(Event::from)} />
            for size in ["s", "l"] {
                <input type="radio" name="size" value={size} checked={order.size == size} onchange={edit(|order, input| order.size = input.value())} />
            }
        </form>
    }
}

#[wasm_bindgen(start)]
pub fn start() {
    webmcp_wasm_polyfill::install();
    yew::Renderer::<OrderForm>::new().render();
}
