//! Presses a button or submits a form, and reports only what was seen to follow.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListenerPhase::{self, Bubble, Capture};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::Event;
use webmcp_wasm::ToolError;
use webmcp_wasm_polyfill::forms::Form;
use webmcp_wasm_polyfill::page::{self as dom, Node};

use super::departure;
use crate::page;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// The browser is sending the form.
    Submitted,
    /// The page's script took the submission or the call.
    Handled,
    Pressed,
}

pub fn cannot_act(reason: &str) -> ToolError {
    ToolError::new(["The element cannot act: ", reason, ". Nothing was submitted or pressed."].concat())
        .with_code("cannot_act")
}

pub fn ensure_same_origin(form: &Node, button: Option<&Node>) -> Result<(), ToolError> {
    let overriding = button.filter(|button| button.has("formaction"));
    let destination = overriding.map_or_else(|| form.text("action"), |button| button.text("formAction"));
    if page::is_same_origin(&destination) { Ok(()) } else { Err(cannot_act("its form goes to another origin")) }
}

pub fn press(button: &Node) -> Result<Outcome, ToolError> {
    let (is_in_link, was_clicked) = (is_in_link(button), Rc::new(Cell::new(false)));
    let seen = was_clicked.clone();
    let _listener = listen("click", Capture, button, move |event| {
        seen.set(true);
        if is_in_link {
            event.prevent_default();
        }
    });
    button.act("click");
    if was_clicked.get() { Ok(Outcome::Pressed) } else { Err(cannot_act("its button took no click")) }
}

/// What was heard while a form was being submitted.
#[derive(Default)]
struct Heard {
    click: Cell<Option<Event>>,
    submission: Cell<Option<Event>>,
    refusal: Cell<Option<ToolError>>,
    /// The page may have called `form.submit()`, and a postponed submission would then be a second one.
    was_read: Cell<bool>,
    is_postponed: Cell<bool>,
}

impl Heard {
    /// The page's listeners may redirect the form, so this runs both before them and after.
    fn on_submit(&self, form: &Node, event: &Event) {
        self.submission.set(Some(event.clone()));
        if event.default_prevented() {
            return;
        }
        let submitter = Node(event.into()).node("submitter");
        let is_last = event.event_phase() == Event::BUBBLING_PHASE;
        if let Err(refusal) = ensure_same_origin(form, submitter.as_ref()) {
            event.prevent_default();
            self.refusal.set(Some(refusal));
        } else if is_last
            && !self.was_read.get()
            && is_sent(form, event)
            && departure::postpone(form, submitter.as_ref())
        {
            event.prevent_default();
            self.is_postponed.set(true);
        }
    }
}

/// `None` if the form's own validation held it back.
pub fn submit(form: &Node, button: Option<&Node>) -> Result<Option<Outcome>, ToolError> {
    ensure_same_origin(form, button)?;
    let heard = Rc::new(Heard::default());
    let on = |name, phase, target, hear: fn(&Heard, &Node, &Event)| {
        let (heard, form) = (heard.clone(), form.clone());
        listen(name, phase, target, move |event| hear(&heard, &form, event))
    };
    let _listeners = [
        on("click", Capture, button.unwrap_or(form), |heard, _, click| heard.click.set(Some(click.clone()))),
        on("formdata", Capture, form, |heard, _, _| heard.was_read.set(true)),
        on("submit", Capture, form, Heard::on_submit),
        on("submit", Bubble, form, Heard::on_submit),
    ];
    // Themes listen for the click as often as for the submission, but a click would also reach a link.
    match button.filter(|button| !is_in_link(button)) {
        Some(button) => drop(button.act("click")),
        None => Form::new(form).request_submit(button.map(|button| &button.0)),
    }
    heard.refusal.take().map_or(Ok(()), Err)?;
    Ok(match (heard.submission.take(), heard.click.take()) {
        (Some(event), _) if heard.is_postponed.get() || is_sent(form, &event) => Some(Outcome::Submitted),
        (Some(_), _) => Some(Outcome::Handled),
        (None, Some(click)) if click.default_prevented() || Form::new(form).broken_constraints().is_none() => {
            Some(Outcome::Pressed)
        }
        (None, _) => None,
    })
}

fn is_sent(form: &Node, submission: &Event) -> bool {
    let overriding = Node(submission.into()).node("submitter").filter(|it| it.has("formmethod"));
    let method = overriding.map_or_else(|| form.get("method"), |it| it.get("formMethod"));
    !submission.default_prevented() && form.is_connected() && method != "dialog"
}

fn is_in_link(button: &Node) -> bool {
    button.closest("a[href]").is_some()
}

/// Listens on the window for events at `target`.
fn listen(
    name: &'static str,
    phase: EventListenerPhase,
    target: &Node,
    hear: impl Fn(&Event) + 'static,
) -> EventListener {
    let (target, options) = (target.clone(), EventListenerOptions { phase, passive: false });
    EventListener::new_with_options(dom::window().unchecked_ref(), name, options, move |event| {
        if Node(event.into()).get("target") == *target {
            hear(event);
        }
    })
}
