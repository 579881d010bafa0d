//! Watching the page change. Every update of the host page pays for this, so it uses typed bindings, which cost least.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{MutationObserver, MutationRecord, NodeList};

use super::{Node, js};

/// Calls `on_records` with each batch of mutations.
pub fn observer(on_records: impl Fn(JsValue) + 'static) -> MutationObserver {
    MutationObserver::new(&js::callback(on_records)).unwrap_throw()
}

/// Watches the nodes under `root`, the space-separated `attributes` and, if asked, its text.
pub fn observe(observer: &MutationObserver, root: &JsValue, attributes: &str, text: bool) {
    let filter = Array::new();
    for attribute in attributes.split_ascii_whitespace() {
        filter.push(&attribute.into());
    }
    let options = js::record(&[
        ("subtree", &JsValue::TRUE),
        ("childList", &JsValue::TRUE),
        ("characterData", &text.into()),
        ("attributeFilter", &filter),
    ]);
    Node(observer.into()).call2("observe", root, &options);
}

#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Changed {
    Attribute = "attributes",
    Text = "characterData",
    Children = "childList",
}

#[wasm_bindgen]
extern "C" {
    /// web-sys would copy the type's name into wasm.
    type Record;
    #[wasm_bindgen(method, getter = type)]
    fn changed(this: &Record) -> Changed;
}

pub struct Mutation(MutationRecord);

impl Mutation {
    pub fn all(records: JsValue) -> impl Iterator<Item = Self> {
        js::items(records).map(|record| Self(record.unchecked_into()))
    }

    pub fn target(&self) -> Node {
        Node(self.0.target().map_or(JsValue::UNDEFINED, Into::into))
    }

    pub fn changed(&self) -> Changed {
        self.0.unchecked_ref::<Record>().changed()
    }

    pub fn attribute(&self) -> Option<String> {
        self.0.attribute_name()
    }

    pub fn added(&self) -> impl Iterator<Item = Node> + use<> {
        nodes(self.0.added_nodes())
    }

    pub fn removed(&self) -> impl Iterator<Item = Node> + use<> {
        nodes(self.0.removed_nodes())
    }
}

fn nodes(list: NodeList) -> impl Iterator<Item = Node> {
    // By index, since happy-dom's lists are arrays.
    js::items(list.into()).map(Node)
}
