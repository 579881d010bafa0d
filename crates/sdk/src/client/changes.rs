//! `toolchange` as a stream.

use std::pin::Pin;
use std::task::{Context, Poll};

use futures_lite::Stream;
use gloo_events::EventListener;
use webmcp_wasm_dom::wait::Inbox;

use crate::browser;

/// A stream with an item whenever the list of tools has changed. Changes that come together make
/// one item. It ends at once where there is no API, or it has no events.
///
/// ```
/// use futures_lite::StreamExt;
///
/// # pollster::block_on(async {
/// let mut changes: webmcp_wasm::Changes = webmcp_wasm::changes();
/// while changes.next().await.is_some() {
///     println!("{:?}", webmcp_wasm::tools().await);
/// }
/// # });
/// ```
pub struct Changes {
    inbox: Inbox,
    listener: Option<EventListener>,
}

/// Starts listening for [`Changes`].
pub fn changes() -> Changes {
    let inbox = Inbox::default();
    let context = browser::context().filter(|context| context.listening_method().is_function());
    let listener = context.map(|context| inbox.listen(&context, "toolchange", |_| Some(true)));
    Changes { inbox, listener }
}

impl Stream for Changes {
    type Item = ();

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<()>> {
        if self.listener.is_none() {
            return Poll::Ready(None);
        }
        self.inbox.poll(context).map(|_| Some(()))
    }
}
