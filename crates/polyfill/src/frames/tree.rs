//! The tab's tree of windows.

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{self as dom, js};

use crate::sys;

pub fn top() -> JsValue {
    js::field(&dom::window(), "top")
}

/// Popups share nothing.
pub fn includes(window: &JsValue) -> bool {
    window.is_object() && js::field(window, "top") == top()
}

pub fn is_closed(window: &JsValue) -> bool {
    js::field(window, "closed").is_truthy()
}

pub fn parent(window: &JsValue) -> Option<JsValue> {
    Some(sys::parent_of(window)).filter(JsValue::is_object)
}

pub fn children(window: &JsValue) -> impl Iterator<Item = JsValue> + use<> {
    js::items(sys::children_of(window))
}

/// A frame in a shadow tree has none.
pub fn index_in(parent: &JsValue, window: &JsValue) -> Option<u32> {
    children(parent).position(|child| child == *window).map(|index| index as u32)
}

/// The indices from the top down. Paths compare in tree order.
pub fn path(window: &JsValue) -> Vec<u32> {
    let Some(parent) = parent(window) else { return Vec::new() };
    let mut path = path(&parent);
    path.push(index_in(&parent, window).unwrap_or(u32::MAX));
    path
}

pub fn path_to_js(path: &[u32]) -> Array {
    let indices = Array::new();
    for &index in path {
        indices.push(&index.into());
    }
    indices
}

pub fn at(path: JsValue) -> Option<JsValue> {
    js::items(path).try_fold(top(), |window, index| children(&window).nth(js::whole_number(&index) as usize))
}

/// Visits `window` and every frame below it.
pub fn walk(window: &JsValue, visit: fn(&JsValue)) {
    visit(window);
    for child in children(window) {
        walk(&child, visit);
    }
}
