//! The engine: this document's tools, and runs of them. It knows nothing of other frames.

mod discovery;
mod home;
pub mod registry;
pub mod runs;
mod tools;

pub use home::Home;

use wasm_bindgen::JsValue;

use crate::origins;
use crate::page::lasting;
use crate::sys::{self, Host, Register};
use discovery::Discovery;
use registry::Source;
use runs::Runs;
use tools::Tools;

#[derive(Clone, Copy)]
pub struct Engine {
    pub home: &'static Home,
    pub tools: &'static Tools,
    pub runs: &'static Runs,
    pub discovery: &'static Discovery,
}

impl Engine {
    pub fn new(host: Host) -> Self {
        sys::define_tool_interface();
        let home = lasting(Home::new(host));
        let tools = lasting(Tools::new(home));
        Self { home, tools, runs: lasting(Runs::new(home, tools)), discovery: lasting(Discovery::new(home, tools)) }
    }

    pub fn register(self, request: &Register) -> Result<(), JsValue> {
        let name = request.definition().name_text();
        // The holder may be gone without our having heard yet: its abort listeners run before ours.
        match self.tools.named(&name).as_ref().map(|holder| &holder.source) {
            Some(Source::Form) => self.discovery.drop_removed_forms(),
            Some(Source::Script(holder))
                if request.queued().is_none() && holder.signal().is_some_and(|it| it.aborted()) =>
            {
                self.tools.unregister(&name, Some(holder));
            }
            _ => {}
        }
        sys::admit(request, self.tools.named(&name).is_some())?;
        self.tools.register(request, origins::of_urls(request.exposed_to())?);
        Ok(())
    }
}
