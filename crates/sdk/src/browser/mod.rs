//! Everything that touches the page.

mod caller;
mod dialog;
pub(crate) mod execute;
pub(crate) mod settings;
pub(crate) mod sys;
pub mod values;

use js_sys::{Reflect, Symbol};
use wasm_bindgen::{JsCast, JsValue};

/// Elsewhere, any call into JavaScript panics.
pub(crate) const IN_BROWSER: bool = cfg!(all(target_arch = "wasm32", target_os = "unknown"));

/// `None` on a server and in a worker.
fn document() -> Option<web_sys::Document> {
    IN_BROWSER.then(web_sys::window)??.document()
}

pub(crate) fn context() -> Option<sys::ModelContext> {
    let document = document()?;
    #[cfg(feature = "polyfill")]
    webmcp_wasm_polyfill::install();
    let context = values::get(&document, "modelContext");
    context.is_object().then(|| context.unchecked_into())
}

/// State that all wasm instances on a page share hangs on the document, under a registered symbol.
pub(crate) fn page_wide(key: &str) -> JsValue {
    let value = document().and_then(|it| Reflect::get(&it, &Symbol::for_(key)).ok());
    value.unwrap_or_default()
}

pub(crate) fn set_page_wide(key: &str, value: &JsValue) {
    if let Some(document) = document() {
        let _ = Reflect::set(&document, &Symbol::for_(key), value);
    }
}
