use std::rc::{Rc, Weak};

use dioxus_core::{Runtime, ScopeId, current_scope_id, queue_effect, use_hook};
use dioxus_signals::{ReadSignal, ReadableExt, Signal, WritableExt};
use webmcp_wasm::{Component, Offer, Tool, ToolState};

/// Offers a tool, or a list of them, while the component is mounted. `None` switches it off.
///
/// A call runs the closure of the latest render or, after a question, the one that asked. A tool is
/// registered again only when its name, description, types, choices or hints change.
///
/// ```
/// # use dioxus_core::{Element, VNode};
/// # use dioxus_signals::{Signal, WritableExt};
/// use webmcp_wasm::{Tool, plain};
///
/// fn Cart(count: Signal<u32>) -> Element {
///     let clear = Tool::new("clear_cart", "Empty the cart.", plain(move |()| Ok(count.clone().set(0))));
///     let state = webmcp_dioxus::use_tool((count() > 0).then_some(clear));
///     let is_busy = state().running;
///     # VNode::empty()
/// }
/// ```
pub fn use_tool(tools: impl IntoIterator<Item = Tool>) -> ReadSignal<ToolState> {
    let (offer, state) = use_hook(|| {
        let shown = Signal::new(ToolState::default());
        let (runtime, scope) = (Rc::downgrade(&Runtime::current()), current_scope_id());
        (Rc::new(Offer::new(DioxusComponent { shown, runtime, scope })), ReadSignal::new(shown))
    });
    let (offer, tools) = (Rc::downgrade(&offer), Vec::from_iter(tools));
    queue_effect(move || {
        if let Some(offer) = offer.upgrade() {
            offer.set(tools);
        }
    });
    state
}

struct DioxusComponent {
    shown: Signal<ToolState>,
    runtime: Weak<Runtime>,
    scope: ScopeId,
}

impl Component for DioxusComponent {
    fn show(&self, state: ToolState) {
        if let Ok(mut shown) = { self.shown }.try_write() {
            *shown = state;
        }
    }

    /// As in an event handler, global signals, contexts, the navigator and `spawn` work.
    fn enter(&self, step: &mut dyn FnMut()) {
        let Some(runtime) = self.runtime.upgrade() else { return step() };
        // The signal goes with the component, whose id may then be another's.
        let scope = if self.shown.try_peek().is_ok() { self.scope } else { ScopeId::ROOT };
        runtime.in_scope(scope, step);
    }
}
