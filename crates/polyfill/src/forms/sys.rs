//! Bindings for a form's controls. web-sys has a type for each element, and these are the members that they share.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ValidityState};
use webmcp_wasm_dom::{Node, js};

#[wasm_bindgen]
extern "C" {
    /// An element that belongs to a form, or an `<option>`. Unlike a form's, its members cannot be shadowed by markup.
    #[wasm_bindgen(extends = Element)]
    #[derive(Clone, PartialEq)]
    pub type Control;
    #[wasm_bindgen(method, getter = type)]
    pub fn type_(this: &Control) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn form(this: &Control) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Control) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn checked(this: &Control) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn multiple(this: &Control) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn selected(this: &Control) -> bool;
    #[wasm_bindgen(method, setter)]
    pub fn set_selected(this: &Control, selected: bool);
    #[wasm_bindgen(method, getter = textContent)]
    pub fn text(this: &Control) -> JsValue;
    #[wasm_bindgen(method, getter = options)]
    fn option_list(this: &Control) -> JsValue;
    // On a custom element, these two are the page's own code.
    #[wasm_bindgen(method, catch, getter = willValidate)]
    pub fn will_validate(this: &Control) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, catch, getter)]
    pub fn validity(this: &Control) -> Result<Option<ValidityState>, JsValue>;

    pub type Label;
    #[wasm_bindgen(method, getter)]
    pub fn control(this: &Label) -> JsValue;

    /// An `<input>` of our own.
    pub type Trial;
    #[wasm_bindgen(method, setter = type)]
    pub fn set_type(this: &Trial, kind: &JsValue);
    #[wasm_bindgen(method, setter)]
    pub fn set_multiple(this: &Trial, multiple: bool);
    #[wasm_bindgen(method, setter)]
    pub fn set_value(this: &Trial, value: &JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Trial) -> JsValue;

    /// The second argument of a tool's `execute`.
    pub type ExecuteOptions;
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &ExecuteOptions) -> web_sys::AbortSignal;
}

impl Control {
    pub fn all(list: JsValue) -> Vec<Self> {
        js::items(list).map(JsCast::unchecked_into).collect()
    }

    pub fn under(root: &Node, selector: &str) -> Vec<Self> {
        root.select(selector).into_iter().map(|node| node.0.unchecked_into()).collect()
    }

    pub fn options(&self) -> Vec<Self> {
        Self::all(self.option_list())
    }

    pub fn is(&self, selector: &str) -> bool {
        self.matches(selector) == Ok(true)
    }

    /// Reaches past the members that a framework has put on the element, as React does for `value`.
    pub fn native(&self) -> Node {
        Node(self.into())
    }
}
