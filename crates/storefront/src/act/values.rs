//! Named values, in the order in which they were given.

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::display;

pub type Values = Vec<(String, JsValue)>;

pub fn entries(object: &JsValue) -> Values {
    let keys = if object.is_object() { Object::keys(object.unchecked_ref::<Object>()) } else { Array::new() };
    keys.iter().map(|key| display(&key)).map(|key| (key.clone(), js::field(object, &key))).collect()
}

/// The value of one name.
pub fn value_of<'a>(values: &'a Values, name: &str) -> Option<&'a JsValue> {
    values.iter().find(|(own, _)| own == name).map(|(_, value)| value)
}

/// With no prototype, "__proto__" is a key like any other.
pub fn record(values: &[(String, JsValue)]) -> JsValue {
    let record: Object = Object::create(JsValue::NULL.unchecked_ref());
    for (key, value) in values {
        js::set_field(&record, key, value);
    }
    record.into()
}
