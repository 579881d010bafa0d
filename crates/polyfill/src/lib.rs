//! A polyfill for WebMCP's `document.modelContext`: script tools, declarative forms and frames.
//!
//! A thin JavaScript shell (`js/`) defines the interfaces and converts arguments; the algorithms are
//! here. Most apps get this crate through `webmcp-wasm`, which calls [`install`] for them.

mod engine;
mod events;
mod fault;
pub mod forms;
mod frames;
mod json_ld;
mod mirror;
mod requests;
mod sys;

pub use json_ld::json_ld;

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{has_document, js};

/// Installs the polyfill where `document.modelContext` is absent or partial, and our additions either way.
///
/// Safe to call again. Does nothing off wasm, without a document, or on an insecure page.
///
/// ```
/// webmcp_wasm_polyfill::install();
/// ```
pub fn install() {
    thread_local!(static INSTALLED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    if has_document() && !INSTALLED.replace(true) {
        sys::install(&js::function(
            |part, host| {
                if part == "forms" { parts::start_forms(host) } else { parts::start_engine(host) }
            },
        ));
    }
}

/// Adds `requestUserInteraction`, `callTool` and the rest to an API that is already there, and links no engine.
///
/// ```
/// webmcp_wasm_polyfill::install_additions();
/// ```
pub fn install_additions() {
    if has_document() {
        sys::install_additions();
    }
}

/// The page's API. That is `document.modelContext`, unless a host has fixed a partial one there.
///
/// ```
/// assert!(webmcp_wasm_polyfill::context().is_none(), "there is no page here");
/// ```
pub fn context() -> Option<JsValue> {
    webmcp_wasm_dom::model_context()
}

/// Entry points for the script tag, which loads the engine and the forms as separate modules.
#[doc(hidden)]
pub mod parts {
    pub use crate::forms::tracker::start as start_forms;
    pub use crate::json_ld::json_ld_once_parsed;
    pub use crate::requests::start as start_engine;
}
