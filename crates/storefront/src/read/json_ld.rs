//! JSON-LD blocks. Unlike the polyfill's strict reader, this one minds fences and counts what is broken.

use js_sys::{Array, JSON, JsString, Number, Object, Reflect};
use wasm_bindgen::prelude::*;
use webmcp_wasm::values::display;
use webmcp_wasm_polyfill::page::js;

use super::graph::{Graph, Id, Value};
use super::vocabulary::Key;
use crate::page::Page;
use crate::sys;

const BLOCKS: &str = "script[type*='ld+json' i]";
const MAX_DEPTH: usize = 64;

/// Reads the blocks that `is_wanted` picks by their text, and returns how many of those were broken.
pub fn read(page: &Page, graph: &mut Graph, is_wanted: fn(&JsString) -> bool) -> usize {
    let mut broken = 0;
    for (source, script) in page.select(BLOCKS).iter().enumerate() {
        let text = script.get("textContent").unchecked_into::<JsString>().trim();
        if text.length() == 0 || !is_wanted(&text) {
            continue;
        }
        // Themes print descriptions with their line breaks, which JSON forbids in a string.
        let block = sys::parse_json(&text).or_else(|_| JSON::parse(&display(&text).replace(['\n', '\r', '\t'], " ")));
        let before = graph.items.len();
        if block.ok().and_then(|block| Block { graph, source }.add(block, None, 0)).is_none() {
            graph.items.truncate(before);
            broken += 1;
        }
    }
    broken
}

struct Block<'a> {
    graph: &'a mut Graph,
    source: usize,
}

/// A property of an item. A value with no place is dropped, but the items inside it are still kept.
type Place = Option<(Id, Key)>;

impl Block<'_> {
    /// `None` if it is nested too deeply.
    fn add(&mut self, json: JsValue, place: Place, depth: usize) -> Option<()> {
        if !json.is_object() {
            if let Some((id, key)) = place {
                self.add_scalar(&json, id, key);
            }
            Some(())
        } else if depth == MAX_DEPTH {
            None
        } else if Array::is_array(&json) {
            js::items(json).try_for_each(|item| self.add(item, place, depth + 1))
        } else {
            self.add_object(json.unchecked_ref(), place, depth + 1)
        }
    }

    fn add_scalar(&mut self, json: &JsValue, id: Id, key: Key) {
        let is_identifier = matches!(key, Key::Sku | Key::Gtin | Key::Mpn | Key::ProductId | Key::GroupId);
        let value = match json.as_string() {
            Some(text) if key == Key::Type => return self.graph.items[id].kind.add(&text),
            Some(text) => (!text.trim_ascii().is_empty()).then_some(Value::Text(text)),
            // One that has lost digits in parsing would name some other product.
            None if is_identifier => Number::is_safe_integer(json).then(|| Value::Text(display(json))),
            None => json.as_f64().filter(|number| number.is_finite()).map(Value::Number),
        };
        self.graph.items[id].properties.extend(value.map(|value| (key, value)));
    }

    fn add_object(&mut self, json: &Object, place: Place, depth: usize) -> Option<()> {
        let (id, mut is_wrapper) = (self.graph.add(self.source), false);
        for member in js::items(Object::keys(json).into()) {
            let name = member.as_string()?;
            // `{"@value": …}`, `{"@list": […]}` and PHP's `{"0": …}` stand for what they hold.
            let is_content = matches!(name.as_bytes(), b"@value" | b"@list" | b"@set" | [b'0'..=b'9', ..]);
            is_wrapper |= is_content;
            let inner = if is_content { place } else { Key::of(&name).map(|key| (id, key)) };
            self.add(Reflect::get(json, &member).ok()?, inner, depth)?;
        }
        if let Some((owner, key)) = place.filter(|_| !is_wrapper || !self.graph.items[id].properties.is_empty()) {
            self.graph.set(owner, key, Value::Item(id));
        }
        Some(())
    }
}
