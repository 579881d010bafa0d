//! Takes a form's calls one at a time through filling, to a submission or a wait for the person.

use std::rc::Rc;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm_dom::{self as dom, Node, js, later};

use super::calls::{Call, Calls, Stage, Target};
use super::form::Form;
use super::submission::{self, Submissions};
use crate::fault::Fault;

pub struct Runner {
    calls: &'static Calls,
    submissions: Submissions,
    /// Brings every tool up to date.
    refresh: Box<dyn Fn()>,
}

impl Runner {
    pub fn new(calls: &'static Calls, refresh: Box<dyn Fn()>) -> Self {
        Self { calls, submissions: Submissions::new(calls), refresh }
    }

    pub fn start(&'static self, target: Target, input: JsValue, signal: &AbortSignal) -> Promise {
        let (call, promise) = self.calls.add(target, input, Box::new(|form| self.fill_next_later(form.clone())));
        let aborted = Rc::downgrade(&call);
        let on_abort = js::callback(move |_| {
            aborted.upgrade().inspect(|call| call.fail(Fault::Abort, "The call was cancelled"));
        });
        dom::listen(signal, "abort", &on_abort);
        self.fill_next(call.form());
        promise
    }

    fn fill_next(&'static self, form: &Node) {
        if self.calls.find(form, &[Stage::Filling]).is_none()
            && let Some(call) = self.calls.find(form, &[Stage::Queued])
        {
            self.fill(call);
        }
    }

    fn fill_next_later(&'static self, form: Form) {
        later(move || self.fill_next(&form.0));
    }

    fn fill(&'static self, call: Rc<Call>) {
        let Target { form, autosubmit, .. } = &call.target;
        // A disabled button will do, since filling may enable it.
        if !autosubmit && form.submit_buttons().is_empty() {
            return call.fail(Fault::Operation, "The form has no submit button for the person to press");
        }
        if !autosubmit && !submission::is_possible() {
            return call.fail(Fault::Operation, "This frame's sandbox does not allow forms");
        }
        let fill = match form.plan(&call.input) {
            Ok(fill) => fill,
            Err(complaint) => return call.fail(Fault::Data, &complaint),
        };
        self.calls.interrupt(&form.0, "A newer call took the form over");
        self.submissions.listen(&form.0);
        call.begin_filling(fill.is_complete.clone());
        let filling = call.clone();
        fill.run(
            move || filling.stage.get() == Stage::Filling && !filling.was_reset(),
            move |filled| match filled {
                _ if call.stage.get() != Stage::Filling => self.fill_next(call.form()),
                Ok(()) => self.arm(&call),
                Err(why) => call.fail(if call.form().is_connected() { Fault::Data } else { Fault::Abort }, &why),
            },
        );
    }

    fn arm(&'static self, call: &Call) {
        let form = &call.target.form;
        // What the fill itself did to the form must not count against the wait.
        (self.refresh)();
        // The page may have dropped the attribute since the tool was listed.
        let autosubmit = call.target.autosubmit && form.0.has("toolautosubmit");
        if let Some(button) = form.submit_button().map(Node) {
            call.mark_button(button.clone());
            if !autosubmit {
                button.act("focus");
            }
        }
        call.activate();
        if autosubmit && call.stage.get() == Stage::Armed && !call.was_reset() {
            form.request_submit(form.submit_button().as_ref());
            if call.stage.get() == Stage::Armed {
                let unexplained = "The form could not be submitted: it was removed, or a sandbox forbids forms";
                call.fail(Fault::Operation, form.broken_constraints().as_deref().unwrap_or(unexplained));
            }
        }
        self.fill_next_later(form.clone());
    }
}
