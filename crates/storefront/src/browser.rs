//! The window, and new elements and events.

use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, Window};
use webmcp_wasm_dom::{self as dom, Node};

pub fn window() -> Window {
    dom::window().unchecked_into()
}

/// `T` has to be the tag's interface.
pub fn create<T: JsCast>(tag: &str) -> T {
    Node::create(tag).0.unchecked_into()
}

pub enum Reach {
    Target,
    Bubbling,
    /// It also bubbles.
    Cancelable,
}

pub fn custom_event(name: &str, reach: Reach, detail: &JsValue) -> CustomEvent {
    let options = CustomEventInit::new();
    options.set_bubbles(!matches!(reach, Reach::Target));
    options.set_cancelable(matches!(reach, Reach::Cancelable));
    options.set_detail(detail);
    CustomEvent::new_with_event_init_dict(name, &options).unwrap_throw()
}
