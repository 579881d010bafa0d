//! A document, this one or a fetched one, less the regions that hold customers' own HTML.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use web_sys::Url;
use webmcp_wasm_polyfill::page::{self as dom, Node};

use crate::{sys, text};

const FENCES: &str = "[data-mcp-ignore],[itemprop=review i],[itemprop=reviewBody i]";
const UNSPOKEN: &str = "script,style,template,noscript,svg,del,s,strike";
const INLINE: &str = "a,abbr,b,bdi,em,font,i,mark,small,span,strong,sub,sup,u";

thread_local!(static FENCE: RefCell<String> = RefCell::new(FENCES.into()));

/// Also ignores what matches `selector`, from now on.
pub fn fence_off(selector: &str) {
    FENCE.with_borrow_mut(|fence| *fence = [fence, ",", selector].concat());
}

#[derive(Clone)]
pub struct Page {
    pub document: Node,
    pub url: String,
    base: String,
    fence: String,
    has_fences: bool,
}

impl Page {
    pub fn current() -> Self {
        let document = dom::document();
        Self::new(document.clone(), document.text("URL"))
    }

    pub fn new(document: Node, url: String) -> Self {
        let base = first(&document, "base[href]").and_then(|base| base.attribute("href"));
        let base =
            base.and_then(|base| Url::new_with_base(&base, &url).ok()).map_or_else(|| url.clone(), |it| it.href());
        let fence = FENCE.with_borrow(String::clone);
        Self { has_fences: first(&document, &fence).is_some(), document, url, base, fence }
    }

    pub fn select(&self, selector: &str) -> Vec<Node> {
        self.select_in(&self.document, selector)
    }

    /// The descendants of `root` that match and are outside every fence, in tree order.
    pub fn select_in(&self, root: &Node, selector: &str) -> Vec<Node> {
        let fences = if self.has_fences { root.select(&self.fence) } else { Vec::new() };
        if fences.is_empty() {
            return root.select(selector);
        }
        // Both lists are in tree order, so one pass does what a `closest` for each element would.
        let mut found = root.select(&[selector, ",", &self.fence].concat());
        let (mut fences, mut open) = (fences.iter().peekable(), None::<&Node>);
        found.retain(|element| {
            let fence = fences.next_if(|fence| *fence == element);
            open = open.filter(|open| sys::contains(open, element)).or(fence);
            open.is_none()
        });
        found
    }

    pub fn is_fenced(&self, element: &Node) -> bool {
        self.has_fences && element.closest(&self.fence).is_some()
    }

    /// An absolute http or https URL.
    pub fn resolve(&self, written: &str) -> Option<String> {
        let written = written.trim();
        if matches!(written, "" | "#") {
            return None;
        }
        let url = Url::new_with_base(&text::decode_entities(written), &self.base).ok()?.href();
        (url.starts_with("https:") || url.starts_with("http:")).then_some(url)
    }

    /// What a person would read. `textContent` would run `19<sup>99</sup>` or two paragraphs together.
    pub fn text(&self, element: &Node) -> String {
        let plain: &sys::PlainNode = element.unchecked_ref();
        if plain.child_element_count() == 0.0 {
            return plain.text_content().as_string().unwrap_or_default();
        }
        let skipped = [UNSPOKEN, ",", &self.fence].concat();
        let children = |parent: &Node| parent.nodes("childNodes").into_iter().rev().map(Some);
        // `None` stands for the end of a block.
        let (mut text, mut unread) = (String::new(), children(element).collect::<Vec<_>>());
        while let Some(next) = unread.pop() {
            match next {
                None => text.push(' '),
                Some(node) if node.get("nodeName") == "#text" => {
                    let (data, is_digit) = (node.text("data"), |it: char| it.is_ascii_digit());
                    if text.ends_with(is_digit) && data.starts_with(is_digit) {
                        text.push(' ');
                    }
                    text += &data;
                }
                Some(node) if !node.is("localName") || node.matches(&skipped) => {}
                Some(node) => {
                    if !node.matches(INLINE) {
                        text.push(' ');
                        unread.push(None);
                    }
                    unread.extend(children(&node));
                }
            }
        }
        text
    }
}

pub fn first(root: &Node, selector: &str) -> Option<Node> {
    Node::new(root.call("querySelector", &selector.into()))
}

/// Whether an absolute URL is of this page's origin.
pub fn is_same_origin(url: &str) -> bool {
    let own = dom::js::field(&dom::js::field(&dom::window(), "location"), "origin");
    Url::new(url).is_ok_and(|url| own == url.origin() && url.protocol().starts_with("http"))
}
