//! The page's `document.modelContext`, whoever provides it.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use webmcp_wasm_polyfill::page::{self as dom, js};

pub fn get() -> JsValue {
    js::field(&dom::document(), "modelContext")
}

/// What `getTools()` returns or throws.
pub fn list_tools() -> Result<JsValue, JsValue> {
    let context = get();
    js::field(&context, "getTools").unchecked_into::<Function>().call0(&context)
}
