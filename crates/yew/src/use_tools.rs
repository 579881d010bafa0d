use std::rc::Rc;

use futures::StreamExt;
use webmcp_wasm::ToolInfo;
use yew::prelude::*;

use crate::task::Task;

/// The page's tools, sorted by name, whoever registered them. The component renders again when
/// they change. The list is empty at first, on a server, and where the page has no API.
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
        let mut changes = webmcp_wasm::changes();
        let task = Task::spawn(async move {
            loop {
                setter.set(webmcp_wasm::tools().await.unwrap_or_default().into());
                if changes.next().await.is_none() {
                    return;
                }
            }
        });
        move || drop(task)
    });
    Rc::clone(&tools)
}
