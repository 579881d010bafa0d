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
mod permission;
mod tree;
mod waits;

pub use peer::{Peer, on_departure};

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

use crate::engine::gate::{Gate, State};
use crate::engine::registry::Entry;
use crate::engine::{home, origins, tools};
use crate::sys;
use message::{Kind, Message};
use permission::Verdict;
use webmcp_wasm_dom::{self as dom, Task, js, later};

thread_local! {
    static JOINING: State = const { State::new() };
    static ASKING: State = const { State::new() };
    static VERDICT: Cell<Verdict> = const { Cell::new(Verdict::Unknown) };
}

/// Closed until this document knows its permission and the tools of the frames it has knocked at.
pub const JOINED: Gate = Gate(&JOINING);
/// Closed until this document knows its permission.
const DECIDED: Gate = Gate(&ASKING);

pub fn is_allowed() -> bool {
    VERDICT.get() == Verdict::Allowed
}

/// Establishes this document's permission, unless that is done, and links up with the other frames.
pub fn join() {
    if VERDICT.get() != Verdict::Unknown || !DECIDED.is_open() {
        return;
    }
    if sys::browser_forbids_tools() {
        return VERDICT.set(Verdict::Denied);
    }
    JOINED.hold();
    DECIDED.hold();
    let decided = |verdict| {
        VERDICT.set(verdict);
        if may_link() {
            links::start();
        }
        DECIDED.release();
        JOINED.release();
    };
    permission::check(dom::window(), home().origin.clone(), Box::new(decided));
}

/// Makes no contact, where a host's API judges permission and shares between frames by itself.
pub fn leave_to_host() {
    VERDICT.set(Verdict::Allowed);
}

fn may_link() -> bool {
    is_allowed() && home().origin != origins::OPAQUE
}

/// Takes a window message that carries our mark. Who sent it, and from which origin, is the browser's word.
pub fn receive(event: MessageEvent) {
    let (source, message) = (js::field(&event, "source"), Message(event.data()));
    if !event.is_trusted() || !tree::includes(&source) || source == dom::window() || !message.has_our_version() {
        return;
    }
    match message.kind() {
        Some(Kind::Ask) => permission::answer(&source, &event.origin(), &message),
        Some(Kind::Answer) => waits::arrive(&source, message.number("id"), &event),
        Some(Kind::Here) if tree::parent(&dom::window()).as_ref() == Some(&source) => {
            ancestors::ask_again();
            sys::greet_frames();
        }
        Some(Kind::Refuse) => links::stop_expecting(&source),
        Some(Kind::Knock | Kind::Link) => {
            join();
            DECIDED.then(Box::new(move || links::greet(source, event.origin(), message)));
        }
        _ => {}
    }
}

/// Tells the entitled frames that a tool came or went, fires `toolchange` in each in tree order, then runs `done`.
pub fn announce(entry: &Entry, is_present: bool, done: Task) {
    let (mut stops, mut has_passed_here) = (Vec::new(), false);
    for peer in peer::all().into_iter().rev() {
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
    visit(stops, done);
}

/// Goes from the last stop to the first. `None` is this document.
fn visit(mut stops: Vec<Option<Rc<Peer>>>, done: Task) {
    match stops.pop() {
        None => done(),
        Some(Some(peer)) => peer.fire_toolchange(Box::new(|| visit(stops, done))),
        Some(None) => later(|| {
            tools::fire_toolchange();
            visit(stops, done);
        }),
    }
}

pub fn merge_tools_into(list: &mut Vec<Rc<Entry>>, from_origins: &[String]) {
    for peer in peer::all() {
        if peer.origin == home().origin || from_origins.contains(&peer.origin) {
            peer.tools.borrow().merge_into(list);
        }
    }
}

/// The frame whose document is that `owner` of a definition, if the document is still there.
pub fn owning(owner: &JsValue) -> Option<Rc<Peer>> {
    peer::all().into_iter().find(|peer| peer.owner == *owner)
}
