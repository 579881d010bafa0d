//! A page's structured data as items and properties, whichever syntax it came in.

use std::cell::Cell;
use std::collections::HashMap;

use webmcp_wasm_polyfill::page::Node;

use super::vocabulary::{Key, Kind};
use crate::page::Page;
use crate::text;

/// Items that many others refer to are read many times, so it is the reading that has a limit.
pub const MAX_STEPS: usize = 50_000_000;

pub type Id = usize;

#[derive(Clone, PartialEq)]
pub enum Value {
    Text(String),
    Number(f64),
    Item(Id),
}

pub struct Item {
    pub kind: Kind,
    /// Which JSON-LD block it is from, or `MICRODATA`.
    pub source: usize,
    pub properties: Vec<(Key, Value)>,
    pub element: Option<Node>,
}

pub const MICRODATA: usize = usize::MAX;

#[derive(Default)]
pub struct Graph {
    pub items: Vec<Item>,
    steps: Cell<usize>,
}

impl Graph {
    pub fn add(&mut self, source: usize) -> Id {
        self.items.push(Item { kind: Kind::Untyped, source, properties: Vec::new(), element: None });
        self.items.len() - 1
    }

    pub fn set(&mut self, id: Id, key: Key, value: Value) {
        self.items[id].properties.push((key, value));
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = Id> {
        (0..self.items.len()).filter(move |&id| self.items[id].kind == kind)
    }

    /// Counts work against the limit, and says whether it may be done.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        !self.is_exhausted()
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps.get() > MAX_STEPS
    }

    pub fn properties(&self, id: Id) -> &[(Key, Value)] {
        let properties = &self.items[id].properties;
        if self.spend(properties.len()) { properties } else { &[] }
    }

    pub fn values(&self, id: Id, key: Key) -> impl Iterator<Item = &Value> {
        self.properties(id).iter().filter(move |(own, _)| *own == key).map(|(_, value)| value)
    }

    pub fn children(&self, id: Id, key: Key) -> impl Iterator<Item = Id> {
        self.values(id, key).filter_map(|value| if let Value::Item(child) = value { Some(*child) } else { None })
    }

    /// The first text, as it was written.
    pub fn written(&self, id: Id, key: Key) -> Option<&str> {
        self.values(id, key).find_map(|value| if let Value::Text(text) = value { Some(&**text) } else { None })
    }

    /// The first value as plain text. An item, such as a brand, gives its name.
    pub fn text(&self, id: Id, key: Key) -> Option<String> {
        self.values(id, key).find_map(|value| self.plain(key, value))
    }

    pub fn plain(&self, key: Key, value: &Value) -> Option<String> {
        let written = match value {
            Value::Text(text) => text,
            Value::Item(child) => self.written(*child, Key::Name)?,
            Value::Number(number) => &String::from(js_sys::Number::from(*number).to_string_with_radix(10).ok()?),
        };
        self.spend(written.len() / 4);
        Some(text::plain(written, if key == Key::Description { 1000 } else { 200 })).filter(|text| !text.is_empty())
    }

    /// The first value as a number; `read` takes one that is written as text.
    pub fn number(&self, id: Id, key: Key, read: fn(&str) -> Option<f64>) -> Option<f64> {
        self.values(id, key).find_map(|value| match value {
            Value::Number(number) => Some(*number),
            other => read(&self.plain(key, other)?),
        })
    }

    /// The entries of a list, by `position` where all have one.
    pub fn entries(&self, list: Id) -> Vec<Id> {
        let position = |entry| self.number(entry, Key::Position, super::price::count);
        let mut entries: Vec<_> = self.children(list, Key::ListElement).map(|it| (position(it), it)).collect();
        if entries.iter().all(|(position, _)| position.is_some()) {
            super::sort_by_number(&mut entries, |(position, _)| *position);
        }
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Joins the items that share an `@id`, and turns links that point upwards around.
    pub fn link(&mut self, page: &Page) {
        self.join_by_id(page);
        let mut groups = HashMap::new();
        for id in self.all(Kind::Product) {
            groups.extend(self.written(id, Key::ProductId).map(|name| (name.to_owned(), id)));
        }
        let mut reversed = Vec::new();
        for (id, item) in self.items.iter().enumerate() {
            for (key, value) in &item.properties {
                reversed.push(match (key, value) {
                    (Key::IsVariantOf, Value::Item(group)) => (*group, Key::HasVariant, id),
                    (Key::ItemOffered, Value::Item(product)) => (*product, Key::Offers, id),
                    (Key::GroupId, Value::Text(name)) if groups.contains_key(name) => {
                        (groups[name], Key::HasVariant, id)
                    }
                    _ => continue,
                });
            }
        }
        for (parent, key, child) in reversed {
            // A group that is only an address is described on some other page.
            if parent != child && self.written(parent, Key::Name).is_some() {
                self.set(parent, key, Value::Item(child));
            }
        }
    }

    fn join_by_id(&mut self, page: &Page) {
        let absolute = |written: &str| {
            let is_relative = !written.starts_with("http") && !written.starts_with("_:");
            is_relative.then(|| page.resolve(written)).flatten().unwrap_or_else(|| written.into())
        };
        let (mut by_id, mut home): (HashMap<String, Id>, Vec<Id>) = (HashMap::new(), (0..self.items.len()).collect());
        for (id, home) in home.iter_mut().enumerate() {
            let Some(name) = self.written(id, Key::Id).map(absolute) else { continue };
            let first = *by_id.entry(name).or_insert(id);
            // Themes give every card the same `@id`, and those are not one product.
            if first != id && !self.contradict(first, id) {
                let (kind, properties) = (self.items[id].kind, std::mem::take(&mut self.items[id].properties));
                self.items[id].kind = Kind::Other;
                let element = self.items[id].element.take();
                let item = &mut self.items[first];
                if kind == Kind::Product || item.kind == Kind::Untyped {
                    item.kind = kind;
                }
                item.element = item.element.take().or(element);
                item.properties.extend(properties.into_iter().filter(|(key, _)| *key != Key::Id));
                *home = first;
            }
        }
        if by_id.is_empty() {
            return;
        }
        for (key, value) in self.items.iter_mut().flat_map(|item| &mut item.properties) {
            let may_refer =
                matches!(key, Key::Offers | Key::HasVariant | Key::IsVariantOf | Key::Item | Key::MainEntity);
            match value {
                Value::Item(id) => *id = home[*id],
                Value::Text(text) if may_refer || (matches!(key, Key::Brand | Key::Image) && text.contains('#')) => {
                    if let Some(&id) = by_id.get(&absolute(text)) {
                        *value = Value::Item(id);
                    }
                }
                _ => {}
            }
        }
    }

    fn contradict(&self, first: Id, second: Id) -> bool {
        let differ = |key| match (self.values(second, key).next(), key) {
            (None, _) => false,
            // Two full descriptions are compared later, as products.
            (Some(_), Key::Offers) => self.values(first, key).next().is_some(),
            (Some(theirs), _) => self.values(first, key).next().is_some_and(|ours| ours != theirs),
        };
        [Key::Name, Key::Sku, Key::Price, Key::Offers, Key::Url, Key::RatingValue].into_iter().any(differ)
    }
}
