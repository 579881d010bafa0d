//! Keeps a host's list true to the engine's: for a partial API, one that came late, or one without forms.
//!
//! Hosts limit how often their list may change, so this waits until the page's has come to rest and sends only the difference.

mod call;
mod host;
mod limits;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::engine::registry::Entry;
use crate::engine::{discovery, home, tools};
use crate::{frames, sys};
use host::{HostApi, Listing, Offer};
use limits::{Limits, Use};
use webmcp_wasm_dom::{self as dom, Task, js, later};

/// How long a tool that has gone stays listed, in case a re-render brings it back. A throttled timer only makes that longer.
const GRACE_MS: u32 = 100;
/// A page whose list never rests still has it sent.
const MOST_ROUNDS: u32 = 100;

struct Mirror {
    host: HostApi,
    /// In no order. A `BTreeMap` would add 4 KB to the engine.
    listed: RefCell<Vec<Listing>>,
    limits: RefCell<Limits>,
    /// Whether the page's list has changed since the last look.
    is_stale: Cell<bool>,
    is_waiting: Cell<bool>,
    /// Results that wait for the list, so that an agent does not go on with a stale one.
    results: RefCell<Vec<Task>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Removals {
    AfterGrace,
    Now,
}

pub fn start(host: JsValue) {
    if !frames::is_allowed() || sys::is_mirrored_by_top() {
        return;
    }
    let mirror = Rc::new(Mirror {
        host: host.unchecked_into(),
        listed: RefCell::default(),
        limits: RefCell::default(),
        is_stale: Cell::new(false),
        is_waiting: Cell::new(false),
        results: RefCell::default(),
    });
    let is_parsing = dom::document().get("readyState") == "loading";
    let begin = move |_| {
        let changed = mirror.clone();
        let on_change = js::callback(move |_| changed.update(Removals::AfterGrace));
        dom::listen(&home().host.context(), "toolchange", &on_change);
        frames::on_departure(on_change);
        mirror.update(Removals::Now);
    };
    if is_parsing {
        dom::listen(&dom::document(), "DOMContentLoaded", &js::callback(begin));
    } else {
        begin(JsValue::UNDEFINED);
    }
}

/// Sorted by name. Of namesakes, this document's tool comes first, then the frames' in tree order.
fn wanted() -> Vec<Rc<Entry>> {
    let mut entries = tools::all();
    if sys::parent_of(&dom::window()).is_null() {
        frames::merge_tools_into(&mut entries, &[]);
    }
    entries.dedup_by(|later, earlier| later.name == earlier.name);
    entries
}

impl Mirror {
    fn update(self: &Rc<Self>, removals: Removals) {
        self.is_stale.set(true);
        if !self.is_waiting.replace(true) {
            self.clone().wait_for_rest(removals, MOST_ROUNDS);
        }
    }

    fn wait_for_rest(self: Rc<Self>, removals: Removals, rounds: u32) {
        self.is_stale.set(false);
        once_page_is_known(Box::new(move || {
            if self.is_stale.get() && rounds > 0 {
                return self.wait_for_rest(removals, rounds - 1);
            }
            self.is_waiting.set(false);
            let results = self.results.take();
            self.send(if results.is_empty() { removals } else { Removals::Now });
            results.into_iter().for_each(|give| give());
        }));
    }

    fn send(self: &Rc<Self>, removals: Removals) {
        let offers: Vec<_> = wanted().iter().map(|entry| Offer::of(entry)).collect();
        let mut is_listed = vec![false; offers.len()];
        // The host's code may call back in, so the list is out of its cell meanwhile.
        let (mut listed, outdated): (Vec<_>, Vec<_>) = self.listed.take().into_iter().partition(|listing| {
            let index = offers.binary_search_by(|offer| offer.name.cmp(&listing.offer.name)).ok();
            index.filter(|&index| offers[index] == listing.offer).inspect(|&index| is_listed[index] = true).is_some()
        });
        let has_additions = listed.len() < offers.len();
        if !has_additions && !outdated.is_empty() && removals == Removals::AfterGrace {
            listed.extend(outdated);
            let mirror = self.clone();
            dom::set_timeout(&js::callback(move |_| mirror.update(Removals::Now)), GRACE_MS);
        } else if has_additions || !outdated.is_empty() {
            let bytes = offers.iter().map(Offer::bytes).sum();
            let near = self.limits.borrow_mut().note_change(offers.len(), bytes);
            near.iter().for_each(Use::warn);
            outdated.into_iter().for_each(|listing| listing.remove(&self.host));
            for (offer, _) in offers.into_iter().zip(is_listed).filter(|(_, is_listed)| !is_listed) {
                let execute = self.execute(offer.name.clone());
                listed.push(offer.register(&self.host, execute));
            }
        }
        self.listed.replace(listed);
    }

    /// Goes by name, so that the host's entry outlives a tool that is registered again as it was.
    fn execute(self: &Rc<Self>, name: String) -> js_sys::Function {
        let mirror = self.clone();
        js::function(move |input, options| {
            let mirror = mirror.clone();
            let entry = wanted().into_iter().find(|entry| entry.name == name);
            call::start(entry, &input, &options, move |give| mirror.after_sending(give)).into()
        })
    }

    fn after_sending(&self, task: Task) {
        if self.is_waiting.get() { self.results.borrow_mut().push(task) } else { task() }
    }
}

/// Runs `task` once registrations on their way, frames and forms are all in, and their `toolchange` has fired.
fn once_page_is_known(task: Task) {
    let task = Cell::new(Some(task));
    let released = js::callback(move |_| {
        let Some(task) = task.take() else { return };
        frames::JOINED.then(Box::new(|| {
            discovery::catch_up();
            discovery::FORMS_KNOWN.then(Box::new(|| {
                discovery::refresh_forms();
                later(|| later(task));
            }));
        }));
    });
    js::then(&sys::released(), &released, &released);
}
