//! Everything that touches the page.

pub(crate) mod caller;
mod dialog;
pub(crate) mod execute;
mod gestures;
pub(crate) mod listing;
pub(crate) mod settings;
pub(crate) mod sys;

use wasm_bindgen::JsCast;
use webmcp_wasm_dom as dom;
pub(crate) use webmcp_wasm_dom::{IN_BROWSER, PageWide};

/// `None` on a server and in a worker.
fn document() -> Option<web_sys::Document> {
    dom::has_document().then(|| dom::document().0.unchecked_into())
}

pub(crate) fn context() -> Option<sys::ModelContext> {
    #[cfg(feature = "polyfill")]
    webmcp_wasm_polyfill::install();
    dom::model_context().map(JsCast::unchecked_into)
}
