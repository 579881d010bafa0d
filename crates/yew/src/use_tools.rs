use std::rc::Rc;

use webmcp_wasm::{ToolInfo, on_tools};
use yew::prelude::*;

/// The page's tools, sorted by name, whoever registered them. The component renders again when
/// they change, or a frame leaves with some. The list is empty at first, on a server, and where the
/// page has no API.
///
/// ```
/// use yew::prelude::*;
///
/// #[component]
/// fn ToolNames() -> Html {
///     let tools = webmcp_yew::use_tools();
///     tools.iter().map(|tool| html! { <li>{ &tool.name }</li> }).collect()
/// }
/// ```
#[hook]
pub fn use_tools() -> Rc<[ToolInfo]> {
    let tools = use_state(Rc::<[ToolInfo]>::default);
    let setter = tools.setter();
    use_effect_with((), move |()| {
        let subscription = on_tools(move |tools| setter.set(tools));
        move || drop(subscription)
    });
    Rc::clone(&tools)
}
