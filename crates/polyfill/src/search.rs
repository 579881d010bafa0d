//! Looking for tool forms, in the document and in open shadow roots.
//!
//! The engine looks until the forms part has loaded, which then takes over: a page update pays for each observer.

use js_sys::Set;
use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{Node, js};

use crate::sys;

pub const TOOL_FORM: &str = "form[toolname]";
/// The one attribute that can make a tool form of an element.
pub const TOOL_NAME: &str = "toolname";

/// The open shadow roots in and on `node`, at any depth.
pub fn shadow_roots_in(node: &Node) -> impl Iterator<Item = Node> + use<> {
    sys::shadow_roots_in(node).into_iter().flat_map(|roots| js::items(roots.into())).map(Node)
}

/// The nodes that one batch of mutations has added.
///
/// The parser reports every node of a subtree, and one search from its top covers them all.
pub struct Arrivals(Option<Set>);

impl Arrivals {
    pub fn new(mutations: u32) -> Self {
        Self((mutations > 1).then(|| Set::new(&JsValue::UNDEFINED)))
    }

    /// Notes that `node` was added to `parent`, and says whether no earlier search has covered it.
    pub fn is_new(&self, parent: &Node, node: &Node) -> bool {
        self.0.as_ref().is_none_or(|arrived| !arrived.add(node).has(parent))
    }
}
