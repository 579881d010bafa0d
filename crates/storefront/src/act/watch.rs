//! Tells the changes that bear on a tool from all the others that a page makes.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{MutationObserver, MutationObserverInit};
use webmcp_wasm_dom::{self as dom, Mutation, Node, js, now};

use crate::wait::{self, sleep};

const ATTRIBUTES: &str = "data-mcp-tool data-mcp-ignore toolparamdescription form name type readonly multiple";
const PARTS: &str = "[data-mcp-tool],[data-mcp-ignore],form,input,select,textarea";

/// A refresh that takes longer than this is followed by a rest of ten times its length.
const QUICK_MS: f64 = 3.0;

/// Calls a function whenever the page's annotated elements may have changed.
pub struct Watch {
    observer: MutationObserver,
    refresh: Box<dyn Fn(&Watch)>,
    is_resting: Cell<bool>,
    is_stale: Cell<bool>,
}

impl Watch {
    pub fn start(refresh: impl Fn(&Self) + 'static) -> Rc<Self> {
        let watch = Rc::new_cyclic(|watch: &Weak<Self>| {
            let watch = watch.clone();
            let on_records = js::callback(move |records| {
                if let Some(watch) = watch.upgrade().filter(|_| any_matters(records)) {
                    watch.page_changed();
                }
            });
            let (observer, refresh) = (MutationObserver::new(&on_records).unwrap_throw(), Box::new(refresh));
            Self { observer, refresh, is_resting: Cell::default(), is_stale: Cell::default() }
        });
        dom::observe(&watch.observer, &dom::document(), ATTRIBUTES, false);
        watch
    }

    /// Any `data-mcp-*` attribute may appear on an annotated element, and a filter cannot name them all.
    pub fn closely(&self, element: &Node) {
        let options = MutationObserverInit::new();
        options.set_attributes(true);
        self.observer.observe_with_options(element.unchecked_ref(), &options).unwrap_throw();
    }

    /// Refreshes now if there is cause, so that an agent sees the new list along with a call's result.
    pub fn catch_up(&self) {
        if any_matters(self.observer.take_records().into()) || self.is_stale.get() {
            self.refresh();
        }
    }

    /// Returns how long it took.
    pub fn refresh(&self) -> f64 {
        let start = now();
        self.is_stale.set(false);
        (self.refresh)(self);
        now() - start
    }

    /// The first change is followed at once, and a burst of further ones when it is over.
    fn page_changed(self: Rc<Self>) {
        self.is_stale.set(true);
        if self.is_resting.replace(true) {
            return;
        }
        spawn_local(async move {
            while self.is_stale.get() {
                match self.refresh() {
                    duration if duration > QUICK_MS => sleep((duration * 10.0) as u32).await,
                    _ => wait::next_task().await,
                }
            }
            self.is_resting.set(false);
        });
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

fn any_matters(records: JsValue) -> bool {
    Mutation::all(records).any(|mutation| matters(&mutation))
}

fn matters(mutation: &Mutation) -> bool {
    let target = mutation.target();
    if let Some(attribute) = mutation.attribute() {
        let is_watched = || ATTRIBUTES.split_ascii_whitespace().any(|name| name == attribute);
        return attribute.starts_with("data-mcp-") || (is_watched() && target.matches(PARTS));
    }
    mutation.added().chain(mutation.removed()).any(|node| !node.select_with_self(PARTS).is_empty())
}
