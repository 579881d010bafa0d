//! The tab's tree of windows.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Window;
use webmcp_wasm_dom::js;

use crate::sys;
pub use crate::sys::parent_of as parent;

/// None once the frame has been removed.
pub fn top_of(window: &Window) -> Option<Window> {
    window.top().ok().flatten()
}

pub fn is_closed(window: &Window) -> bool {
    window.closed() == Ok(true)
}

pub fn children(window: &Window) -> impl Iterator<Item = Window> + use<> {
    js::items(sys::children_of(window).into()).map(JsCast::unchecked_into)
}

/// A frame in a shadow tree has none.
pub fn index_in(parent: &Window, window: &Window) -> Option<u32> {
    children(parent).position(|child| child == *window).map(|index| index as u32)
}

/// The indices from the top down. Paths compare in tree order.
pub fn path(window: &Window) -> Vec<u32> {
    let Some(parent) = parent(window) else { return Vec::new() };
    let mut path = path(&parent);
    path.push(index_in(&parent, window).unwrap_or(u32::MAX));
    path
}

pub fn path_to_js(path: &[u32]) -> Array {
    path.iter().copied().map(JsValue::from).collect()
}

pub fn at(path: JsValue) -> Option<Window> {
    js::items(path)
        .try_fold(top_of(&sys::window())?, |window, index| children(&window).nth(js::whole_number(&index) as usize))
}

/// Visits `window` and every frame below it.
pub fn walk(window: &Window, visit: &dyn Fn(&Window)) {
    visit(window);
    for child in children(window) {
        walk(&child, visit);
    }
}
