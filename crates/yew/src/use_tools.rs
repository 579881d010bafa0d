use std::rc::Rc;

use futures::StreamExt;
use futures::channel::mpsc;
use futures::future::{Either, select};
use webmcp_wasm::{Changes, ToolInfo};
use yew::prelude::*;

use crate::frames::Frame;
use crate::task::Task;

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
        let task = Task::spawn(follow(webmcp_wasm::changes(), setter));
        move || drop(task)
    });
    Rc::clone(&tools)
}

async fn follow(mut changes: Changes, shown: UseStateSetter<Rc<[ToolInfo]>>) {
    let (sender, mut departures) = mpsc::unbounded();
    let on_leave = Callback::from(move |()| _ = sender.unbounded_send(()));
    loop {
        let mut tools = webmcp_wasm::tools().await.unwrap_or_default();
        let frames = Frame::watch_all(&tools, &on_leave);
        // The API still lists a frame's tools while it leaves, so they are taken out here.
        loop {
            tools.retain(|tool| !frames.iter().any(|frame| frame.has_left_with(tool)));
            shown.set(tools.as_slice().into());
            match select(changes.next(), departures.next()).await {
                Either::Left((None, _)) => return,
                Either::Left(_) => break,
                Either::Right(_) => {}
            }
        }
    }
}
