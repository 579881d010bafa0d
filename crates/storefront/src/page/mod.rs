//! A document, this one or a fetched one, less the regions that hold customers' own HTML.
//!
//! A document and any element that a selector finds are `Node`s, whose members are read by name through the prototype:
//! a form's controls shadow its members, and named forms the document's.

pub mod control;
pub mod fetch;
pub mod markup;
pub mod query_string;
pub mod search;
mod spoken;

use std::cell::RefCell;

use web_sys::Url;
use webmcp_wasm_dom::{self as dom, Node};

use crate::browser::window;
use crate::read::address::{self, is_web_address};
use crate::read::text;
use crate::sys;

const FENCES: &str = "[data-mcp-ignore],[itemprop~=review i],[itemprop~=reviewBody i]";
/// What RFC 9110 asks every server to accept.
const LONGEST_URL: usize = 8000;

thread_local!(static MORE_FENCES: RefCell<String> = const { RefCell::new(String::new()) });

/// Also ignores what matches these selectors, from now on.
pub fn fence_off(selectors: &[String]) {
    MORE_FENCES.set(selectors.iter().map(|selector| format!(",{selector}")).collect());
}

pub struct Page {
    pub document: Node,
    pub url: String,
    base: String,
    /// The part of `base` before its path.
    root: Option<String>,
    /// The selector for its fences, if it has any.
    fences: Option<String>,
}

impl Page {
    pub fn current() -> Self {
        let document = dom::document();
        Self::new(document.clone(), document.text("URL"))
    }

    pub fn new(document: Node, url: String) -> Self {
        let base = first(&document, "base[href]").and_then(|base| absolute(&base.attribute("href")?, &url));
        let base = base.unwrap_or_else(|| url.clone());
        let fences = MORE_FENCES.with_borrow(|more| format!("{FENCES}{more}"));
        let fences = first(&document, &fences).map(|_| fences);
        Self { root: address::root(&base).map(String::from), document, url, base, fences }
    }

    /// False for a page that was only fetched, whose scripts never run.
    pub fn is_open(&self) -> bool {
        self.document == dom::document()
    }

    pub fn select(&self, selector: &str) -> Vec<Node> {
        self.select_in(&self.document, selector)
    }

    /// The descendants of `root` that match and are outside every fence, in tree order.
    pub fn select_in(&self, root: &Node, selector: &str) -> Vec<Node> {
        let Some(fences) = &self.fences else { return root.select(selector) };
        // Both lists are in tree order, so one pass does what a `closest` for each element would.
        let (mut found, fences) = (root.select(&format!("{selector},{fences}")), root.select(fences));
        let (mut fences, mut open) = (fences.iter().peekable(), None::<&Node>);
        found.retain(|element| {
            let fence = fences.next_if(|fence| *fence == element);
            open = open.filter(|open| sys::contains(open, element)).or(fence);
            open.is_none()
        });
        found
    }

    pub fn element_by_id(&self, id: &str) -> Option<Node> {
        Node::new(sys::element_by_id(&self.document, id))
    }

    pub fn is_fenced(&self, element: &Node) -> bool {
        self.fences.as_ref().is_some_and(|fences| element.closest(fences).is_some())
    }

    /// Where a form with this `action` goes.
    pub fn destination(&self, action: Option<String>) -> Option<String> {
        action
            .filter(|action| !action.is_empty())
            .map_or(Some(self.url.clone()), |action| absolute(&action, &self.base))
    }

    /// An absolute http or https URL.
    pub fn resolve(&self, written: &str) -> Option<String> {
        let written = written.trim();
        if matches!(written, "" | "#") || written.len() > LONGEST_URL {
            return None;
        }
        if let Some(root) = &self.root
            && let Some(path) = address::plain_path(written, root)
        {
            return Some(format!("{root}{path}"));
        }
        absolute(&text::decode_entities(written), &self.base)
            .filter(|url| is_web_address(url) && url.len() <= LONGEST_URL)
    }
}

fn absolute(url: &str, base: &str) -> Option<String> {
    Some(Url::new_with_base(url, base).ok()?.href())
}

pub fn first(root: &Node, selector: &str) -> Option<Node> {
    Node::new(root.call("querySelector", &selector.into()))
}

/// Whether an absolute URL is of this page's origin.
pub fn is_same_origin(url: &str) -> bool {
    is_web_address(url) && Url::new(url).is_ok_and(|url| window().location().origin() == Ok(url.origin()))
}
