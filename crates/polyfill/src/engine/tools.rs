//! This document's tools, as they come and go.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::Task;
use webmcp_wasm_dom::table::next_id;

use super::home::Home;
use super::registry::{Entry, Registry, Source};
use crate::sys::{self, Definition, Register};

/// Tells everyone that a tool is now present or not, fires `toolchange`, and then runs the task.
type Announce = Box<dyn Fn(&Entry, bool, Task)>;

pub struct Tools {
    home: &'static Home,
    registry: RefCell<Registry>,
    announce: OnceCell<Announce>,
}

impl Tools {
    pub fn new(home: &'static Home) -> Self {
        Self { home, registry: RefCell::default(), announce: OnceCell::new() }
    }

    pub fn announce_with(&self, announce: Announce) {
        self.announce.get_or_init(|| announce);
    }

    pub fn all(&self) -> Vec<Rc<Entry>> {
        self.registry.borrow().0.clone()
    }

    pub fn named(&self, name: &str) -> Option<Rc<Entry>> {
        self.registry.borrow().get(name)
    }

    /// Takes over a tool that the shell has admitted and announced.
    pub fn adopt(&self, request: Register) {
        self.put(request.definition(), next_id(), Vec::new(), Source::Script(request));
    }

    /// Takes a request that has been admitted.
    pub fn register(&self, request: &Register, exposed_to: Vec<String>) {
        let entry = self.put(request.definition(), next_id(), exposed_to, Source::Script(request.clone()));
        let request = request.clone();
        self.announce(&entry, true, Box::new(move || request.resolve(&JsValue::UNDEFINED)));
    }

    /// Removes the script tool of that name. A signal ends only its own registration, `aborted`.
    pub fn unregister(&self, name: &str, aborted: Option<&Register>) {
        let Some(entry) = self.named(name) else { return };
        if matches!(&entry.source, Source::Script(holder) if aborted.is_none_or(|aborted| aborted == holder)) {
            self.remove(&entry);
            if let Some(request) = aborted {
                request.reject(&request.signal().map(|signal| signal.reason()).unwrap_or_default());
            }
        }
    }

    /// Lists a form's tool if its name is free, or as a new schema for the registration of `previous`.
    pub fn declare(&self, definition: Definition, previous: &JsValue) -> bool {
        let name = definition.name_text();
        let id = match self.named(&name) {
            None if sys::is_valid_name(&name) => next_id(),
            Some(holder) if *holder.definition == *previous => holder.id,
            _ => return false,
        };
        self.announce(&self.put(definition, id, Vec::new(), Source::Form), true, Box::new(|| ()));
        true
    }

    pub fn withdraw(&self, definition: &Definition) {
        if let Some(entry) = self.named(&definition.name_text()).filter(|entry| entry.definition == *definition) {
            self.remove(&entry);
        }
    }

    fn put(&self, definition: Definition, id: u32, exposed_to: Vec<String>, source: Source) -> Rc<Entry> {
        let (name, owner) = (definition.name_text(), self.home.owner.clone());
        let entry = Rc::new(Entry { name, definition, id, owner, exposed_to, source });
        self.registry.borrow_mut().put(entry.clone());
        entry
    }

    fn remove(&self, entry: &Entry) {
        self.registry.borrow_mut().remove(&entry.name);
        self.announce(entry, false, Box::new(|| ()));
    }

    fn announce(&self, entry: &Entry, is_present: bool, done: Task) {
        if let Some(announce) = self.announce.get() {
            announce(entry, is_present, done);
        }
    }
}
