use std::rc::Rc;

use reactive_graph::diagnostics::SpecialNonReactiveZone;
use reactive_graph::effect::Effect;
use reactive_graph::owner::{Owner, WeakOwner};
use reactive_graph::signal::{ReadSignal, WriteSignal, signal};
use reactive_graph::traits::Set;
use webmcp_wasm::{Component, Offer, Tool, ToolState};
use webmcp_wasm_dom::has_document;

use crate::owned::keep_while_mounted;

/// Offers what `make` gives while the component is mounted: a tool, a list of them, or `None`.
///
/// `make` runs as an effect does: in the browser alone, and again when a signal that it read changes.
/// A tool is registered again only when its name, description, types, choices or hints change.
///
/// ```
/// # use reactive_graph::{prelude::*, signal::RwSignal};
/// use webmcp_wasm::{Tool, plain};
///
/// let count = RwSignal::new(2);
/// let state = webmcp_leptos::use_tool(move || {
///     let clear = plain(move |()| Ok(count.set(0)));
///     (count.get() > 0).then(|| Tool::new("clear_cart", "Empty the cart.", clear))
/// });
/// let is_busy = move || state.get().running;
/// ```
pub fn use_tool<T: IntoIterator<Item = Tool>>(make: impl Fn() -> T + 'static) -> ReadSignal<ToolState> {
    let (state, shown) = signal(ToolState::default());
    if has_document() {
        let owner = Owner::current().map(|owner| owner.downgrade());
        let offer = Rc::new(Offer::new(LeptosComponent { shown, owner }));
        let to_update = Rc::downgrade(&offer);
        keep_while_mounted(offer);
        Effect::new(move || {
            if let Some(offer) = to_update.upgrade() {
                offer.set(make());
            }
        });
    }
    state
}

struct LeptosComponent {
    shown: WriteSignal<ToolState>,
    /// Weak, since the owner keeps the offer.
    owner: Option<WeakOwner>,
}

impl Component for LeptosComponent {
    fn show(&self, state: ToolState) {
        self.shown.try_set(state);
    }

    /// As in an event handler, `use_context` works, and reading a signal draws no warning.
    fn enter(&self, step: &mut dyn FnMut()) {
        let _zone = SpecialNonReactiveZone::enter();
        match self.owner.as_ref().and_then(WeakOwner::upgrade) {
            Some(owner) => owner.with(step),
            None => step(),
        }
    }
}
