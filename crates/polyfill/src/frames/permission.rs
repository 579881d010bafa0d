//! Whether a frame has the `tools` permission. Only its parent can say, and only if the parent has it too.

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Url};
use webmcp_wasm_dom::table::next_id;
use webmcp_wasm_dom::{self as dom, Node, js};

use super::allow::{Container, admits};
use super::message::{Kind, Message};
use super::waits::{LOAD_TICKS, Wait};
use super::{ancestors, tree};
use crate::engine::origins;
use crate::sys;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Allowed,
    Denied,
    /// An ancestor did not answer. That counts as denied, but is worth asking again.
    Unknown,
}

/// Judges the document of `origin` in `window`, and then each of its ancestors.
pub fn check(window: JsValue, origin: String, done: Box<dyn FnOnce(Verdict)>) {
    let Some(parent) = tree::parent(&window) else {
        return done(if window == tree::top() { Verdict::Allowed } else { Verdict::Denied });
    };
    if sys::is_same_origin(&parent) {
        if !container_admits(&parent, &window, &origin) {
            return done(Verdict::Denied);
        }
        let parent_origin = sys::origin_of(&parent);
        return check(parent, parent_origin, done);
    }

    let (id, index) = (next_id(), tree::index_in(&parent, &window));
    let question = match index {
        _ if window == dom::window() => Message::new(Kind::Ask, &[("id", &id.into())]),
        Some(index) => Message::new(
            Kind::Ask,
            &[("id", &id.into()), ("index", &index.into()), ("origin", &origin.as_str().into())],
        ),
        None => return done(Verdict::Denied),
    };
    let asked = parent.clone();
    let answered = move |event: Option<&JsValue>| match event
        .map(JsCast::unchecked_ref::<MessageEvent>)
        .inspect(|_| ancestors::heard_from(&parent))
    {
        // If the frames moved meanwhile, the answer may be about another.
        Some(_) if window != dom::window() && tree::index_in(&parent, &window) != index => check(window, origin, done),
        Some(event) if Message(event.data()).get("allowed") == true => check(parent, event.origin(), done),
        Some(_) => done(Verdict::Denied),
        None => done(Verdict::Unknown),
    };
    Wait { window: asked, topic: id, ticks: LOAD_TICKS, question: Some(question), done: Box::new(answered) }.begin();
}

/// Answers `Kind::Ask`.
pub fn answer(asker: &JsValue, asker_origin: &str, question: &Message) {
    let here = dom::window();
    let admitted = match question.get("index").as_f64() {
        None => container_admits(&here, asker, asker_origin),
        Some(index) => tree::children(&here)
            .nth(index as usize)
            .is_some_and(|child| container_admits(&here, &child, &question.text("origin"))),
    };
    let allowed = admitted && !sys::browser_forbids_tools();
    Message::new(Kind::Answer, &[("id", &question.number("id").into()), ("allowed", &allowed.into())]).post(asker, "*");
}

/// Reads the element that holds `window` in the same-origin window `parent`.
fn container_admits(parent: &JsValue, window: &JsValue, origin: &str) -> bool {
    let Some(element) = container(&Node(js::field(parent, "document")), window) else { return false };
    let parent_origin = sys::origin_of(parent);
    let src = match Url::new(&element.text("src")) {
        Ok(url) if !element.has("srcdoc") && url.protocol() != "about:" => url.origin(),
        _ => parent_origin.clone(),
    };
    let allow = element.attribute("allow").filter(|_| element.matches("iframe")).unwrap_or_default();
    admits(&allow, &Container { parent: &parent_origin, src: &src }, origin, origins::of_url)
}

fn container(document: &Node, window: &JsValue) -> Option<Node> {
    let within = |root: &Node| {
        root.select("iframe,frame,object").into_iter().find(|element| element.get("contentWindow") == *window)
    };
    within(document).or_else(|| Node::list(sys::shadow_roots_in(document)).iter().find_map(within))
}
