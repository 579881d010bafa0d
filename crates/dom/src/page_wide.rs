//! State that all wasm instances and scripts on a page share.

use js_sys::{Reflect, Symbol};
use wasm_bindgen::JsValue;

use crate::{IN_BROWSER, document, has_document, js, window};

/// A value that hangs on the document, or in Node.js on the global object, under a registered symbol.
pub struct PageWide(Symbol);

impl PageWide {
    pub fn new(key: &str) -> Self {
        Self(Symbol::for_(key))
    }

    pub fn get(&self) -> JsValue {
        holder().and_then(|holder| Reflect::get(&holder, &self.0).ok()).unwrap_or_default()
    }

    pub fn set(&self, value: &JsValue) {
        if let Some(holder) = holder() {
            let _ = Reflect::set(&holder, &self.0, value);
        }
    }
}

fn holder() -> Option<JsValue> {
    IN_BROWSER.then(|| if has_document() { document().0 } else { window() })
}

/// The page's API. That is `document.modelContext`, unless a host has fixed a partial one there.
pub fn model_context() -> Option<JsValue> {
    if !has_document() {
        return None;
    }
    let ours = Some(js::field(&PageWide::new("webmcp").get(), "context")).filter(JsValue::is_object);
    ours.or_else(|| Some(js::field(&document(), "modelContext")).filter(JsValue::is_object))
}
