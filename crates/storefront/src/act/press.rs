//! Presses a button on the open page, and holds back the submission that follows, so that it is checked and sent once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListenerPhase::{self, Bubble, Capture};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, SubmitEvent};
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{self as dom, Node, now};
use webmcp_wasm_polyfill::forms::Form;

use super::fill::POLL_MS;
use super::order::Order;
use super::submission::Submission;
use crate::errors::cannot_act;
use crate::page::Page;
use crate::page::control::{self, submitted_form};
use crate::sys;
use crate::wait::sleep;

/// A theme that takes the click may check something first, and then submit after all.
const AFTERTHOUGHT_MS: f64 = 200.0;

pub enum Outcome {
    /// The page let the form go, and it is ours to send.
    Held(Submission),
    /// The browser is sending the form: the page kept its event from us.
    Escaped,
    /// The page's script took the submission or the call.
    Handled,
    Pressed,
}

pub fn press(button: &Node) -> Result<Outcome, ToolError> {
    let (is_in_link, was_clicked) = (is_in_link(button), Rc::new(Cell::new(false)));
    let seen = was_clicked.clone();
    let _listener = listen(&dom::window(), "click", Capture, button, move |event| {
        seen.set(true);
        if is_in_link {
            event.prevent_default();
        }
    });
    // What counts is whether the event was heard, even if a custom element's `click` threw after it.
    let _ = control::click(button);
    if was_clicked.get() { Ok(Outcome::Pressed) } else { Err(cannot_act("its button took no click")) }
}

/// What was heard while a form was being submitted.
struct Hearing {
    order: Order,
    is_pressing: Cell<bool>,
    submit_event: RefCell<Option<Event>>,
    /// The first one is final.
    verdict: RefCell<Option<Result<Submission, ToolError>>>,
    last_listeners: RefCell<Vec<EventListener>>,
}

impl Hearing {
    fn take(&self, submitter: Option<&Node>) -> Result<Submission, ToolError> {
        let submission = Submission::of(&Page::current(), &self.order.fields.form, submitter)?;
        self.order.check(&submission.data)?;
        Ok(submission)
    }

    fn conclude(&self, verdict: Result<Submission, ToolError>) {
        self.verdict.borrow_mut().get_or_insert(verdict);
    }

    /// Before the page's listeners, which may send the form by themselves.
    fn on_submit(self: &Rc<Self>, event: &Event) {
        // A click handler's `requestSubmit()` and the click itself are two submissions.
        let is_repeat =
            self.verdict.borrow().is_some() || (self.is_pressing.get() && self.submit_event.borrow().is_some());
        let refusal = if is_repeat { None } else { self.take(submitter_of(event).as_ref()).err() };
        if is_repeat || refusal.is_some() {
            event.prevent_default();
            event.stop_immediate_propagation();
            return refusal.into_iter().for_each(|refusal| self.conclude(Err(refusal)));
        }
        self.submit_event.replace(Some(event.clone()));
        // A listener added now runs after the page's own, wherever those stop the event.
        let listen_last = |stop: JsValue| {
            let hearing = Rc::downgrade(self);
            listen(&stop, "submit", Bubble, &self.order.fields.form, move |event| {
                hearing.upgrade().inspect(|hearing| hearing.after_listeners(event));
            })
        };
        self.last_listeners.replace(event.composed_path().iter().map(listen_last).collect());
    }

    fn after_listeners(&self, event: &Event) {
        let is_last = event.cancel_bubble() || event.current_target().is_some_and(|it| **it == dom::window());
        if !is_last || event.default_prevented() || !self.order.fields.form.is_connected() {
            return;
        }
        let verdict = self.take(submitter_of(event).as_ref());
        if !verdict.as_ref().is_ok_and(Submission::goes_nowhere) {
            event.prevent_default();
            self.conclude(verdict);
        }
    }
}

/// `None` if the browser held the form back.
pub async fn submit(order: Order, button: Option<&Node>) -> Result<Option<Outcome>, ToolError> {
    let form = order.fields.form.clone();
    let (is_pressing, submit_event, verdict, last_listeners) = Default::default();
    let hearing = Rc::new(Hearing { order, is_pressing, submit_event, verdict, last_listeners });
    let (for_event, for_method) = (hearing.clone(), hearing.clone());
    let _listener = listen(&dom::window(), "submit", Capture, &form, move |event| for_event.on_submit(event));
    let on_method = Closure::new(move || for_method.conclude(for_method.take(None)));
    let catching = sys::catch_submit(&form, &on_method);

    hearing.is_pressing.set(true);
    // Themes listen for the click as often as for the submission, but a click would also reach a link.
    let pressed = match button.filter(|it| !is_in_link(it) || submitted_form(it).is_none()) {
        Some(button) => press(button).map(Some),
        None => {
            Form::new(&form).request_submit(button.map(|button| &button.0));
            Ok(None)
        }
    };
    hearing.is_pressing.set(false);
    let is_sent = |event: &Event| {
        !event.default_prevented() && hearing.take(submitter_of(event).as_ref()).is_ok_and(|it| !it.goes_nowhere())
    };
    let has_escaped = || form.is_connected() && hearing.submit_event.borrow().clone().as_ref().is_some_and(is_sent);
    let deadline = now() + AFTERTHOUGHT_MS;
    while hearing.verdict.borrow().is_none() && !has_escaped() && now() < deadline {
        sleep(POLL_MS).await;
    }
    catching.end();

    match hearing.verdict.take() {
        Some(verdict) => verdict.map(|submission| Some(Outcome::Held(submission))),
        None if has_escaped() => Ok(Some(Outcome::Escaped)),
        None if hearing.submit_event.borrow().is_some() => Ok(Some(Outcome::Handled)),
        None => pressed,
    }
}

fn submitter_of(event: &Event) -> Option<Node> {
    event.unchecked_ref::<SubmitEvent>().submitter().map(|button| Node(button.into()))
}

fn is_in_link(button: &Node) -> bool {
    button.closest("a[href]").is_some()
}

/// Listens at `stop` for events whose target is `target`.
fn listen(
    stop: &JsValue,
    name: &'static str,
    phase: EventListenerPhase,
    target: &Node,
    hear: impl Fn(&Event) + 'static,
) -> EventListener {
    let (target, options) = (target.clone(), EventListenerOptions { phase, passive: false });
    EventListener::new_with_options(stop.unchecked_ref::<EventTarget>(), name, options, move |event| {
        if event.target().is_some_and(|own| **own == *target) {
            hear(event);
        }
    })
}
