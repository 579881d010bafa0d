//! Writes planned changes to a form, with the events that a person's edits would fire.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Object, Set};
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventInit};
use webmcp_wasm_dom::{Node, js, later};

use super::plan::{self, Change, Step, complaint};
use super::sys::Control;

/// Input that a form has accepted and that has not been written yet.
#[must_use]
pub struct Fill {
    form: Node,
    /// Last first.
    steps: Vec<Step>,
    /// Set as the last control is written.
    pub(super) is_complete: Rc<Cell<bool>>,
}

type Done = Box<dyn FnOnce(Result<(), String>)>;

impl Fill {
    pub(super) fn new(form: Node, mut steps: Vec<Step>) -> Self {
        steps.reverse();
        Self { form, steps, is_complete: Rc::default() }
    }

    /// Writes one control per task, so that the page can render in between, then calls `done`.
    /// It stops with an error if `is_wanted` says no, the form is removed, or the page undoes a change.
    pub fn run(self, is_wanted: impl Fn() -> bool + 'static, done: impl FnOnce(Result<(), String>) + 'static) {
        self.advance(Box::new(is_wanted), Box::new(done));
    }

    fn advance(mut self, is_wanted: Box<dyn Fn() -> bool>, done: Done) {
        if !is_wanted() {
            return done(Err("The call was cancelled".into()));
        }
        if !self.form.is_connected() {
            return done(Err("The form was removed while it was being filled".into()));
        }
        let step = match self.next_step() {
            Ok(Some(step)) => step,
            ended => return done(ended.map(drop)),
        };
        self.is_complete.set(self.steps.is_empty());
        write(&step.control, &step.change);
        later(move || match step.change {
            // Submitting the old state would be worse than failing.
            Change::Checked(wanted) if step.control.is_connected() && step.control.checked() != wanted => {
                done(Err(complaint(&step.name, "was not accepted by the page")));
            }
            _ => self.advance(is_wanted, done),
        });
    }

    /// An earlier change may have made the page replace this control or its options, as a country does to a region.
    fn next_step(&mut self) -> Result<Option<Step>, String> {
        let Some(step) = self.steps.pop() else { return Ok(None) };
        if step.control.is_connected() && !matches!(step.change, Change::Selected(_)) {
            return Ok(Some(step));
        }
        while self.steps.last().is_some_and(|next| next.name == step.name) {
            self.steps.pop();
        }
        let input: Object = Object::create(JsValue::NULL.unchecked_ref());
        js::set_field(&input, &step.name, &step.input);
        self.steps.extend(plan::steps(&self.form, &input)?.into_iter().rev());
        Ok(self.steps.pop())
    }
}

fn write(control: &Control, change: &Change) {
    let has_changed = match change {
        Change::Value(value) => set_value(&control.native(), value) && control.type_() != "hidden",
        Change::Selected(options) => select(control, options),
        // React learns of a checkbox or radio only through a click, which fires the events too.
        Change::Checked(wanted) => {
            if control.checked() != *wanted {
                control.native().act("click");
            }
            false
        }
    };
    if has_changed {
        fire(control, "input", true);
        fire(control, "change", false);
    }
}

fn fire(control: &Control, event: &str, is_composed: bool) {
    let options = EventInit::new();
    options.set_bubbles(true);
    options.set_composed(is_composed);
    // Neither step can fail with a new event.
    let _ = Event::new_with_event_init_dict(event, &options).and_then(|event| control.dispatch_event(&event));
}

fn set_value(control: &Node, value: &JsValue) -> bool {
    let before = control.get("value");
    control.set("value", value);
    // WebKit finds a cleared date invalid until it is cleared again.
    if value.is_falsy() {
        control.set("value", value);
    }
    control.get("value") != before
}

fn select(control: &Control, wanted: &Set) -> bool {
    let mut options = control.options();
    options.retain(|option| option.selected() != wanted.has(option));
    for option in &options {
        if wanted.has(option) || control.multiple() {
            option.set_selected(wanted.has(option));
        }
    }
    !options.is_empty()
}
