//! A form, a document, or a node that may be either. Markup can shadow their members (`<input name="elements">`),
//! so these are reached by name through the prototype. For any other element, use a typed binding.

use std::ops::Deref;

use wasm_bindgen::JsValue;

use super::js;
use super::words::word;
use crate::sys;

/// A member that is missing or throws reads as `undefined`, so `null` and text nodes match nothing.
#[derive(Clone, PartialEq)]
pub struct Node(pub JsValue);

impl Deref for Node {
    type Target = JsValue;

    fn deref(&self) -> &JsValue {
        &self.0
    }
}

impl Node {
    pub fn new(value: JsValue) -> Option<Self> {
        value.is_object().then_some(Self(value))
    }

    pub fn get(&self, key: &str) -> JsValue {
        sys::get_member(self, &word(key)).unwrap_or_default()
    }

    pub fn is(&self, key: &str) -> bool {
        self.get(key).is_truthy()
    }

    pub fn text(&self, key: &str) -> String {
        self.get(key).as_string().unwrap_or_default()
    }

    pub fn node(&self, key: &str) -> Option<Self> {
        Self::new(self.get(key))
    }

    pub fn nodes(&self, key: &str) -> Vec<Self> {
        Self::list(self.get(key))
    }

    pub fn list(list: JsValue) -> Vec<Self> {
        js::items(list).map(Self).collect()
    }

    pub fn set(&self, key: &str, value: &JsValue) {
        let _ = sys::set_member(self, &word(key), value);
    }

    pub fn call(&self, method: &str, argument: &JsValue) -> JsValue {
        self.call2(method, argument, &JsValue::UNDEFINED)
    }

    pub fn call2(&self, method: &str, first: &JsValue, second: &JsValue) -> JsValue {
        sys::call_member(self, &word(method), first, second).unwrap_or_default()
    }

    pub fn act(&self, method: &str) -> JsValue {
        self.call(method, &JsValue::UNDEFINED)
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        sys::call_for_text(self, &word("getAttribute"), &word(name)).ok()?
    }

    fn test(&self, method: &str, argument: &JsValue) -> bool {
        sys::call_for_bool(self, &word(method), argument).unwrap_or_default()
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.test("hasAttribute", &word(attribute))
    }

    pub fn toggle(&self, attribute: &str, present: bool) {
        self.call2("toggleAttribute", &attribute.into(), &present.into());
    }

    pub fn matches(&self, selector: &str) -> bool {
        self.test("matches", &word(selector))
    }

    pub fn closest(&self, selector: &str) -> Option<Self> {
        sys::call_for_object(self, &word("closest"), &word(selector)).ok()?.map(|node| Self(node.into()))
    }

    pub fn select(&self, selector: &str) -> Vec<Self> {
        Self::list(self.call("querySelectorAll", &word(selector)))
    }

    /// As `select`, with this node first if it matches too.
    pub fn select_with_self(&self, selector: &str) -> Vec<Self> {
        // Mostly there is none, and then no list need be made.
        if sys::has_match(self, &word(selector)) != Ok(true) {
            return Vec::new();
        }
        let mut found = self.select(selector);
        if self.matches(selector) {
            found.insert(0, self.clone());
        }
        found
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.test("contains", other)
    }

    pub fn is_connected(&self) -> bool {
        self.is("isConnected")
    }

    pub fn root(&self) -> Self {
        Self(self.act("getRootNode"))
    }

    pub fn create(tag: &str) -> Self {
        Self(super::document().call2("createElementNS", &"http://www.w3.org/1999/xhtml".into(), &tag.into()))
    }
}
