//! What a framework supplies.

use crate::error::ToolError;

/// What a component knows about its tools.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToolState {
    /// Agents can see the tool or, of a list, all of them.
    pub registered: bool,
    /// At least one call is under way.
    pub running: bool,
    /// Why the last call failed, or, with the code `unavailable`, why a tool is not registered.
    pub last_error: Option<ToolError>,
}

/// The owner of an [`Offer`](crate::Offer), in some framework. A call may outlive the component,
/// so each method has to put up with its being gone.
pub trait Component: 'static {
    /// Takes each new state.
    fn show(&self, state: ToolState);

    /// Completes once the app has rendered what a call changed. The call's result waits for this.
    /// The default suits a framework that renders in microtasks.
    fn rendered(&self) -> impl Future<Output = ()> {
        webmcp_wasm_dom::wait::next_task()
    }

    /// Runs `step`, which is a tool's own code up to its next `.await`, in the framework's context.
    fn enter(&self, step: &mut dyn FnMut()) {
        step();
    }
}
