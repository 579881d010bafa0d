//! Microdata, read in one pass over the elements that carry it.

use std::collections::HashMap;

use wasm_bindgen::JsValue;
use webmcp_wasm_polyfill::page::Node;

use super::graph::{Graph, Id, MICRODATA, Value};
use super::vocabulary::Key;
use crate::page::{self, Page};
use crate::sys;

const CARRIERS: &str = "[itemprop],[itemscope],[itemtype]";

/// Attribute names, made once.
struct Names {
    property: JsValue,
    scope: JsValue,
    kind: JsValue,
    content: JsValue,
    href: JsValue,
    src: JsValue,
    value: JsValue,
}

struct Reader<'a> {
    page: &'a Page,
    graph: &'a mut Graph,
    names: Names,
    /// Few pages have these attributes, and the rest need not be asked for them item by item.
    has_links: bool,
    /// Items with their `itemref`, still to be followed.
    references: Vec<(Id, String)>,
}

pub fn read(page: &Page, graph: &mut Graph) {
    let [property, scope, kind, content, href, src, value] =
        ["itemprop", "itemscope", "itemtype", "content", "href", "src", "value"].map(JsValue::from);
    let names = Names { property, scope, kind, content, href, src, value };
    let has_links = page::first(&page.document, "[itemref],[itemid]").is_some();
    let mut reader = Reader { page, graph, names, has_links, references: Vec::new() };
    reader.walk(page.select(CARRIERS), None);
    reader.follow_references();
}

impl Reader<'_> {
    /// Properties outside any scope among `elements` go to `outermost`.
    fn walk(&mut self, elements: Vec<Node>, outermost: Option<Id>) {
        let mut open: Vec<Id> = Vec::new();
        for element in elements {
            while let Some(scope) = open.last().and_then(|&id| self.graph.items[id].element.as_ref())
                && !sys::contains(scope, &element)
            {
                open.pop();
            }
            let owner = open.last().copied().or(outermost);
            let names = sys::attribute(&element, &self.names.property);
            let kind = sys::attribute(&element, &self.names.kind);
            let is_scope = kind.is_some() || sys::has_attribute(&element, &self.names.scope);
            let item = is_scope.then(|| self.open_item(&element, kind));
            if let (Some(owner), Some(names)) = (owner, names) {
                for key in names.split_ascii_whitespace().filter_map(Key::of) {
                    if let Some(value) = item.map(Value::Item).or_else(|| self.value(&element, key)) {
                        self.graph.set(owner, key, value);
                    }
                }
            }
            if let Some(item) = item {
                self.graph.items[item].element = Some(element);
                open.push(item);
            }
        }
    }

    fn open_item(&mut self, element: &Node, kind: Option<String>) -> Id {
        let id = self.graph.add(MICRODATA);
        self.graph.items[id].kind.add(&kind.unwrap_or_default());
        if self.has_links {
            if let Some(name) = element.attribute("itemid") {
                self.graph.set(id, Key::Id, Value::Text(name));
            }
            self.references.extend(element.attribute("itemref").map(|ids| (id, ids)));
        }
        id
    }

    fn value(&self, element: &Node, key: Key) -> Option<Value> {
        let filled = |text: &String| !text.trim_ascii().is_empty();
        let attribute = |name| sys::attribute(element, name).filter(filled);
        let text = || Some(self.page.text(element)).filter(filled);
        let value = attribute(&self.names.content).or_else(|| match key {
            // Lazy loading keeps a placeholder in `src`.
            Key::Image => (attribute(&self.names.src).filter(|src| !src.starts_with("data:")))
                .or_else(|| attribute(&self.names.href))
                .or_else(|| element.attribute("data-src")),
            Key::Url | Key::Item => attribute(&self.names.href).or_else(|| attribute(&self.names.src)),
            _ if key.is_link() => attribute(&self.names.href).or_else(text),
            Key::Name | Key::Description => text(),
            _ => attribute(&self.names.value).or_else(text),
        });
        value.map(Value::Text)
    }

    fn follow_references(&mut self) {
        let mut holders: HashMap<String, Id> = HashMap::new();
        while let Some((item, ids)) = self.references.pop() {
            for id in ids.split_ascii_whitespace() {
                let holder = match holders.get(id) {
                    Some(&holder) => holder,
                    None => *holders.entry(id.into()).or_insert(self.read_referenced(id)),
                };
                // Copies cost far more than a step, and a thousand cards may name one large region.
                if self.graph.spend(self.graph.items[holder].properties.len() * 50) {
                    let shared = self.graph.items[holder].properties.clone();
                    self.graph.items[item].properties.extend(shared);
                }
            }
        }
    }

    /// An item that holds the properties at and under the element with this id.
    fn read_referenced(&mut self, id: &str) -> Id {
        let holder = self.graph.add(MICRODATA);
        let root = Node::new(self.page.document.call("getElementById", &id.into()));
        if let Some(root) = root.filter(|root| !self.graph.is_exhausted() && !self.page.is_fenced(root)) {
            let mut elements = self.page.select_in(&root, CARRIERS);
            self.graph.spend(elements.len() * 50);
            elements.insert(0, root);
            self.walk(elements, Some(holder));
        }
        holder
    }
}
