//! The page's side of a call: its API, the person, and the dialog.

pub(crate) mod caller;
pub(crate) mod crash;
mod dialog;
mod gestures;
pub(crate) mod settings;
pub(crate) mod sys;
pub(crate) mod verdicts;

use wasm_bindgen::JsCast;

/// `None` on a server, in a worker and on an insecure page.
pub(crate) fn context() -> Option<sys::ModelContext> {
    #[cfg(feature = "polyfill")]
    webmcp_wasm_polyfill::install();
    webmcp_wasm_dom::model_context().map(JsCast::unchecked_into)
}
