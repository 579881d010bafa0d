//! The life of tools in a component, for every framework.

pub(crate) mod component;
mod seat;
mod status;

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;

use webmcp_wasm_dom::has_document;

use self::component::Component;
use self::seat::Seat;
use self::status::{Standing, Status};
use crate::tool::Tool;

/// The tools of one component. Dropping it unregisters them. The hooks for Yew, Leptos and Dioxus are
/// thin layers on this, and one for another framework can be too.
///
/// ```
/// use webmcp_wasm::{Component, Offer, Tool, ToolState, plain};
///
/// struct Badge;
///
/// impl Component for Badge {
///     fn show(&self, state: ToolState) {
///         println!("An agent is {}", if state.running { "working" } else { "idle" });
///     }
/// }
///
/// let offer = Offer::new(Badge);
/// for count in 0..3 {
///     // After each render. Only the first registers; the others swap the code.
///     offer.set(Tool::new("count", "Read the count.", plain(move |()| Ok(count))));
/// }
/// ```
#[must_use = "dropping an Offer unregisters its tools"]
pub struct Offer(Rc<Seats>);

struct Seats {
    /// Taken out while page code may run.
    all: Cell<Vec<Rc<Seat>>>,
    status: Rc<Status>,
}

impl Offer {
    /// An offer with no tools yet.
    pub fn new(component: impl Component) -> Self {
        Self(Rc::new(Seats { all: Cell::default(), status: Status::new(component) }))
    }

    /// Makes these the component's tools: a [`Tool`], an `Option` of one, or a list. Only those that
    /// [are listed differently](Tool::is_listed_as) are registered again. One whose name is in use
    /// waits until it is free. On a server this does nothing.
    pub fn set(&self, tools: impl IntoIterator<Item = Tool>) {
        if has_document() {
            self.0.set(tools.into_iter().collect());
        }
    }
}

impl Seats {
    fn set(self: &Rc<Self>, tools: Vec<Tool>) {
        // A list mostly keeps its order, so each search ends at the front.
        let mut old = VecDeque::from(self.all.take());
        let kept: Vec<_> =
            tools.iter().map(|tool| old.remove(old.iter().position(|seat| seat.is_for(tool))?)).collect();
        // This frees their names for the new ones.
        drop(old);
        self.all.set(tools.into_iter().zip(kept).map(|(tool, seat)| self.seat(tool, seat)).collect());
        self.report();
    }

    fn seat(self: &Rc<Self>, tool: Tool, kept: Option<Rc<Seat>>) -> Rc<Seat> {
        let tool = self.status.track(tool);
        if let Some(seat) = kept {
            seat.swap_code(tool);
            return seat;
        }
        let seats = Rc::downgrade(self);
        Seat::take(tool, Box::new(move || seats.upgrade().iter().for_each(|seats| seats.report())))
    }

    fn report(&self) {
        let all = self.all.take();
        // Verdicts come in order, so while any is missing the search ends at once.
        let lagging = all.iter().rev().map(|seat| seat.standing()).find(|standing| *standing != Standing::Listed);
        let standing = lagging.unwrap_or(if all.is_empty() { Standing::Unlisted } else { Standing::Listed });
        self.all.set(all);
        self.status.stand(standing);
    }
}
