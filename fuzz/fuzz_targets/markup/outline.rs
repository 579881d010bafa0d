//! A document in a form that random edits rarely break, so that they reach the readers.
//!
//! A line is an element, and its indentation is its depth. It holds `name=value` attributes and a text,
//! all between `|`. A line that begins with `{` or `[` is a JSON-LD block.

use std::cell::RefCell;
use std::ops::Range;

use webmcp_wasm_storefront::read::{Attribute, Budget, Document, Element, Query, address};

const URL: &str = "https://shop.example/mug";

pub struct Outline<'a> {
    lines: Vec<&'a str>,
    /// The line of each element that was found.
    found: RefCell<Vec<usize>>,
}

fn attribute<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.trim_start().split('|').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}

fn is_json(line: &str) -> bool {
    line.starts_with(['{', '['])
}

impl<'a> Outline<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { lines: text.lines().collect(), found: RefCell::default() }
    }

    /// A line and those inside it.
    fn tree(&self, root: usize) -> Range<usize> {
        let depth = |line: &str| line.len() - line.trim_start().len();
        let inside = self.lines[root + 1..].iter().take_while(|line| depth(line) > depth(self.lines[root]));
        root..root + 1 + inside.count()
    }

    fn line_of(&self, element: Element) -> usize {
        self.found.borrow()[element]
    }
}

impl Document for Outline<'_> {
    fn url(&self) -> &str {
        URL
    }

    fn resolve(&self, written: &str) -> Option<String> {
        let url = url::Url::parse(URL).ok()?.join(written).ok()?;
        let root = address::root(URL)?;
        if let Some(path) = address::plain_path(written, root) {
            assert_eq!([root, path].concat(), url.as_str(), "a plain path needs no parser");
        }
        Some(String::from(url)).filter(|url| address::is_web_address(url))
    }

    fn find(&self, query: Query) -> Range<Element> {
        let region = match query {
            Query::Referenced(id) => {
                self.lines.iter().position(|line| attribute(line, "id") == Some(id)).map_or(0..0, |at| self.tree(at))
            }
            _ => 0..self.lines.len(),
        };
        let matches = |&at: &usize| {
            let has = |names: &[&str]| names.iter().any(|name| attribute(self.lines[at], name).is_some());
            match query {
                Query::JsonLd | Query::SearchJsonLd => is_json(self.lines[at]),
                Query::SearchTargets => attribute(self.lines[at], "itemprop") == Some("target"),
                Query::Microdata | Query::Referenced(_) => has(&["itemprop", "itemscope", "itemtype"]),
                Query::ItemLinks => has(&["itemref", "itemid"]),
                Query::OpenGraph => has(&["property"]),
                Query::Canonical => has(&["canonical"]),
                Query::Heading => has(&["h1"]),
            }
        };
        let mut found = self.found.borrow_mut();
        let start = found.len();
        found.extend(region.filter(matches));
        start..found.len()
    }

    fn attribute(&self, element: Element, name: Attribute) -> Option<String> {
        attribute(self.lines[self.line_of(element)], Attribute::NAMES[name as usize]).map(String::from)
    }

    fn contains(&self, ancestor: Element, element: Element) -> bool {
        self.tree(self.line_of(ancestor)).contains(&self.line_of(element))
    }

    fn text(&self, element: Element, budget: &Budget) -> String {
        let line = self.lines[self.line_of(element)];
        budget.spend(line.len());
        if is_json(line) { line } else { line.rsplit('|').next().unwrap_or_default() }.into()
    }
}
