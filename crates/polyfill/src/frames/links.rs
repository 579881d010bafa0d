//! Finding the other frames and shaking hands with them.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort};
use webmcp_wasm_dom::{self as dom, Node, js};

use super::message::{Kind, Message};
use super::peer::{self, Peer};
use super::permission::{self, Verdict};
use super::waits::{self, LOAD_TICKS, Wait};
use super::{JOINED, may_link, tree};
use crate::engine::{discovery, origins};
use crate::sys;

/// The topic of a wait for a frame's tools. Other topics are ids, which are never zero.
const LINK: u32 = 0;

thread_local! {
    /// Tells this document from the one before it in the same window.
    static INSTANCE: JsValue = js_sys::Math::random().into();
}

pub fn start() {
    // Cross-origin ancestors have just vouched for us, so they run this script.
    let mut ancestor = tree::parent(&dom::window());
    while let Some(window) = ancestor {
        if !sys::is_same_origin(&window) {
            knock(&window);
        }
        ancestor = tree::parent(&window);
    }
    tree::walk(&tree::top(), knock_if_ours);

    // A frame with nothing but tool forms never speaks first.
    let on_load = js::callback(|event| {
        if let Some(frame) = Node(js::field(&event, "target")).node("contentWindow") {
            tree::walk(&frame, knock_if_ours);
        }
    });
    dom::listen(&dom::document(), "load", &on_load);
    // A page that goes into the back-forward cache takes all its frames along, links intact.
    let on_pagehide = js::callback(|event| {
        if js::field(&event, "isTrusted") == true && js::field(&event, "persisted") == false {
            peer::all().iter().for_each(|peer| peer.send(Kind::Bye, &[]));
        }
    });
    dom::listen(&dom::window(), "pagehide", &on_pagehide);
}

fn knock_if_ours(window: &JsValue) {
    if sys::is_same_origin(window) && js::field(&js::field(window, "document"), "webmcpWasm") == true {
        knock(window);
    }
}

/// Asks for a link, and holds this document's requests until that frame's tools are here.
pub fn knock(window: &JsValue) {
    if *window == dom::window()
        || waits::is_waiting(window, LINK)
        || peer::of(window).is_some_and(|peer| peer.is_synced())
    {
        return;
    }
    JOINED.hold();
    let question = Message::new(Kind::Knock, &[("instance", &INSTANCE.with(Clone::clone))]);
    Wait {
        window: window.clone(),
        topic: LINK,
        ticks: LOAD_TICKS,
        question: Some(question),
        done: Box::new(|_| JOINED.release()),
    }
    .begin();
}

pub fn stop_expecting(window: &JsValue) {
    waits::arrive(window, LINK, &JsValue::UNDEFINED);
}

/// Takes `Kind::Knock` or `Kind::Link`.
pub fn greet(window: JsValue, origin: String, message: Message) {
    if !may_link() || origin == origins::OPAQUE || message.get("instance").as_f64().is_none_or(f64::is_nan) {
        return refuse(&window);
    }
    if let Some(peer) = same_document(&window, &origin, &message) {
        return adopt_port(&peer, &message);
    }
    let (checked, checked_origin) = (window.clone(), origin.clone());
    let decided = move |verdict| {
        if verdict != Verdict::Allowed {
            return refuse(&window);
        }
        let peer =
            same_document(&window, &origin, &message).unwrap_or_else(|| link(window, origin, message.get("instance")));
        adopt_port(&peer, &message);
    };
    permission::check(checked, checked_origin, Box::new(decided));
}

/// The peer in `window`, if it sent `message`. One that did not has been navigated away.
fn same_document(window: &JsValue, origin: &str, message: &Message) -> Option<Rc<Peer>> {
    let peer = peer::of(window)?;
    if peer.origin == origin && peer.instance == message.get("instance") {
        return Some(peer);
    }
    peer.leave();
    None
}

fn refuse(window: &JsValue) {
    Message::new(Kind::Refuse, &[]).post(window, "*");
    stop_expecting(window);
}

fn link(window: JsValue, origin: String, instance: JsValue) -> Rc<Peer> {
    let channel = MessageChannel::new().unwrap_throw();
    // Naming the origin keeps the port from a document that has since taken the window over.
    Message::new(Kind::Link, &[("instance", &INSTANCE.with(Clone::clone)), ("port", &channel.port2())])
        .post(&window, &origin);
    let peer = Peer::add(window, origin, instance, channel.port1());
    let told = peer.clone();
    discovery::catch_up();
    discovery::FORMS_KNOWN.then(Box::new(move || told.share_all()));
    peer
}

fn adopt_port(peer: &Rc<Peer>, message: &Message) {
    if let Ok(port) = message.get("port").dyn_into::<MessagePort>() {
        peer.listen(port);
    }
}
