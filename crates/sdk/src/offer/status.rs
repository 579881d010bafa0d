//! From registrations and calls to a [`ToolState`].

use std::cell::RefCell;
use std::rc::Rc;

use super::component::{Component, ToolState};
use crate::Task;
use crate::error::ToolError;
use crate::tool::Tool;

/// A [`Component`] of any type, so that the code here is linked once.
trait AnyComponent {
    fn show(&self, state: ToolState);
    fn rendered(&self) -> Task<'_, ()>;
    fn enter(&self, step: &mut dyn FnMut());
}

impl<C: Component> AnyComponent for C {
    fn show(&self, state: ToolState) {
        Component::show(self, state);
    }

    fn rendered(&self) -> Task<'_, ()> {
        Box::pin(Component::rendered(self))
    }

    fn enter(&self, step: &mut dyn FnMut()) {
        Component::enter(self, step);
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) enum Standing {
    #[default]
    Unlisted,
    Listed,
    Refused(ToolError),
}

#[derive(Default)]
struct Facts {
    standing: Standing,
    calls: usize,
    failure: Option<ToolError>,
}

impl Facts {
    fn state(&self) -> ToolState {
        let last_error = match &self.standing {
            Standing::Refused(refusal) => Some(refusal.clone()),
            Standing::Unlisted | Standing::Listed => self.failure.clone(),
        };
        ToolState { registered: self.standing == Standing::Listed, running: self.calls > 0, last_error }
    }
}

pub(super) struct Status {
    facts: RefCell<Facts>,
    component: Box<dyn AnyComponent>,
}

impl Status {
    pub fn new(component: impl Component) -> Rc<Self> {
        Rc::new(Self { facts: RefCell::default(), component: Box::new(component) })
    }

    pub fn stand(&self, standing: Standing) {
        self.update(|facts| facts.standing = standing);
    }

    /// The same tool, with its calls counted here and their results held until the app has rendered.
    pub fn track(self: &Rc<Self>, mut tool: Tool) -> Tool {
        let status = self.clone();
        tool.steps.run_within(Rc::new(move |step| status.component.enter(step)));
        let status = self.clone();
        tool.observe(move || {
            let status = status.clone();
            status.update(|facts| facts.calls += 1);
            async move |failure| {
                status.update(|facts| (facts.calls, facts.failure) = (facts.calls - 1, failure));
                status.component.rendered().await;
            }
        })
    }

    fn update(&self, change: impl FnOnce(&mut Facts)) {
        let mut facts = self.facts.borrow_mut();
        let before = facts.state();
        change(&mut facts);
        let after = facts.state();
        // Showing may render at once, and so come back here.
        drop(facts);
        if after != before {
            self.component.show(after);
        }
    }
}

impl Tool {
    /// For this project's JavaScript bindings, which list a tool themselves: the rest of what an
    /// [`Offer`](crate::Offer) does.
    #[doc(hidden)]
    pub fn tracked(self, component: impl Component) -> Self {
        Status::new(component).track(self)
    }
}
