//! All the documents that this one is linked to.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use web_sys::Window;
use webmcp_wasm_dom::{Task, js, later, set_timeout};

use super::peer::Peer;
use super::tree;
use super::waits::TICK_MS;
use crate::engine::Home;
use crate::engine::registry::Entry;
use crate::engine::runs::{Order, Reply};
use crate::sys::Owner;

pub struct Peers {
    home: &'static Home,
    /// In tree order.
    linked: RefCell<Vec<Rc<Peer>>>,
    on_departure: RefCell<Vec<Rc<dyn Fn()>>>,
    is_watching: Cell<bool>,
}

impl Peers {
    pub fn new(home: &'static Home) -> Self {
        Self { home, linked: RefCell::default(), on_departure: RefCell::default(), is_watching: Cell::new(false) }
    }

    /// In tree order, without those whose frame has been removed.
    pub fn all(&self) -> Vec<Rc<Peer>> {
        let linked = self.linked.borrow().clone();
        linked.iter().filter(|peer| tree::is_closed(&peer.identity.window)).for_each(|peer| self.remove(peer));
        self.linked.borrow().clone()
    }

    pub fn of(&self, window: &Window) -> Option<Rc<Peer>> {
        self.all().into_iter().find(|peer| peer.identity.window == *window)
    }

    /// None if that document has gone.
    pub fn owning(&self, owner: &Owner) -> Option<Rc<Peer>> {
        self.all().into_iter().find(|peer| peer.owner == *owner)
    }

    pub fn add(&self, peer: Rc<Peer>) {
        let mut linked = self.linked.borrow_mut();
        let index = linked.iter().take_while(|other| other.path < peer.path).count();
        linked.insert(index, peer);
    }

    /// Drops its tools without `toolchange`, and ends its calls.
    pub fn remove(&self, peer: &Rc<Peer>) {
        self.linked.borrow_mut().retain(|other| !Rc::ptr_eq(other, peer));
        peer.close();
        let listeners = self.on_departure.borrow().clone();
        listeners.iter().for_each(|listener| listener());
    }

    /// A frame's tools leave without `toolchange`, so this is the only way to hear of it.
    pub fn on_departure(&self, listener: Rc<dyn Fn()>) {
        self.on_departure.borrow_mut().push(listener);
    }

    /// Returns the id for `Peer::cancel`.
    pub fn call(&'static self, peer: &Peer, order: &Order, reply: Reply) -> u32 {
        self.keep_watch();
        peer.call(order, reply)
    }

    /// A removed frame may leave without a word, so somebody has to look while a call depends on one.
    pub fn keep_watch(&'static self) {
        if self.is_watching.replace(true) {
            return;
        }
        let look = js::callback(|_| {
            self.is_watching.set(false);
            if self.all().iter().any(|peer| peer.has_calls()) {
                self.keep_watch();
            }
        });
        set_timeout(&look, TICK_MS);
    }

    /// Merges in the tools of frames that are of our origin or one of `from_origins`.
    pub fn merge_tools_into(&self, list: &mut Vec<Rc<Entry>>, from_origins: &[String]) {
        for peer in self.all() {
            let origin = &peer.identity.origin;
            if *origin == self.home.origin || from_origins.contains(origin) {
                peer.tools.borrow().merge_into(list);
            }
        }
    }

    /// Tells the entitled frames that a tool came or went, fires `toolchange` in each in tree order, then runs `done`.
    pub fn announce(&'static self, entry: &Entry, is_present: bool, done: Task) {
        let (mut stops, mut has_passed_here) = (Vec::new(), false);
        for peer in self.all().into_iter().rev() {
            if !has_passed_here && peer.is_before_us {
                stops.push(None);
                has_passed_here = true;
            }
            if peer.share(entry, is_present) {
                stops.push(Some(peer));
            }
        }
        if !has_passed_here {
            stops.push(None);
        }
        self.visit(stops, done);
    }

    /// Goes from the last stop to the first. `None` is this document.
    fn visit(&'static self, mut stops: Vec<Option<Rc<Peer>>>, done: Task) {
        match stops.pop() {
            None => done(),
            Some(Some(peer)) => peer.fire_toolchange(Box::new(|| self.visit(stops, done))),
            Some(None) => later(|| {
                self.home.fire_toolchange();
                self.visit(stops, done);
            }),
        }
    }
}
