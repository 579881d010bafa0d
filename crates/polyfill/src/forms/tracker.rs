//! Keeps the engine's list true to the page's tool forms.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Map};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{self as dom, Node, js, later};

use super::calls::Calls;
use super::form::Form;
use super::labels::Labels;
use super::runner::Runner;
use super::tool::{self, Tool};
use super::watch::{Effect, Watch};
use crate::page::lasting;
use crate::sys::EnginePart;

struct Tracked {
    form: Form,
    /// The tool that the form asks for, if it asks for one.
    tool: RefCell<Option<Rc<Tool>>>,
    /// Another tool may hold its name.
    is_listed: Cell<bool>,
    is_stale: Cell<bool>,
    /// It has controls or labels outside itself, which can leave without a trace of whose they were.
    reaches_outside: Cell<bool>,
}

struct Tracker {
    engine: EnginePart,
    calls: &'static Calls,
    runner: OnceCell<Runner>,
    watch: OnceCell<Watch>,
    /// In the order found, which decides who gets a contested name.
    forms: RefCell<Vec<Rc<Tracked>>>,
    index_by_form: Map,
    has_forms_in_shadow: Cell<bool>,
    is_scheduled: Cell<bool>,
}

/// Takes a `sys::EnginePart`, starts the forms, and returns a `sys::FormsPart`.
pub fn start(engine: JsValue) -> JsValue {
    let engine: EnginePart = engine.unchecked_into();
    let calls = lasting(Calls::new(engine.host()));
    let (runner, watch, forms, index_by_form, has_forms_in_shadow, is_scheduled) = Default::default();
    let tracker =
        lasting(Tracker { engine, calls, runner, watch, forms, index_by_form, has_forms_in_shadow, is_scheduled });

    // A name may have come free.
    dom::listen(&tracker.engine.host().context(), "toolchange", &js::callback(|_| tracker.schedule()));
    // The page may have changed since the engine last looked.
    let found = Node::list(tracker.engine.found().into()).into_iter().chain(tracker.watch().begin());
    found.for_each(|form| tracker.track(form));
    js::record(&[
        ("watch", &js::callback(|root| tracker.watch().add_root(&Node(root)))),
        ("dropRemoved", &js::callback(|_| tracker.catch_up())),
        ("refresh", &js::callback(|_| tracker.refresh())),
    ])
}

fn is_in_page(form: &Node) -> bool {
    form.is_connected() && form.get("ownerDocument") == *dom::document()
}

impl Tracker {
    fn watch(&'static self) -> &'static Watch {
        self.watch.get_or_init(|| Watch::new(|records| self.take_in(records)))
    }

    fn runner(&'static self) -> &'static Runner {
        self.runner.get_or_init(|| Runner::new(self.calls, Box::new(|| self.refresh())))
    }

    fn all(&self) -> Vec<Rc<Tracked>> {
        self.forms.borrow().clone()
    }

    fn tracked(&self, form: &Node) -> Option<Rc<Tracked>> {
        self.forms.borrow().get(self.index_by_form.get(form).as_f64()? as usize).cloned()
    }

    fn append(&self, entry: Rc<Tracked>) {
        let mut forms = self.forms.borrow_mut();
        self.index_by_form.set(&entry.form.0, &(forms.len() as u32).into());
        forms.push(entry);
    }

    fn track(&'static self, form: Node) {
        // An SVG element can be called "form" too.
        if !is_in_page(&form) || !form.is("elements") {
            return;
        }
        let entry = self.tracked(&form).unwrap_or_else(|| {
            let (tool, is_listed, is_stale, reaches_outside) = Default::default();
            let entry = Rc::new(Tracked { form: Form::new(&form), tool, is_listed, is_stale, reaches_outside });
            self.append(entry.clone());
            entry
        });
        self.watch().follow(&form);
        if form.root().is("host") {
            self.has_forms_in_shadow.set(true);
        }
        entry.is_stale.set(true);
        self.schedule();
    }

    fn schedule(&'static self) {
        if !self.is_scheduled.replace(true) {
            later(|| {
                self.is_scheduled.set(false);
                self.refresh();
            });
        }
    }

    fn catch_up(&'static self) {
        self.take_in(self.watch().take_records());
    }

    /// Removals count at once; the rest waits for `refresh`.
    fn take_in(&'static self, records: Array) {
        let (mut has_changes, mut may_have_lost_one) = (false, false);
        self.watch().effects(records, &mut |effect| match effect {
            Effect::Found(form) => self.track(form),
            Effect::Changed(form) => {
                has_changes = true;
                self.tracked(&form).inspect(|entry| entry.is_stale.set(true));
            }
            Effect::Displaced(form) => {
                may_have_lost_one = true;
                self.calls.interrupt(&form, "The form was removed or moved");
            }
            Effect::Removal => may_have_lost_one |= self.has_forms_in_shadow.get(),
        });
        if may_have_lost_one {
            self.drop_removed();
        }
        if has_changes {
            for entry in self.all().iter().filter(|entry| entry.reaches_outside.get()) {
                entry.is_stale.set(true);
            }
            self.schedule();
        }
    }

    fn drop_removed(&self) {
        if self.all().iter().all(|entry| is_in_page(&entry.form.0)) {
            return;
        }
        self.index_by_form.clear();
        for entry in self.forms.take() {
            if is_in_page(&entry.form.0) {
                self.append(entry);
            } else {
                self.withdraw(&entry, "The form was removed");
            }
        }
    }

    /// Brings every tool up to date.
    fn refresh(&'static self) {
        self.catch_up();
        let (forms, labels) = (self.all(), Labels::new());
        for entry in forms.iter().filter(|entry| entry.is_stale.replace(false)) {
            self.update(entry, &labels);
        }
        // Only now, so that a name given up above can be taken over.
        for entry in forms.iter().filter(|entry| !entry.is_listed.get()) {
            let tool = entry.tool.borrow().clone();
            entry.is_listed.set(tool.is_some_and(|tool| self.engine.declare(&tool.definition, None)));
        }
    }

    fn withdraw(&self, entry: &Tracked, why: &str) {
        if let Some(tool) = entry.tool.take()
            && entry.is_listed.replace(false)
        {
            self.engine.withdraw(&tool.definition);
            self.calls.interrupt(&entry.form.0, why);
        }
    }

    fn update(&'static self, entry: &Tracked, labels: &Labels) {
        let (old, new) = (entry.tool.borrow().clone(), Tool::of(&entry.form, labels, self.runner()));
        if new.is_some() {
            entry.reaches_outside.set(tool::reaches_outside(&entry.form, labels));
        }
        match (old, &new) {
            (Some(old), Some(new)) if old.attributes == new.attributes => {
                if old.definition.input_schema() == new.definition.input_schema() {
                    return;
                }
                if entry.is_listed.get() {
                    self.engine.declare(&new.definition, Some(&old.definition));
                }
            }
            _ => self.withdraw(entry, "The form's tool attributes changed"),
        }
        entry.tool.replace(new.map(Rc::new));
    }
}
