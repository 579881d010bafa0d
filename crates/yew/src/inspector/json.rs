//! JSON through the browser's own parser, which costs an app no bytes and keeps keys in order.

use js_sys::{JSON, Object};
use wasm_bindgen::{JsCast, JsValue};
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js::{display, items};

use super::sys::{Schema, read_as};

/// Laying out more than this would slow the page.
const MOST_SHOWN: usize = 20_000;

pub(super) fn parse(text: &str) -> Result<JsValue, String> {
    JSON::parse(text).map_err(|thrown| ToolError::from_js(thrown).to_string())
}

pub(super) fn schema(text: Option<&str>) -> Schema {
    read_as(text.and_then(|text| parse(text).ok()).unwrap_or_default())
}

pub(super) fn write(value: &JsValue) -> String {
    JSON::stringify(value).ok().and_then(|text| text.as_string()).unwrap_or_default()
}

pub(super) fn members(object: &JsValue) -> Vec<(String, JsValue)> {
    if !object.is_object() {
        return Vec::new();
    }
    let object = object.unchecked_ref::<Object>();
    items(Object::keys(object).into()).map(|name| display(&name)).zip(items(Object::values(object).into())).collect()
}

/// Only an array has items, whatever `length` an object claims.
pub(super) fn array(value: &JsValue) -> impl Iterator<Item = JsValue> + use<> {
    Some(value.clone()).filter(JsValue::is_array).into_iter().flat_map(items)
}

pub(super) fn schemas(list: &JsValue) -> impl Iterator<Item = Schema> + use<> {
    array(list).map(read_as)
}

/// Text that is not JSON stays as it is.
pub(super) fn indented(text: &str) -> String {
    let indent = |value| JSON::stringify_with_replacer_and_space(&value, &JsValue::NULL, &2.into());
    JSON::parse(text).and_then(indent).ok().and_then(|text| text.as_string()).unwrap_or_else(|| text.into())
}

/// Indented if it is short, and cut if it is long.
pub(super) fn for_reading(text: &str) -> String {
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => format!("{}\n… and {} more characters", &text[..end], text[end..].chars().count()),
        None => indented(text),
    }
}
