//! Plain JavaScript values: records, lists and functions.

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;

use crate::sys;
pub use crate::sys::to_object;
use crate::words::word;

type Body = dyn Fn(JsValue, JsValue) -> JsValue;

// Every function shares one signature, as each signature costs its own glue.
fn wrap(body: Box<Body>) -> Function {
    Closure::wrap(body).into_js_value().unchecked_into()
}

pub fn function(body: impl Fn(JsValue, JsValue) -> JsValue + 'static) -> Function {
    wrap(Box::new(body))
}

pub fn callback(body: impl Fn(JsValue) + 'static) -> Function {
    function(move |value, _| {
        body(value);
        JsValue::UNDEFINED
    })
}

/// For a function whose outcome is nobody's concern, such as a promise's `resolve`.
pub fn run(function: &JsValue, argument: &JsValue) {
    let _ = function.unchecked_ref::<Function>().call1(&JsValue::UNDEFINED, argument);
}

/// A promise, with its `resolve` and `reject`.
pub fn deferred() -> (Promise, Function, Function) {
    let mut settlers = None;
    let promise = Promise::new(&mut |resolve, reject| settlers = Some((resolve, reject)));
    let (resolve, reject) = settlers.unwrap_throw();
    (promise, resolve, reject)
}

/// Gives `undefined` where there is no such field, or no object.
pub fn field(object: &JsValue, key: &str) -> JsValue {
    // Asking first is far cheaper than the exception.
    if !object.is_object() && !object.is_function() {
        return JsValue::UNDEFINED;
    }
    Reflect::get(object, &word(key)).unwrap_or_default()
}

pub fn set_field(object: &JsValue, key: &str, value: &JsValue) {
    let _ = Reflect::set(object, &word(key), value);
}

/// An object of the fields that are not `undefined`.
pub fn record(fields: &[(&str, &JsValue)]) -> JsValue {
    let object = Object::new().into();
    for (key, value) in fields {
        if !value.is_undefined() {
            set_field(&object, key, value);
        }
    }
    object
}

/// Zero for anything but a number.
pub fn whole_number(value: &JsValue) -> u32 {
    value.as_f64().unwrap_or_default() as u32
}

/// The items of an array or a DOM list. A value that is no object has none.
pub fn items(list: JsValue) -> impl Iterator<Item = JsValue> {
    let length = if list.is_object() { list.unchecked_ref::<Array>().length() } else { 0 };
    (0..length).map(move |index| list.unchecked_ref::<Array>().get(index))
}

/// A field, if it is a string.
pub fn text(object: &JsValue, key: &str) -> Option<String> {
    field(object, key).as_string()
}

/// `String(value)`, or nothing if that throws.
pub fn display(value: &JsValue) -> String {
    sys::to_string(value).unwrap_or_default()
}

/// An array of strings.
pub fn strings(items: &[impl AsRef<str>]) -> JsValue {
    items.iter().map(|item| JsValue::from(item.as_ref())).collect::<Array>().into()
}

pub fn then(promise: &Promise, fulfilled: &JsValue, rejected: &JsValue) {
    promise.unchecked_ref::<sys::Thenable>().then(fulfilled, rejected);
}
