//! Raw bindings.

use js_sys::{Function, Object};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = globalThis)]
    pub static GLOBAL: JsValue;

    /// js-sys takes only a `Closure` for `then`.
    pub type Thenable;
    #[wasm_bindgen(method)]
    pub fn then(this: &Thenable, fulfilled: &JsValue, rejected: &JsValue);

    #[wasm_bindgen(catch, js_name = String)]
    pub fn to_string(value: &JsValue) -> Result<String, JsValue>;

    /// Gives any value as an object, so that its members can be read. `null` has none.
    #[wasm_bindgen(js_name = Object)]
    pub fn to_object(value: &JsValue) -> JsValue;

    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;

    #[wasm_bindgen(js_name = setTimeout)]
    pub fn set_timeout(callback: &Function, milliseconds: u32);
}

#[wasm_bindgen(module = "/js/members.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = getMember)]
    pub fn get_member(object: &JsValue, key: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = setMember)]
    pub fn set_member(object: &JsValue, key: &JsValue, value: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_name = callMember)]
    pub fn call_member(object: &JsValue, key: &JsValue, first: &JsValue, second: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = hasMatch)]
    pub fn has_match(node: &JsValue, selector: &JsValue) -> Result<bool, JsValue>;
    /// With the type known, no handle is made for `false` or `null`, and none has to be tested and dropped.
    #[wasm_bindgen(catch, js_name = callMember)]
    pub fn call_for_bool(object: &JsValue, key: &JsValue, argument: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_name = callMember)]
    pub fn call_for_object(object: &JsValue, key: &JsValue, argument: &JsValue) -> Result<Option<Object>, JsValue>;
    #[wasm_bindgen(catch, js_name = callMember)]
    pub fn call_for_text(object: &JsValue, key: &JsValue, argument: &JsValue) -> Result<Option<String>, JsValue>;
}
