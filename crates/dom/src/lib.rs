//! Access to the DOM and to JavaScript values, for the crates of webmcp-wasm. Its names may change in any release.

mod callback;
pub mod js;
mod mutations;
mod node;
mod page_wide;
mod sys;
pub mod table;
mod tasks;
pub mod wait;
mod words;

pub use callback::{Callback, Callbacks};
pub use mutations::{Changed, Mutation, observe, observer};
pub use node::Node;
pub use page_wide::{PageWide, model_context};
pub use sys::{now, set_timeout};
pub use tasks::{Task, later};

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

/// Elsewhere, any call into JavaScript panics.
pub const IN_BROWSER: bool = cfg!(all(target_arch = "wasm32", target_os = "unknown"));

/// False on a server and in a worker.
pub fn has_document() -> bool {
    IN_BROWSER && document().is_object()
}

pub fn window() -> JsValue {
    sys::GLOBAL.with(Clone::clone)
}

pub fn document() -> Node {
    Node(js::field(&window(), "document"))
}

/// Listens in the capture phase, for good. The same listener is added only once.
pub fn listen(target: &JsValue, event: &str, listener: &Function) {
    let _ = target.unchecked_ref::<EventTarget>().add_event_listener_with_callback_and_bool(event, listener, true);
}
