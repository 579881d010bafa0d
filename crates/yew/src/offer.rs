//! Tools in struct components.

use webmcp_wasm::{Offer, ToolError, ToolState};
use yew::html::Scope;
use yew::{BaseComponent, Callback};

use crate::idle::idle;

/// An [`Offer`] for a struct component to keep. Give it the tools in `rendered`, with [`Offer::set`].
/// `on_state` hears each new state; pass `Callback::noop()` to ignore them.
pub fn offer(on_state: Callback<ToolState>) -> Offer {
    Offer::new(YewComponent(on_state))
}

struct YewComponent(Callback<ToolState>);

impl webmcp_wasm::Component for YewComponent {
    fn show(&self, state: ToolState) {
        self.0.emit(state);
    }

    async fn rendered(&self) {
        idle().await;
    }
}

/// Sends a component a message, waits until it has updated and rendered, and gives what `read` makes of it.
///
/// # Errors
///
/// `interrupted`, if the component has left by then. A tool that means to remove its component should use
/// `send_message`.
pub async fn send<C: BaseComponent, T>(
    link: &Scope<C>,
    message: impl Into<C::Message>,
    read: impl FnOnce(&C) -> T,
) -> Result<T, ToolError> {
    link.send_message(message);
    idle().await;
    link.get_component().map(|component| read(&component)).ok_or_else(|| {
        let message = "That part of the page has closed, and may have done the work first. Check before retrying.";
        ToolError::new(message).with_code("interrupted")
    })
}
