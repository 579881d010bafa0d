//! Keeps a host's list true to the engine's: for a partial API, one that came late, or one without forms.
//!
//! Hosts limit how often their list may change, so this waits until the page's has come to rest and sends only the difference.

mod call;
mod host;
mod limits;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use webmcp_wasm_dom::{self as dom, Task, js, later};

use crate::engine::registry::Entry;
use crate::frames::Frames;
use crate::page::{self, lasting};
use crate::sys::{self, HostApi};
use host::{Listing, Offer};
use limits::{Limits, Use};

/// How long a tool that has gone stays listed, in case a re-render brings it back. A throttled timer only makes that longer.
const GRACE_MS: u32 = 100;
/// A page whose list never rests still has it sent.
const MOST_ROUNDS: u32 = 100;

struct Mirror {
    frames: &'static Frames,
    host: HostApi,
    /// In no order.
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

pub fn start(frames: &'static Frames, host: HostApi) {
    if !frames.is_allowed() || sys::is_mirrored_by_top() {
        return;
    }
    let mirror = lasting(Mirror {
        frames,
        host,
        listed: RefCell::default(),
        limits: RefCell::default(),
        is_stale: Cell::new(false),
        is_waiting: Cell::new(false),
        results: RefCell::default(),
    });
    page::once_parsed(move || {
        let on_change = move || mirror.update(Removals::AfterGrace);
        dom::listen(&frames.engine.home.context, "toolchange", &js::callback(move |_| on_change()));
        frames.peers.on_departure(Rc::new(on_change));
        mirror.update(Removals::Now);
    });
}

impl Mirror {
    /// Sorted by name. Of namesakes, this document's tool comes first, then the frames' in tree order.
    fn wanted(&self) -> Vec<Rc<Entry>> {
        let mut entries = self.frames.engine.tools.all();
        if sys::parent_of(&self.frames.engine.home.window).is_none() {
            self.frames.peers.merge_tools_into(&mut entries, &[]);
        }
        entries.dedup_by(|later, earlier| later.name == earlier.name);
        entries
    }

    fn update(&'static self, removals: Removals) {
        self.is_stale.set(true);
        if !self.is_waiting.replace(true) {
            self.wait_for_rest(removals, MOST_ROUNDS);
        }
    }

    fn wait_for_rest(&'static self, removals: Removals, rounds: u32) {
        self.is_stale.set(false);
        once_page_is_known(
            self.frames,
            Box::new(move || {
                if self.is_stale.get() && rounds > 0 {
                    return self.wait_for_rest(removals, rounds - 1);
                }
                self.is_waiting.set(false);
                let results = self.results.take();
                self.send(if results.is_empty() { removals } else { Removals::Now });
                results.into_iter().for_each(|give| give());
            }),
        );
    }

    fn send(&'static self, removals: Removals) {
        let offers: Vec<_> = self.wanted().iter().map(|entry| Offer::of(entry)).collect();
        let mut is_listed = vec![false; offers.len()];
        // The host's code may call back in, so the list is out of its cell meanwhile.
        let (mut listed, outdated): (Vec<_>, Vec<_>) = self.listed.take().into_iter().partition(|listing| {
            let index = offers.binary_search_by(|offer| offer.name.cmp(&listing.offer.name)).ok();
            index.filter(|&index| offers[index] == listing.offer).inspect(|&index| is_listed[index] = true).is_some()
        });
        let has_additions = listed.len() < offers.len();
        if !has_additions && !outdated.is_empty() && removals == Removals::AfterGrace {
            listed.extend(outdated);
            dom::set_timeout(&js::callback(|_| self.update(Removals::Now)), GRACE_MS);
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
    fn execute(&'static self, name: String) -> js_sys::Function {
        js::function(move |input, options| {
            let entry = self.wanted().into_iter().find(|entry| entry.name == name);
            call::start(self.frames, entry, &input, &options, |give| self.after_sending(give)).into()
        })
    }

    fn after_sending(&self, task: Task) {
        if self.is_waiting.get() { self.results.borrow_mut().push(task) } else { task() }
    }
}

/// Runs `task` once registrations on their way, frames and forms are all in, and their `toolchange` has fired.
fn once_page_is_known(frames: &'static Frames, task: Task) {
    let discovery = frames.engine.discovery;
    let task = Cell::new(Some(task));
    let released = js::callback(move |_| {
        let Some(task) = task.take() else { return };
        frames.joined().then(Box::new(|| {
            discovery.catch_up();
            discovery.forms_known.then(Box::new(|| {
                discovery.refresh_forms();
                later(|| later(task));
            }));
        }));
    });
    js::then(&sys::released(), &released, &released);
}
