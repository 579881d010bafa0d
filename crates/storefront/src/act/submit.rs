//! Presses a button or submits a form, and reports only what was seen to follow.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::JsCast;
use web_sys::Event;
use webmcp_wasm::ToolError;
use webmcp_wasm_polyfill::forms::Form;
use webmcp_wasm_polyfill::page::{self as dom, Node};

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
    let _listener = listen("click", EventListenerPhase::Capture, button, move |event| {
        seen.set(true);
        if is_in_link {
            event.prevent_default();
        }
    });
    button.act("click");
    if was_clicked.get() { Ok(Outcome::Pressed) } else { Err(cannot_act("its button took no click")) }
}

/// `None` if the form's own validation, or the browser, held it back.
pub fn submit(form: &Node, button: Option<&Node>) -> Result<Option<Outcome>, ToolError> {
    ensure_same_origin(form, button)?;
    let (submission, click, refusal) =
        (Rc::new(RefCell::new(None)), Rc::new(RefCell::new(None)), Rc::new(RefCell::new(None)));
    // The page's listeners may redirect the form, so it is checked both before them and after.
    let _guards = [EventListenerPhase::Capture, EventListenerPhase::Bubble].map(|phase| {
        let (submission, refusal, watched) = (submission.clone(), refusal.clone(), form.clone());
        listen("submit", phase, form, move |event| {
            submission.replace(Some(event.clone()));
            let submitter = Node(event.into()).node("submitter");
            if let (false, Err(error)) = (event.default_prevented(), ensure_same_origin(&watched, submitter.as_ref())) {
                event.prevent_default();
                refusal.replace(Some(error));
            }
        })
    });
    // Themes listen for the click as often as for the submission, but a click would also reach a link.
    match button.filter(|button| !is_in_link(button)) {
        Some(button) => {
            let click = click.clone();
            let _listener =
                listen("click", EventListenerPhase::Capture, button, move |it| drop(click.replace(Some(it.clone()))));
            button.act("click");
        }
        None => Form::new(form).request_submit(button.map(|button| &button.0)),
    }
    refusal.take().map_or(Ok(()), Err)?;
    Ok(match (submission.take(), click.take()) {
        (Some(event), _) if event.default_prevented() || !form.is_connected() => Some(Outcome::Handled),
        (Some(_), _) if form.get("method") == "dialog" => Some(Outcome::Handled),
        (Some(_), _) => Some(Outcome::Submitted),
        (None, Some(click)) if click.default_prevented() || Form::new(form).broken_constraints().is_none() => {
            Some(Outcome::Pressed)
        }
        (None, _) => None,
    })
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
