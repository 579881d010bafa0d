//! One tool of an offer, which holds its name or waits for it.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use futures_lite::StreamExt;

use super::status::Standing;
use crate::Task;
use crate::client::changes::changes;
use crate::error::{Error, unavailable};
use crate::registration::Registration;
use crate::subscription::Subscription;
use crate::tool::Tool;

type Verdict = Task<'static, Result<(), Error>>;

pub(super) struct Seat {
    latest: RefCell<Tool>,
    registration: Cell<Option<Registration>>,
    standing: RefCell<Standing>,
    watcher: Cell<Option<Subscription>>,
}

impl Seat {
    /// Registers at once. `on_verdict` runs later, whenever the standing has changed.
    pub fn take(tool: Tool, on_verdict: Box<dyn Fn()>) -> Rc<Self> {
        let (registration, standing, watcher) = Default::default();
        let seat = Rc::new(Self { latest: RefCell::new(tool), registration, standing, watcher });
        let watch = watch(Rc::downgrade(&seat), seat.register(), on_verdict);
        seat.watcher.set(Some(Subscription::running(Box::pin(watch))));
        seat
    }

    pub fn standing(&self) -> Standing {
        self.standing.borrow().clone()
    }

    pub fn is_for(&self, tool: &Tool) -> bool {
        self.latest.borrow().is_listed_as(tool)
    }

    /// `tool` is one that the seat [is for](Self::is_for).
    pub fn swap_code(&self, tool: Tool) {
        let mut registration = self.registration.take();
        if let Some(registration) = &mut registration {
            // Only registering again can fail.
            let _ = registration.replace(tool.clone());
        }
        self.registration.set(registration);
        drop(self.latest.replace(tool));
    }

    fn register(&self) -> Verdict {
        let tool = self.latest.borrow().clone();
        let verdict = tool.register().map(|registration| {
            let verdict = registration.ready();
            self.registration.set(Some(registration));
            verdict
        });
        Box::pin(async { verdict?.await })
    }
}

async fn watch(seat: Weak<Seat>, mut verdict: Verdict, on_verdict: Box<dyn Fn()>) {
    // Listening starts the engine, which a visit with no clash of names should not pay for.
    let mut listening = None;
    loop {
        let refusal = verdict.await.err();
        // The name may belong to a component that is about to leave, or has left since.
        let is_taken = refusal.as_ref().is_some_and(|it| it.name() == "InvalidStateError");
        if is_taken && listening.is_none() {
            listening = Some(changes());
        } else {
            if let Some(seat) = seat.upgrade() {
                seat.standing
                    .replace(refusal.map_or(Standing::Listed, |it| Standing::Refused(unavailable(it.message))));
            }
            on_verdict();
            let Some(changes) = listening.as_mut().filter(|_| is_taken) else { return };
            let Some(()) = changes.next().await else { return };
        }
        let Some(seat) = seat.upgrade() else { return };
        verdict = seat.register();
    }
}
