//! Whether a frame has the `tools` permission. Only its parent can say, and only if the parent has it too.

use std::cell::Cell;

use wasm_bindgen::prelude::*;
use web_sys::{HtmlIFrameElement, MessageEvent, Url, Window};
use webmcp_wasm_dom::Node;
use webmcp_wasm_dom::table::next_id;

use super::allow::{Container, admits};
use super::message::{Kind, Message};
use super::tree;
use super::waits::{LOAD_TICKS, Wait, Waits};
use crate::engine::Home;
use crate::gate::Gate;
use crate::search::shadow_roots_in;
use crate::{origins, sys};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Allowed,
    Denied,
    /// An ancestor did not answer. That counts as denied, but is worth asking again.
    Unknown,
}

pub struct Permission {
    home: &'static Home,
    waits: &'static Waits,
    /// On this document.
    pub verdict: Cell<Verdict>,
    /// Closed while this document asks for its own.
    pub decided: Gate,
}

impl Permission {
    pub fn new(home: &'static Home, waits: &'static Waits) -> Self {
        Self { home, waits, verdict: Cell::new(Verdict::Unknown), decided: Gate::default() }
    }

    pub fn is_allowed(&self) -> bool {
        self.verdict.get() == Verdict::Allowed
    }

    pub fn may_link(&self) -> bool {
        self.is_allowed() && self.home.origin != origins::OPAQUE
    }

    /// Judges the document of `origin` in `window`, and then each of its ancestors.
    pub fn check(&'static self, window: Window, origin: String, done: Box<dyn FnOnce(Verdict)>) {
        let Some(parent) = tree::parent(&window) else {
            let is_top = tree::top_of(&self.home.window).is_some_and(|top| top == window);
            return done(if is_top { Verdict::Allowed } else { Verdict::Denied });
        };
        if sys::is_same_origin(&parent) {
            if !container_admits(&parent, &window, &origin) {
                return done(Verdict::Denied);
            }
            let parent_origin = sys::origin_of(&parent);
            return self.check(parent, parent_origin, done);
        }

        let (id, index, is_here) = (next_id(), tree::index_in(&parent, &window), window == self.home.window);
        let question = match index {
            _ if is_here => Message::new(Kind::ASK, &[("id", &id.into())]),
            Some(index) => Message::new(
                Kind::ASK,
                &[("id", &id.into()), ("index", &index.into()), ("origin", &origin.as_str().into())],
            ),
            None => return done(Verdict::Denied),
        };
        let asked = parent.clone();
        let answered = move |event: Option<&JsValue>| {
            let Some(event) = event.map(JsCast::unchecked_ref::<MessageEvent>) else { return done(Verdict::Unknown) };
            self.waits.ancestors.heard_from(&parent);
            // If the frames moved meanwhile, the answer may be about another.
            if !is_here && tree::index_in(&parent, &window) != index {
                self.check(window, origin, done);
            } else if Message(event.data()).get("allowed") == true {
                self.check(parent, event.origin(), done);
            } else {
                done(Verdict::Denied);
            }
        };
        let done = Box::new(answered);
        self.waits.begin(Wait { window: asked, topic: id, ticks: LOAD_TICKS, question: Some(question), done });
    }

    /// Answers `Kind::ASK`.
    pub fn answer(&self, asker: &Window, asker_origin: &str, question: &Message) {
        let here = &self.home.window;
        let admitted = match question.get("index").as_f64() {
            None => container_admits(here, asker, asker_origin),
            Some(index) => tree::children(here)
                .nth(index as usize)
                .is_some_and(|child| container_admits(here, &child, &question.text("origin"))),
        };
        let allowed = admitted && !sys::browser_forbids_tools();
        Message::new(Kind::ANSWER, &[("id", &question.number("id").into()), ("allowed", &allowed.into())])
            .post(asker, "*");
    }
}

/// Reads the element that holds `window` in the same-origin window `parent`.
fn container_admits(parent: &Window, window: &Window, origin: &str) -> bool {
    let Some(element) = container(parent, window) else { return false };
    let parent_origin = sys::origin_of(parent);
    let tag = element.local_name();
    let url = (tag != "object" && !element.has_attribute("srcdoc")).then(|| Url::new(&element.src()).ok()).flatten();
    let src = url.filter(|url| url.protocol() != "about:").map_or_else(|| parent_origin.clone(), |url| url.origin());
    let allow = element.get_attribute("allow").filter(|_| tag == "iframe").unwrap_or_default();
    admits(&allow, &Container { parent: &parent_origin, src: &src }, origin, origins::of_url)
}

/// It may also be a `<frame>`, or an `<object>`, which has no `src`.
fn container(parent: &Window, window: &Window) -> Option<HtmlIFrameElement> {
    let within = |root: &Node| {
        let mut elements = root.select("iframe,frame,object").into_iter().map(|node| node.0.unchecked_into());
        elements.find(|element: &HtmlIFrameElement| element.content_window().as_ref() == Some(window))
    };
    let document = Node(parent.document()?.into());
    within(&document).or_else(|| shadow_roots_in(&document).find_map(|root| within(&root)))
}
