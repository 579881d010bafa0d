//! This document.

use web_sys::{Event, Window};

use super::registry::Entry;
use crate::origins;
use crate::sys::{self, Context, Host, Owner};

pub struct Home {
    pub host: Host,
    pub context: Context,
    pub window: Window,
    pub origin: String,
    pub owner: Owner,
}

impl Home {
    pub fn new(host: Host) -> Self {
        let window = sys::window();
        let origin = sys::origin_of(&window);
        Self { context: host.context(), owner: sys::owner_of(&window, &origin), host, window, origin }
    }

    /// Whether a document of `origin` may see this tool of ours.
    pub fn exposes(&self, entry: &Entry, origin: &str) -> bool {
        origins::same(origin, &self.origin) || entry.exposed_to.iter().any(|exposed| origins::same(exposed, origin))
    }

    pub fn fire_toolchange(&self) {
        // Neither step can fail with a new event.
        let _ = Event::new("toolchange").and_then(|event| self.context.dispatch_event(&event));
    }
}
