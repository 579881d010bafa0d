//! Follows a form's submit and reset events, and turns them into the end of a call.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{self as dom, Node, js, later};

use super::calls::{self, Call, Stage};
use crate::fault::Fault;
use crate::sys;

/// What the page has done during a call.
#[derive(Default)]
pub struct Progress {
    reset: Option<Node>,
    /// The promise of a text that `respondWith` was last given.
    answer: Option<Node>,
    called_submit: bool,
}

thread_local! {
    /// Submit events that can still be answered. Listeners' microtasks count, so that lasts until the next task.
    static OPEN: RefCell<Vec<(Node, Rc<Call>)>> = const { RefCell::new(Vec::new()) };
    static CLAIM: Function = {
        sys::after_method("HTMLFormElement", "submit", &js::callback(|form| on_submit_method(&form)));
        js::function(|event, _| claim(Node(event)).into())
    };
    static RESPOND: Function = js::function(|event, answer| respond(&event, answer).into());
    static ON_RESET: Function = js::callback(|event| on_reset(Node(event)));
}

pub fn listen(form: &Node) {
    // Neither event leaves a shadow root.
    let root = form.root();
    let outermost = root.node("defaultView").unwrap_or(root);
    let on_submit = sys::extend_submit_event(&CLAIM.with(Clone::clone), &RESPOND.with(Clone::clone));
    dom::listen(&outermost, "submit", &on_submit);
    ON_RESET.with(|listener| dom::listen(&outermost, "reset", listener));
}

/// Events that a script merely dispatched submit and reset nothing.
fn real_target(event: &Node) -> Option<JsValue> {
    (js::field(event, "isTrusted") == true && event.is("eventPhase")).then(|| event.get("target"))
}

fn claim(event: Node) -> bool {
    let Some(form) = real_target(&event) else { return false };
    let Some(call) = calls::awaiting_submission(&form).filter(|call| !was_reset(call)) else { return false };
    call.stage.set(Stage::Submitted);
    OPEN.with_borrow_mut(|open| open.push((event.clone(), call.clone())));
    later(move || conclude(&event, call));
    true
}

fn open_call(matches: impl Fn(&Node, &Call) -> bool) -> Option<Rc<Call>> {
    OPEN.with_borrow(|open| open.iter().rev().find(|(event, call)| matches(event, call)).map(|(_, call)| call.clone()))
}

fn respond(event: &JsValue, answer: JsValue) -> bool {
    open_call(|open, _| **open == *event).map(|call| call.progress.borrow_mut().answer = Some(Node(answer))).is_some()
}

fn conclude(event: &Node, call: Rc<Call>) {
    OPEN.with_borrow_mut(|open| open.retain(|(open, _)| open != event));
    match call.progress.take() {
        Progress { called_submit, .. } if called_submit || !event.is("defaultPrevented") => {
            call.succeed(&JsValue::NULL)
        }
        Progress { answer: None, .. } => call.fail(
            Fault::Operation,
            "The page took the submission over and gave no answer. The form may have been sent: check before you call again",
        ),
        Progress { answer: Some(answer), .. } => {
            // The page's promise may never settle, and must not keep a cancelled call alive.
            let (fulfilled, rejected) = (Rc::downgrade(&call), Rc::downgrade(&call));
            answer.call2(
                "then",
                &js::callback(move |text| fulfilled.upgrade().into_iter().for_each(|call| call.succeed(&text))),
                &js::callback(move |_| {
                    if let Some(call) = rejected.upgrade() {
                        call.fail(Fault::Operation, "The form was submitted, but the page's answer failed");
                    }
                }),
            );
        }
    }
}

/// `form.submit()` fires no event.
fn on_submit_method(form: &JsValue) {
    if let Some(call) = open_call(|_, call| *call.form.0 == *form) {
        call.progress.borrow_mut().called_submit = true;
    } else if let Some(call) = calls::awaiting_submission(form) {
        call.succeed(&JsValue::NULL);
    }
}

fn on_reset(event: Node) {
    let Some(call) = real_target(&event).and_then(|form| calls::find(&form, &[Stage::Filling, Stage::Armed])) else {
        return;
    };
    if !was_reset(&call) {
        call.progress.borrow_mut().reset = Some(event);
        later(move || {
            was_reset(&call);
        });
    }
}

/// Ends a call whose form was reset before it was submitted. A listener may yet prevent a reset that is under way.
pub fn was_reset(call: &Call) -> bool {
    let reset = call.progress.borrow().reset.clone();
    let was_reset = call.stage.get() != Stage::Submitted
        && reset.is_some_and(|reset| !reset.is("eventPhase") && !reset.is("defaultPrevented"));
    if was_reset {
        call.fail(Fault::Abort, "The form was reset");
    }
    was_reset
}

/// Whether forms can be submitted here. A sandbox that forbids it says nothing, so a frame tries one out of the page's sight.
pub fn is_possible() -> bool {
    if js::field(&dom::window(), "top") == dom::window() {
        return true;
    }
    let (host, form) = (Node::create("span"), Node::create("form"));
    Node(host.call("attachShadow", &js::record(&[("mode", &"closed".into())]))).call("appendChild", &form);
    let on_submit = js::callback(|event| {
        let event = Node(event);
        event.act("preventDefault");
        Node(event.get("target")).toggle("data-submitted", true);
    });
    dom::listen(&form, "submit", &on_submit);
    Node(dom::document().get("documentElement")).call("appendChild", &host);
    form.act("requestSubmit");
    host.act("remove");
    form.has("data-submitted")
}
