//! Tools across the frames of one tab.
//!
//! A document that may use tools knocks at its ancestors, at the same-origin frames that run this script,
//! and at whichever frames those are linked to. Other frames get no message and are never waited for.
//! Each side checks the other's permission, then hands it a port and keeps it told of the tools that it
//! may see, so a listing asks nobody.

mod allow;
mod ancestors;
mod links;
mod message;
mod peer;
mod peers;
mod permission;
mod tree;
mod waits;

use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Window};

use crate::engine::Engine;
use crate::fault::Fault;
use crate::gate::Gate;
use crate::page::lasting;
use crate::sys;
use links::Links;
use message::{Kind, Message};
use peers::Peers;
use permission::{Permission, Verdict};
use waits::Waits;

/// This document among the others.
pub struct Frames {
    pub engine: Engine,
    pub peers: &'static Peers,
    waits: &'static Waits,
    permission: &'static Permission,
    links: Links,
}

impl Frames {
    pub fn new(engine: Engine) -> &'static Self {
        let (waits, peers) = (lasting(Waits::default()), lasting(Peers::new(engine.home)));
        let permission = lasting(Permission::new(engine.home, waits));
        engine.tools.announce_with(Box::new(|entry, is_present, done| peers.announce(entry, is_present, done)));
        lasting(Self { engine, peers, waits, permission, links: Links::new(engine, waits, permission, peers) })
    }

    /// Closed until this document knows its permission and the tools of the frames it has knocked at.
    pub fn joined(&self) -> &Gate {
        &self.links.joined
    }

    pub fn is_allowed(&self) -> bool {
        self.permission.is_allowed()
    }

    pub fn require_permission(&self) -> Result<(), JsValue> {
        if self.is_allowed() {
            return Ok(());
        }
        Err(Fault::NotAllowed.error(
            "This document has no \"tools\" permission. A cross-origin frame needs allow=\"tools\", and this script in the pages above it",
        ))
    }

    /// Establishes this document's permission, unless that is done, and links up with the other frames.
    pub fn join(&'static self) {
        let (permission, home) = (self.permission, self.engine.home);
        if permission.verdict.get() != Verdict::Unknown || !permission.decided.is_open() {
            return;
        }
        if sys::browser_forbids_tools() {
            return permission.verdict.set(Verdict::Denied);
        }
        self.joined().hold();
        permission.decided.hold();
        let decided = |verdict| {
            permission.verdict.set(verdict);
            if permission.may_link() {
                self.links.start();
            }
            permission.decided.release();
            self.joined().release();
        };
        permission.check(home.window.clone(), home.origin.clone(), Box::new(decided));
    }

    /// Makes no contact, where a host's API judges permission and shares between frames by itself.
    pub fn leave_to_host(&self) {
        self.permission.verdict.set(Verdict::Allowed);
    }

    /// Takes a window message that carries our mark. Who sent it, and from which origin, is the browser's word.
    pub fn receive(&'static self, event: MessageEvent) {
        let here = &self.engine.home.window;
        let Some(source) = event.source().filter(|_| event.is_trusted()) else { return };
        let (source, message) = (source.unchecked_into::<Window>(), Message(event.data()));
        // Popups share nothing.
        if tree::top_of(&source) != tree::top_of(here) || source == *here || !message.has_our_version() {
            return;
        }
        match message.kind() {
            Some(Kind::ASK) => self.permission.answer(&source, &event.origin(), &message),
            Some(Kind::ANSWER) => self.waits.arrive(&source, message.number("id"), &event),
            Some(Kind::REFUSE) => self.links.stop_expecting(&source),
            Some(Kind::KNOCK | Kind::LINK) => {
                self.join();
                self.permission.decided.then(Box::new(move || self.links.greet(source, event.origin(), message)));
            }
            // The parent's shell says that the script is there now.
            None if tree::parent(here).as_ref() == Some(&source) => {
                self.waits.ancestors.ask_again();
                sys::greet_frames();
            }
            _ => {}
        }
    }
}
