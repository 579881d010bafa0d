//! JSON-LD blocks, parsed straight into the graph.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::graph::{Graph, Id, Value};
use super::vocabulary::Key;
use crate::page::Page;

pub const BLOCKS: &str = "script[type*='ld+json' i]";

/// Reads the blocks that `is_wanted` picks by their text, and returns how many of those were broken.
pub fn read(page: &Page, graph: &mut Graph, is_wanted: fn(&str) -> bool) -> usize {
    let mut broken = 0;
    for (source, script) in page.select(BLOCKS).iter().enumerate() {
        let text = script.text("textContent");
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() && is_wanted(text) {
            // Themes print descriptions with their line breaks, which JSON forbids in a string.
            let is_read =
                read_block(text, graph, source) || read_block(&text.replace(['\n', '\r', '\t'], " "), graph, source);
            broken += usize::from(!is_read);
        }
    }
    broken
}

fn read_block(text: &str, graph: &mut Graph, source: usize) -> bool {
    let before = graph.items.len();
    let mut json = serde_json::Deserializer::from_str(text);
    let is_read = Slot { graph, source, place: None }.deserialize(&mut json).and_then(|()| json.end()).is_ok();
    if !is_read {
        graph.items.truncate(before);
    }
    is_read
}

/// Takes one JSON value. With no `place` it is dropped, but the items inside it are still kept.
struct Slot<'a> {
    graph: &'a mut Graph,
    source: usize,
    place: Option<(Id, Key)>,
}

impl Slot<'_> {
    fn at(&mut self, place: Option<(Id, Key)>) -> Slot<'_> {
        Slot { graph: self.graph, source: self.source, place }
    }

    fn put<E>(self, value: Value) -> Result<(), E> {
        if let Some((id, key)) = self.place {
            self.graph.set(id, key, value);
        }
        Ok(())
    }

    /// An identifier keeps every digit, which an `f64` would not.
    fn put_whole<E>(self, digits: impl ToString, number: f64) -> Result<(), E> {
        let is_identifier =
            matches!(self.place, Some((_, Key::Sku | Key::Gtin | Key::Mpn | Key::ProductId | Key::GroupId)));
        self.put(if is_identifier { Value::Text(digits.to_string()) } else { Value::Number(number) })
    }
}

impl<'de> DeserializeSeed<'de> for Slot<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Slot<'_> {
    type Value = ();

    fn expecting(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.put_whole(number, number as f64)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.put_whole(number, number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.put(Value::Number(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match self.place {
            Some((id, Key::Type)) => self.graph.items[id].kind.add(text),
            Some(_) if !text.trim_ascii().is_empty() => return self.put(Value::Text(text.into())),
            _ => {}
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(self.at(self.place))?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let (id, mut is_wrapper) = (self.graph.add(self.source), false);
        while let Some((key, is_index)) = members.next_key_seed(Name)? {
            // `{"@value": …}`, `{"@list": […]}` and PHP's `{"0": …}` stand for what they hold.
            let is_content = is_index || key == Some(Key::Value);
            is_wrapper |= is_content;
            members.next_value_seed(self.at(if is_content { self.place } else { key.map(|key| (id, key)) }))?;
        }
        if is_wrapper && self.graph.items[id].properties.is_empty() { Ok(()) } else { self.put(Value::Item(id)) }
    }
}

/// Takes a member's name, and gives its key and whether it only holds list items.
struct Name;

impl<'de> DeserializeSeed<'de> for Name {
    type Value = (Option<Key>, bool);

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_str(self)
    }
}

impl Visitor<'_> for Name {
    type Value = (Option<Key>, bool);

    fn expecting(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok((Key::of(name), matches!(name.as_bytes(), b"@list" | b"@set" | [b'0'..=b'9', ..])))
    }
}
