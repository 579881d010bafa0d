use std::rc::Rc;

use webmcp_wasm::{Tool, ToolState};
use yew::prelude::*;

use crate::offer::offer;

/// Offers a tool, or a list of them, while the component is mounted. `None` switches it off.
///
/// A call runs the closure of the latest render or, after a question, the one that asked. The tool is
/// registered again only when its name, description, types or hints change.
///
/// ```
/// use webmcp_wasm::Tool;
/// use yew::prelude::*;
///
/// #[component]
/// fn Cart() -> Html {
///     let count = use_state(|| 2);
///     let handle = count.clone();
///     let clear = Tool::new("clear_cart", "Empty the cart.", async move |(): (), _| {
///         handle.set(0);
///         Ok("The cart is empty.")
///     });
///     let state = webmcp_yew::use_tool((*count > 0).then_some(clear));
///     html! { <p aria-busy={state.running.to_string()}>{ *count }</p> }
/// }
/// ```
#[hook]
pub fn use_tool<T: IntoIterator<Item = Tool>>(tools: T) -> ToolState {
    let state = use_state_eq(ToolState::default);
    let setter = state.setter();
    let offer = use_memo((), |()| offer(Callback::from(move |state| setter.set(state))));
    let (offer, tools) = (Rc::downgrade(&offer), Vec::from_iter(tools));
    use_effect(move || {
        if let Some(offer) = offer.upgrade() {
            offer.set(tools);
        }
    });
    ToolState::clone(&state)
}
