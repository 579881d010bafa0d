//! State that all wasm instances and scripts on a page share.

use js_sys::{Reflect, Symbol};
use wasm_bindgen::JsValue;

use crate::{document, has_document, js};

/// A value that hangs on the document, under a registered symbol.
pub struct PageWide(Symbol);

impl PageWide {
    pub fn new(key: &str) -> Self {
        Self(Symbol::for_(key))
    }

    pub fn get(&self) -> JsValue {
        has_document().then(|| Reflect::get(&document(), &self.0).ok()).flatten().unwrap_or_default()
    }

    pub fn set(&self, value: &JsValue) {
        if has_document() {
            let _ = Reflect::set(&document(), &self.0, value);
        }
    }
}

/// The page's API. That is `document.modelContext`, unless a host has fixed a partial one there.
pub fn model_context() -> Option<JsValue> {
    if !has_document() {
        return None;
    }
    let ours = Some(js::field(&PageWide::new("webmcp").get(), "context")).filter(JsValue::is_object);
    ours.or_else(|| Some(js::field(&document(), "modelContext")).filter(JsValue::is_object))
}
