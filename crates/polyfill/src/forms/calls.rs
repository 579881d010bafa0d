//! A call of a form's tool: from its turn, through filling and waiting, to its end.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{self as dom, Node, js, later};

use super::{Form, submission, tracker};
use crate::events::ToolEvent;
use crate::fault::Fault;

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

pub struct Call {
    pub form: Form,
    name: JsValue,
    input: JsValue,
    autosubmit: bool,
    pub stage: Cell<Stage>,
    is_filled: OnceCell<Rc<Cell<bool>>>,
    button: RefCell<Option<Node>>,
    pub progress: RefCell<submission::Progress>,
    resolve: Function,
    reject: Function,
}

thread_local!(static CALLS: RefCell<Vec<Rc<Call>>> = const { RefCell::new(Vec::new()) });

/// The oldest call of `form` at one of `stages`.
pub fn find(form: &JsValue, stages: &[Stage]) -> Option<Rc<Call>> {
    CALLS.with_borrow(|calls| {
        calls.iter().find(|call| stages.contains(&call.stage.get()) && *call.form.0 == *form).cloned()
    })
}

/// The call that a submission of `form` would complete. Some pages submit by themselves as soon as a field changes.
pub fn awaiting_submission(form: &JsValue) -> Option<Rc<Call>> {
    if let Some(call) =
        find(form, &[Stage::Filling]).filter(|call| call.is_filled.get().is_some_and(|filled| filled.get()))
    {
        call.activate();
    }
    find(form, &[Stage::Armed])
}

pub fn start(form: Form, name: JsValue, autosubmit: bool, input: JsValue, signal: &JsValue) -> Promise {
    let (promise, resolve, reject) = js::deferred();
    let (stage, button, progress) = (Cell::new(Stage::Queued), RefCell::default(), RefCell::default());
    let call = Rc::new(Call {
        form,
        name,
        input,
        autosubmit,
        stage,
        is_filled: OnceCell::new(),
        button,
        progress,
        resolve,
        reject,
    });
    CALLS.with_borrow_mut(|calls| calls.push(call.clone()));
    let aborted = Rc::downgrade(&call);
    dom::listen(
        signal,
        "abort",
        &js::callback(move |_| {
            aborted.upgrade().into_iter().for_each(|call| call.fail(Fault::Abort, "The call was cancelled"))
        }),
    );
    take_turn(&call.form);
    promise
}

/// Ends the call that is waiting for the person, if there is one.
pub fn interrupt(form: &JsValue, why: &str) {
    if let Some(call) = find(form, &[Stage::Armed]) {
        call.fail(Fault::Abort, why);
        later(move || ToolEvent::Cancel.fire(&tracker::host(), &call.name));
    }
}

fn take_turn(form: &Form) {
    if find(&form.0, &[Stage::Filling]).is_none()
        && let Some(call) = find(&form.0, &[Stage::Queued])
    {
        call.fill();
    }
}

impl Call {
    fn fill(self: Rc<Self>) {
        let form = &self.form;
        // A disabled button will do, since filling may enable it.
        if !self.autosubmit && form.submit_buttons().is_empty() {
            return self.fail(Fault::Operation, "The form has no submit button for the person to press");
        }
        if !self.autosubmit && !submission::is_possible() {
            return self.fail(Fault::Operation, "This frame's sandbox does not allow forms");
        }
        let fill = match form.plan(&self.input) {
            Ok(fill) => fill,
            Err(complaint) => return self.fail(Fault::Data, &complaint),
        };
        interrupt(&form.0, "A newer call took the form over");
        submission::listen(&form.0);
        self.stage.set(Stage::Filling);
        let _ = self.is_filled.set(fill.is_complete.clone());
        form.0.toggle(FORM_ACTIVE, true);
        let call = self.clone();
        fill.run(
            move || call.stage.get() == Stage::Filling && !submission::was_reset(&call),
            move |filled| match filled {
                _ if self.stage.get() != Stage::Filling => take_turn(&self.form),
                Ok(()) => self.arm(),
                Err(why) => self.fail(if self.form.0.is_connected() { Fault::Data } else { Fault::Abort }, &why),
            },
        );
    }

    fn arm(self: Rc<Self>) {
        let form = self.form.clone();
        // What the fill itself did to the form must not count against the wait.
        tracker::refresh();
        // The page may have dropped the attribute since the tool was listed.
        let autosubmit = self.autosubmit && form.0.has("toolautosubmit");
        if let Some(button) = form.submit_button().map(Node) {
            button.toggle(SUBMIT_ACTIVE, true);
            self.button.replace(Some(button.clone()));
            if !autosubmit {
                button.act("focus");
            }
        }
        self.activate();
        if autosubmit && self.stage.get() == Stage::Armed && !submission::was_reset(&self) {
            form.request_submit(form.submit_button().as_ref());
            if self.stage.get() == Stage::Armed {
                match form.broken_constraints() {
                    Some(report) => self.fail(Fault::Operation, &report),
                    None => self.fail(
                        Fault::Operation,
                        "The form could not be submitted: it was removed, or a sandbox forbids forms",
                    ),
                }
            }
        }
        later(move || take_turn(&form));
    }

    fn activate(&self) {
        if self.stage.get() == Stage::Filling {
            self.stage.set(Stage::Armed);
            ToolEvent::Activated.fire(&tracker::host(), &self.name);
        }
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
        CALLS.with_borrow_mut(|calls| calls.retain(|call| call.stage.get() != Stage::Ended));
        let form = self.form.clone();
        if find(&form.0, &[Stage::Filling, Stage::Armed, Stage::Submitted]).is_none() {
            form.0.toggle(FORM_ACTIVE, false);
        }
        if let Some(button) = self.button.take()
            && !CALLS.with_borrow(|calls| calls.iter().any(|call| call.button.borrow().as_ref() == Some(&button)))
        {
            button.toggle(SUBMIT_ACTIVE, false);
        }
        js::run(settle, value);
        later(move || take_turn(&form));
    }
}
