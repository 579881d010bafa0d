//! Reading and making plain JavaScript values. Nothing here throws.
#![allow(missing_docs)]

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};
pub use webmcp_wasm_polyfill::page::js::{field, items, record};

pub use super::callback::{Callback, Callbacks};
pub use super::wait::{promise, resolve};

pub fn get(object: &JsValue, key: &str) -> JsValue {
    if !(object.is_object() || object.is_function()) {
        return JsValue::UNDEFINED;
    }
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub fn text(object: &JsValue, key: &str) -> Option<String> {
    field(object, key).as_string()
}

pub fn display(value: &JsValue) -> String {
    super::sys::to_string(value).unwrap_or_default()
}

/// The items of an array, and none of anything else.
pub fn list(value: &JsValue) -> impl Iterator<Item = JsValue> {
    let array = value.dyn_ref::<Array>();
    array.into_iter().flat_map(Array::iter)
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields {
        let _ = Reflect::set(&object, &(*key).into(), value);
    }
    object.into()
}

pub fn strings(items: &[impl AsRef<str>]) -> JsValue {
    let items = items.iter().map(|item| JsValue::from(item.as_ref()));
    items.collect::<Array>().into()
}
