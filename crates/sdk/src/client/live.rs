//! The page's list of tools, kept current.

use std::rc::Rc;

use futures_lite::StreamExt;
use futures_lite::future::or;
use webmcp_wasm_dom::has_document;
use webmcp_wasm_dom::wait::Inbox;

use super::changes::changes;
use super::frames::Frame;
use super::{ToolInfo, tools};
use crate::subscription::Subscription;

/// Calls `listener` with the page's tools, sorted by name, and again whenever they change or a frame
/// leaves with some. On a server it is never called.
///
/// ```
/// let _watch = webmcp_wasm::on_tools(|tools| println!("An agent can use {} tools", tools.len()));
/// ```
pub fn on_tools(listener: impl FnMut(Rc<[ToolInfo]>) + 'static) -> Subscription {
    if has_document() { Subscription::running(Box::pin(follow(Box::new(listener)))) } else { Subscription::keeping(()) }
}

async fn follow(mut listener: Box<dyn FnMut(Rc<[ToolInfo]>)>) {
    let (mut changes, departures) = (changes(), Inbox::default());
    loop {
        let mut tools = tools().await.unwrap_or_default();
        let frames = Frame::watch_all(&tools, &departures);
        // The API still lists a frame's tools while it leaves, so they are taken out here.
        loop {
            tools.retain(|tool| !frames.iter().any(|frame| frame.has_left_with(tool)));
            listener(tools.as_slice().into());
            let changed = async { changes.next().await.map(|()| Next::List) };
            let departed = async { departures.take().await.ok().map(|_| Next::Prune) };
            match or(changed, departed).await {
                Some(Next::List) => break,
                Some(Next::Prune) => {}
                None => return,
            }
        }
    }
}

enum Next {
    List,
    Prune,
}
