//! Reading and making plain JavaScript values. Nothing here throws.

use js_sys::Array;
use wasm_bindgen::JsValue;
pub use webmcp_wasm_polyfill::page::js::{field, items, record};

pub use super::callback::{Callback, Callbacks};
pub use super::wait::{promise, resolve};

/// A field, if it is a string.
pub fn text(object: &JsValue, key: &str) -> Option<String> {
    field(object, key).as_string()
}

/// `String(value)`, or nothing if that throws.
pub fn display(value: &JsValue) -> String {
    super::sys::to_string(value).unwrap_or_default()
}

/// An array of strings.
pub fn strings(items: &[impl AsRef<str>]) -> JsValue {
    let items = items.iter().map(|item| JsValue::from(item.as_ref()));
    items.collect::<Array>().into()
}
