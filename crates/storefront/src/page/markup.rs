//! A page as the readers see it.

use std::cell::RefCell;
use std::ops::Range;

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::Node;

use super::Page;
use crate::read::{Attribute, Budget, Document, Element, Query};
use crate::sys::{self, PlainNode};

const JSON_LD: &str = "script[type*='ld+json' i]";
const MICRODATA: &str = "[itemprop],[itemscope],[itemtype]";

pub struct Markup<'a> {
    pub page: &'a Page,
    /// All that were found so far.
    elements: RefCell<Vec<Node>>,
    attribute_names: Vec<JsValue>,
}

impl<'a> Markup<'a> {
    pub fn of(page: &'a Page) -> Self {
        let attribute_names = Attribute::NAMES.iter().map(|&name| name.into()).collect();
        Self { page, elements: RefCell::default(), attribute_names }
    }

    pub fn node(&self, element: Element) -> Node {
        self.elements.borrow()[element].clone()
    }

    fn select(&self, query: Query) -> Vec<Node> {
        self.page.select(match query {
            Query::JsonLd => JSON_LD,
            Query::SearchJsonLd => return self.search_blocks(),
            Query::SearchTargets => "[itemtype*=SearchAction i] :is([itemprop~=target i],[itemprop~=urlTemplate i])",
            Query::Microdata => MICRODATA,
            Query::Referenced(id) => return self.referenced(id),
            Query::ItemLinks => "[itemref],[itemid]",
            Query::OpenGraph => "meta:is([property],[name*='og:' i],[name*='product:' i])",
            Query::Canonical => "link[rel~=canonical i]",
            Query::Heading => "h1",
        })
    }

    /// This runs as the page changes, so the other blocks are not even copied.
    fn search_blocks(&self) -> Vec<Node> {
        let text = |block: &Node| block.unchecked_ref::<PlainNode>().text_content().unchecked_into::<JsString>();
        let mut blocks = self.page.select(JSON_LD);
        blocks.retain(|block| text(block).to_lower_case().includes("searchaction", 0));
        blocks
    }

    fn referenced(&self, id: &str) -> Vec<Node> {
        let root = self.page.element_by_id(id);
        let Some(root) = root.filter(|root| !self.page.is_fenced(root)) else { return Vec::new() };
        let mut elements = self.page.select_in(&root, MICRODATA);
        elements.insert(0, root);
        elements
    }
}

impl Document for Markup<'_> {
    fn url(&self) -> &str {
        &self.page.url
    }

    fn resolve(&self, written: &str) -> Option<String> {
        self.page.resolve(written)
    }

    fn find(&self, query: Query) -> Range<Element> {
        let (mut found, mut elements) = (self.select(query), self.elements.borrow_mut());
        let start = elements.len();
        elements.append(&mut found);
        start..elements.len()
    }

    fn attribute(&self, element: Element, name: Attribute) -> Option<String> {
        sys::attribute(&self.elements.borrow().as_slice()[element], &self.attribute_names.as_slice()[name as usize])
    }

    fn contains(&self, ancestor: Element, element: Element) -> bool {
        let elements = self.elements.borrow();
        sys::contains(&elements.as_slice()[ancestor], &elements.as_slice()[element])
    }

    fn text(&self, element: Element, budget: &Budget) -> String {
        self.page.text(&self.elements.borrow().as_slice()[element], budget)
    }
}
