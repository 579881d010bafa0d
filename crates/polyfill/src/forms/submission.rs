//! Follows a form's submit and reset events, and turns them into the end of a call.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::Event;
use webmcp_wasm_dom::{self as dom, Node, js, later};

use super::calls::{Call, Calls, Stage};
use crate::fault::Fault;
use crate::sys;

/// A call's submit event, and what the page has done about it.
struct Submission {
    event: Event,
    call: Rc<Call>,
    /// The promise of a text that `respondWith` was last given.
    answer: Cell<Option<Promise>>,
    called_submit: Cell<bool>,
}

struct Listeners {
    claim: Function,
    respond: Function,
    on_reset: Function,
}

pub struct Submissions {
    calls: &'static Calls,
    /// Those that can still be answered. Listeners' microtasks count, so that lasts until the next task.
    open: RefCell<Vec<Rc<Submission>>>,
    listeners: OnceCell<Listeners>,
}

impl Submissions {
    pub fn new(calls: &'static Calls) -> Self {
        Self { calls, open: RefCell::default(), listeners: OnceCell::new() }
    }

    pub fn listen(&'static self, form: &Node) {
        let listeners = self.listeners.get_or_init(|| {
            sys::after_method("HTMLFormElement", "submit", &js::callback(|form| self.on_submit_method(&form)));
            Listeners {
                claim: js::function(|event, _| self.claim(event.unchecked_into()).into()),
                respond: js::function(|event, answer| self.respond(&event, answer.unchecked_into()).into()),
                on_reset: js::callback(|event| self.on_reset(event.unchecked_into())),
            }
        });
        // Neither event leaves a shadow root.
        let root = form.root();
        let outermost = root.node("defaultView").unwrap_or(root);
        dom::listen(&outermost, "submit", &sys::extend_submit_event(&listeners.claim, &listeners.respond));
        dom::listen(&outermost, "reset", &listeners.on_reset);
    }

    fn claim(&'static self, event: Event) -> bool {
        let call = real_target(&event).and_then(|form| self.calls.awaiting_submission(&form));
        let Some(call) = call.filter(|call| !call.was_reset()) else { return false };
        call.stage.set(Stage::Submitted);
        let submission = Rc::new(Submission { event, call, answer: Cell::new(None), called_submit: Cell::new(false) });
        self.open.borrow_mut().push(submission.clone());
        later(move || {
            self.open.borrow_mut().retain(|open| !Rc::ptr_eq(open, &submission));
            submission.conclude();
        });
        true
    }

    fn latest(&self, matches: impl Fn(&Submission) -> bool) -> Option<Rc<Submission>> {
        self.open.borrow().iter().rev().find(|open| matches(open)).cloned()
    }

    fn respond(&self, event: &JsValue, answer: Promise) -> bool {
        self.latest(|open| **open.event == *event).inspect(|open| open.answer.set(Some(answer))).is_some()
    }

    /// `form.submit()` fires no event.
    fn on_submit_method(&self, form: &JsValue) {
        if let Some(open) = self.latest(|open| **open.call.form() == *form) {
            open.called_submit.set(true);
        } else if let Some(call) = self.calls.awaiting_submission(form) {
            call.succeed(&JsValue::NULL);
        }
    }

    fn on_reset(&self, event: Event) {
        let call = real_target(&event).and_then(|form| self.calls.find(&form, &[Stage::Filling, Stage::Armed]));
        if let Some(call) = call.filter(|call| !call.was_reset()) {
            call.reset.replace(Some(event));
            later(move || _ = call.was_reset());
        }
    }
}

impl Submission {
    fn conclude(&self) {
        if self.called_submit.get() || !self.event.default_prevented() {
            return self.call.succeed(&JsValue::NULL);
        }
        let Some(answer) = self.answer.take() else {
            return self.call.fail(
                Fault::Operation,
                "The page took the submission over and gave no answer. The form may have been sent: check before you call again",
            );
        };
        // The page's promise may never settle, and must not keep a cancelled call alive.
        let (fulfilled, rejected) = (Rc::downgrade(&self.call), Rc::downgrade(&self.call));
        let on_answer = js::callback(move |text| {
            fulfilled.upgrade().inspect(|call| call.succeed(&text));
        });
        let on_failure = js::callback(move |_| {
            let why = "The form was submitted, but the page's answer failed";
            rejected.upgrade().inspect(|call| call.fail(Fault::Operation, why));
        });
        js::then(&answer, &on_answer, &on_failure);
    }
}

/// Events that a script merely dispatched submit and reset nothing.
fn real_target(event: &Event) -> Option<JsValue> {
    (event.is_trusted() && event.event_phase() != Event::NONE).then(|| event.target().into())
}

/// Whether forms can be submitted here. A sandbox that forbids it says nothing, so a frame tries one out of the page's sight.
pub fn is_possible() -> bool {
    if sys::parent_of(&sys::window()).is_none() {
        return true;
    }
    let (host, form) = (Node::create("span"), Node::create("form"));
    Node(host.call("attachShadow", &js::record(&[("mode", &"closed".into())]))).call("appendChild", &form);
    let was_submitted = Rc::new(Cell::new(false));
    let submitted = was_submitted.clone();
    let on_submit = js::callback(move |event| {
        event.unchecked_ref::<Event>().prevent_default();
        submitted.set(true);
    });
    dom::listen(&form, "submit", &on_submit);
    Node(dom::document().get("documentElement")).call("appendChild", &host);
    form.act("requestSubmit");
    host.act("remove");
    was_submitted.get()
}
