//! Reading and making plain JavaScript values. Nothing here throws.
#![allow(missing_docs)]

use js_sys::{Array, Function, Object, Promise, Reflect};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
pub use webmcp_wasm_polyfill::page::js::{field, items, record};

pub fn get(object: &JsValue, key: &str) -> JsValue {
    if !(object.is_object() || object.is_function()) {
        return JsValue::UNDEFINED;
    }
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub fn text(object: &JsValue, key: &str) -> Option<String> {
    get(object, key).as_string()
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

/// Awaits what a function returned, as `await` does.
pub async fn resolve(returned: Result<JsValue, JsValue>) -> Result<JsValue, JsValue> {
    let returned = returned?;
    if !get(&returned, "then").is_function() {
        return Ok(returned);
    }
    let abandoned = Deferred::new();
    let _release = Release(&abandoned);
    JsFuture::from(Promise::race(&Array::of2(&returned, &abandoned.promise))).await
}

/// A promise that is resolved from outside. Only the first value counts.
#[derive(Clone)]
pub(crate) struct Deferred {
    pub promise: Promise,
    resolve: Function,
}

impl Deferred {
    pub fn new() -> Self {
        let mut resolve = JsValue::UNDEFINED.unchecked_into();
        let promise = Promise::new(&mut |function, _| resolve = function);
        Self { promise, resolve }
    }

    pub fn settle(&self, value: &JsValue) {
        let _ = self.resolve.call1(&JsValue::UNDEFINED, value);
    }

    /// Giving up on this settles the promise.
    pub async fn wait(&self) -> JsValue {
        let _release = Release(self);
        let value = JsFuture::from(self.promise.clone()).await;
        value.unwrap_or_default()
    }
}

/// Settles a promise on drop. A `JsFuture` frees its callbacks only once its promise has settled.
struct Release<'a>(&'a Deferred);

impl Drop for Release<'_> {
    fn drop(&mut self) {
        self.0.settle(&JsValue::UNDEFINED);
    }
}
