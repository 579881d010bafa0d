//! Between our types and JavaScript's values.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js;

/// `None` becomes `undefined`, which a result's JSON leaves out.
pub fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    value.serialize(&Serializer::new().serialize_maps_as_objects(true)).unwrap_or_default()
}

/// The error is serde's complaint.
pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    serde_wasm_bindgen::from_value(value).map_err(|error| ToolError::from_js(error.into()).message().into())
}

/// An `Error` with a `code`, which the SDK makes an error result.
pub fn to_thrown(error: ToolError) -> JsValue {
    let thrown = js_sys::Error::new(error.message());
    js::set_field(&thrown, "code", &error.code().into());
    thrown.into()
}
