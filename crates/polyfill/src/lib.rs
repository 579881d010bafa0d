//! A polyfill for WebMCP's `document.modelContext`: script tools, declarative forms and frames.
//!
//! A thin JavaScript shell (`js/`) defines the interfaces and converts arguments; the algorithms are
//! here. Most apps get this crate through `webmcp-wasm`, which calls [`install`] for them.

// Dependencies point one way: requests → mirror and devtools → calls → frames → engine.
// `forms` meets the engine only through the bindings in `sys`, since it may be another wasm instance.
mod calls;
mod devtools;
mod engine;
mod events;
mod fault;
pub mod forms;
mod frames;
mod gate;
mod json_ld;
mod mirror;
mod origins;
mod page;
mod requests;
mod search;
mod sys;

pub use json_ld::json_ld;

use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{has_document, js};

/// Installs the polyfill where `document.modelContext` is absent or partial, and our additions either way.
///
/// Safe to call again. Does nothing off wasm, without a document, or on an insecure page.
pub fn install() {
    static IS_INSTALLED: AtomicBool = AtomicBool::new(false);
    if has_document() && !IS_INSTALLED.swap(true, Ordering::Relaxed) {
        sys::install(
            &js::function(|host, _| parts::start_engine(host)),
            &js::function(|engine, _| parts::start_forms(engine)),
        );
    }
}

/// The page's API. That is `document.modelContext`, unless a host has fixed a partial one there.
pub fn context() -> Option<JsValue> {
    webmcp_wasm_dom::model_context()
}

/// Whether a tool may have this name: 1 to 128 of `A-Z a-z 0-9 _ - .`. It needs a browser.
pub fn is_valid_name(name: &str) -> bool {
    sys::is_valid_name(name)
}

/// Entry points for the script tag, which loads the engine and the forms as separate modules.
#[doc(hidden)]
pub mod parts {
    pub use crate::forms::tracker::start as start_forms;
    pub use crate::json_ld::json_ld_once_parsed;
    pub use crate::requests::start as start_engine;
}
