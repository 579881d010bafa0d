//! The calls of forms' tools that are under way, and how one ends.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::Event;
use webmcp_wasm_dom::{Node, js, later};

use super::form::Form;
use crate::events::ToolEvent;
use crate::fault::Fault;
use crate::sys::Host;

/// What a stylesheet can use in place of `:tool-form-active` and `:tool-submit-active`.
const FORM_ACTIVE: &str = "data-tool-form-active";
const SUBMIT_ACTIVE: &str = "data-tool-submit-active";

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Behind another call that is filling the same form.
    Queued,
    Filling,
    /// The form's next submission is this call's.
    Armed,
    /// Nothing that happens to the form now can end the call: it has had its effect.
    Submitted,
    Ended,
}

/// A form's tool, as it was listed.
#[derive(Clone)]
pub struct Target {
    pub form: Form,
    pub name: JsValue,
    pub autosubmit: bool,
}

pub struct Call {
    calls: &'static Calls,
    pub target: Target,
    pub input: JsValue,
    pub stage: Cell<Stage>,
    is_filled: OnceCell<Rc<Cell<bool>>>,
    button: RefCell<Option<Node>>,
    /// A reset event that the form has had during the call.
    pub reset: RefCell<Option<Event>>,
    resolve: Function,
    reject: Function,
    on_end: Box<dyn Fn(&Form)>,
}

pub struct Calls {
    host: Host,
    /// Oldest first.
    open: RefCell<Vec<Rc<Call>>>,
}

impl Calls {
    pub fn new(host: Host) -> Self {
        Self { host, open: RefCell::default() }
    }

    /// Queues a call, and gives the promise of its result.
    pub fn add(&'static self, target: Target, input: JsValue, on_end: Box<dyn Fn(&Form)>) -> (Rc<Call>, Promise) {
        let (promise, resolve, reject) = js::deferred();
        let (stage, (is_filled, button, reset)) = (Cell::new(Stage::Queued), Default::default());
        let call =
            Rc::new(Call { calls: self, target, input, stage, is_filled, button, reset, resolve, reject, on_end });
        self.open.borrow_mut().push(call.clone());
        (call, promise)
    }

    /// The oldest call of `form` at one of `stages`.
    pub fn find(&self, form: &JsValue, stages: &[Stage]) -> Option<Rc<Call>> {
        self.open.borrow().iter().find(|call| stages.contains(&call.stage.get()) && **call.form() == *form).cloned()
    }

    /// The call that a submission of `form` would complete. Some pages submit by themselves as soon as a field changes.
    pub fn awaiting_submission(&self, form: &JsValue) -> Option<Rc<Call>> {
        if let Some(call) = self.find(form, &[Stage::Filling])
            && call.is_filled.get().is_some_and(|filled| filled.get())
        {
            call.activate();
        }
        self.find(form, &[Stage::Armed])
    }

    /// Ends the call that is waiting for the person, if there is one.
    pub fn interrupt(&'static self, form: &JsValue, why: &str) {
        if let Some(call) = self.find(form, &[Stage::Armed]) {
            call.fail(Fault::Abort, why);
            later(move || ToolEvent::Cancel.fire(&self.host, &call.target.name));
        }
    }
}

impl Call {
    pub fn form(&self) -> &Node {
        &self.target.form.0
    }

    /// `is_filled` turns true as the last control is written.
    pub fn begin_filling(&self, is_filled: Rc<Cell<bool>>) {
        self.stage.set(Stage::Filling);
        self.is_filled.get_or_init(|| is_filled);
        self.form().toggle(FORM_ACTIVE, true);
    }

    pub fn mark_button(&self, button: Node) {
        button.toggle(SUBMIT_ACTIVE, true);
        self.button.replace(Some(button));
    }

    pub fn activate(&self) {
        if self.stage.get() == Stage::Filling {
            self.stage.set(Stage::Armed);
            ToolEvent::Activated.fire(&self.calls.host, &self.target.name);
        }
    }

    /// Ends the call if its form was reset before it was submitted. A listener may yet prevent a reset that is under way.
    pub fn was_reset(&self) -> bool {
        let reset = self.reset.borrow().clone();
        let was_reset = self.stage.get() != Stage::Submitted
            && reset.is_some_and(|reset| reset.event_phase() == Event::NONE && !reset.default_prevented());
        if was_reset {
            self.fail(Fault::Abort, "The form was reset");
        }
        was_reset
    }

    pub fn fail(&self, fault: Fault, why: &str) {
        self.end(&self.reject, &fault.error(why));
    }

    pub fn succeed(&self, result: &JsValue) {
        self.end(&self.resolve, result);
    }

    fn end(&self, settle: &Function, value: &JsValue) {
        if self.stage.replace(Stage::Ended) == Stage::Ended {
            return;
        }
        let calls = self.calls;
        calls.open.borrow_mut().retain(|call| call.stage.get() != Stage::Ended);
        if calls.find(self.form(), &[Stage::Filling, Stage::Armed, Stage::Submitted]).is_none() {
            self.form().toggle(FORM_ACTIVE, false);
        }
        if let Some(button) = self.button.take()
            && !calls.open.borrow().iter().any(|call| call.button.borrow().as_ref() == Some(&button))
        {
            button.toggle(SUBMIT_ACTIVE, false);
        }
        js::run(settle, value);
        (self.on_end)(&self.target.form);
    }
}
