//! Watches for a first tool form, and then loads the forms part, which does the watching from there on.

use std::cell::{Cell, OnceCell};

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{MutationObserver, console};
use webmcp_wasm_dom::{self as dom, Changed, Mutation, Node, js};

use super::home::Home;
use super::tools::Tools;
use crate::gate::Gate;

use crate::search::{Arrivals, TOOL_FORM, TOOL_NAME, shadow_roots_in};
use crate::sys::{self, FormsModule, FormsPart};

pub struct Discovery {
    home: &'static Home,
    tools: &'static Tools,
    /// Closed while the forms part loads.
    pub forms_known: Gate,
    observer: OnceCell<MutationObserver>,
    /// The forms that wait for the part.
    found: Array,
    is_loading: Cell<bool>,
    part: OnceCell<FormsPart>,
}

impl Discovery {
    pub fn new(home: &'static Home, tools: &'static Tools) -> Self {
        let (forms_known, observer, found, is_loading, part) = Default::default();
        Self { home, tools, forms_known, observer, found, is_loading, part }
    }

    pub fn has_started(&self) -> bool {
        self.observer.get().is_some()
    }

    pub fn start(&'static self) {
        if self.has_started() {
            return;
        }
        self.observer.get_or_init(|| dom::observer(|records| self.take_in(records.unchecked_into())));
        // Attaching a root makes no mutation record.
        let attached = js::callback(|host| {
            if let Some(root) = Node(host).node("shadowRoot") {
                self.watch(&root);
            }
        });
        sys::after_method("Element", "attachShadow", &attached);
        self.watch(&dom::document());
        self.search(&dom::document());
        self.load_if_needed();
    }

    /// Takes in what the observer has not reported yet, and tries a failed load again.
    pub fn catch_up(&'static self) {
        self.start();
        if let (Some(observer), None) = (self.observer.get(), self.part.get()) {
            self.take_in(observer.take_records());
        }
    }

    pub fn drop_removed_forms(&self) {
        self.part.get().inspect(|part| part.drop_removed());
    }

    pub fn refresh_forms(&self) {
        self.part.get().inspect(|part| part.refresh());
    }

    fn watch(&self, root: &Node) {
        if let Some(part) = self.part.get() {
            part.watch(root);
        } else if let Some(observer) = self.observer.get() {
            dom::observe(observer, root, TOOL_NAME, false);
        }
    }

    fn search(&self, node: &Node) {
        let mut forms = node.select_with_self(TOOL_FORM);
        for root in shadow_roots_in(node) {
            self.watch(&root);
            forms.append(&mut root.select(TOOL_FORM));
        }
        for form in forms {
            self.found.push(&form);
        }
    }

    fn take_in(&'static self, records: Array) {
        let arrivals = Arrivals::new(records.length());
        for mutation in Mutation::all(records.into()) {
            let target = mutation.target();
            if mutation.changed() == Changed::Attribute {
                self.search(&target);
            }
            mutation.added().filter(|node| arrivals.is_new(&target, node)).for_each(|node| self.search(&node));
        }
        self.load_if_needed();
    }

    fn load_if_needed(&'static self) {
        if self.found.length() == 0 || self.is_loading.replace(true) {
            return;
        }
        self.forms_known.hold();
        let loaded = js::callback(|module| {
            self.hand_over(&module.unchecked_into());
            self.forms_known.release();
        });
        // Script tools keep working without the forms.
        let failed = js::callback(|error| {
            console::error_1(&error);
            self.forms_known.release();
            self.is_loading.set(false);
        });
        js::then(&self.home.host.load("forms"), &loaded, &failed);
    }

    fn hand_over(&'static self, module: &FormsModule) {
        self.observer.get().inspect(|observer| observer.disconnect());
        let tools = self.tools;
        let declare = js::function(|definition, previous| tools.declare(definition.unchecked_into(), &previous).into());
        let withdraw = js::callback(|definition| tools.withdraw(definition.unchecked_ref()));
        let engine = js::record(&[
            ("host", &self.home.host),
            ("found", &self.found),
            ("declare", &declare),
            ("withdraw", &withdraw),
        ]);
        self.part.get_or_init(|| module.start(&engine)).refresh();
        self.found.set_length(0);
    }
}
