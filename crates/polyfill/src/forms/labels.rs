//! A control's labels. Its own `labels` searches the whole page each time, so one search here serves them all.

use js_sys::{Array, Map};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::Node;

use super::syntax;
use super::sys::{Control, Label};

/// Valid until the page next changes. Maps a control to its labels, and a root that has been searched to `true`.
pub struct Labels(Map);

impl Labels {
    pub fn new() -> Self {
        Self(Map::new())
    }

    pub fn of(&self, control: &Node) -> Vec<Node> {
        let root = control.root();
        if self.0.get(&root).is_undefined() {
            self.0.set(&root, &JsValue::TRUE);
            for label in root.select("label") {
                let labelled = label.unchecked_ref::<Label>().control();
                let labels = Some(self.0.get(&labelled))
                    .filter(JsValue::is_object)
                    .map_or_else(Array::new, JsCast::unchecked_into);
                labels.push(&label);
                self.0.set(&labelled, &labels);
            }
        }
        Node::list(self.0.get(control))
    }

    pub fn text(&self, control: &Control) -> Option<String> {
        let mut joined = String::new();
        for label in self.of(&control.native()) {
            let text = text_outside_controls(label);
            let text = syntax::trim(&text);
            if !joined.is_empty() && !text.is_empty() {
                joined += "; ";
            }
            joined += text;
        }
        Some(joined).filter(|joined| !joined.is_empty())
    }
}

fn text_outside_controls(label: Node) -> String {
    let (mut text, mut unread) = (String::new(), vec![label]);
    while let Some(node) = unread.pop() {
        if node.get("nodeName") == "#text" {
            text += &node.text("data");
        } else if !node.matches("input,button,select,textarea,meter,output,progress") {
            unread.extend(node.nodes("childNodes").into_iter().rev());
        }
    }
    text
}
