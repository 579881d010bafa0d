//! Finding the other frames and shaking hands with them.

use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageChannel, MessagePort, PageTransitionEvent, Window};
use webmcp_wasm_dom::{self as dom, Node, js};

use super::message::{Kind, Message};
use super::peer::{Identity, Peer};
use super::peers::Peers;
use super::permission::{Permission, Verdict};
use super::tree;
use super::waits::{LOAD_TICKS, Wait, Waits};
use crate::engine::Engine;
use crate::gate::Gate;
use crate::{origins, sys};

/// The topic of a wait for a frame's tools. Other topics are ids, which are never zero.
const LINK: u32 = 0;
/// Chromium allows a page this many frames.
const MAX_FRAMES: usize = 1000;

pub struct Links {
    engine: Engine,
    waits: &'static Waits,
    permission: &'static Permission,
    peers: &'static Peers,
    /// Closed until this document knows its permission and the tools of the frames it has knocked at.
    pub joined: Gate,
    /// Tells this document from the one before it in the same window.
    instance: JsValue,
}

impl Links {
    pub fn new(engine: Engine, waits: &'static Waits, permission: &'static Permission, peers: &'static Peers) -> Self {
        Self { engine, waits, permission, peers, joined: Gate::default(), instance: js_sys::Math::random().into() }
    }

    pub fn start(&'static self) {
        let here = &self.engine.home.window;
        // Cross-origin ancestors have just vouched for us, so they run this script.
        for ancestor in std::iter::successors(tree::parent(here), tree::parent) {
            if !sys::is_same_origin(&ancestor) {
                self.knock(&ancestor);
            }
        }
        tree::top_of(here).inspect(|top| self.knock_at_ours(top));

        // A frame with nothing but tool forms never speaks first.
        let on_load = js::callback(|event| {
            let target = event.unchecked_ref::<Event>().target();
            if let Some(frame) = target.and_then(|target| Node(target.into()).node("contentWindow")) {
                self.knock_at_ours(frame.unchecked_ref());
            }
        });
        dom::listen(&dom::document(), "load", &on_load);
        // A page that goes into the back-forward cache takes all its frames along, links intact.
        let on_pagehide = js::callback(|event| {
            let event: PageTransitionEvent = event.unchecked_into();
            if event.is_trusted() && !event.persisted() {
                self.peers.all().iter().for_each(|peer| peer.send(Kind::BYE, &[]));
            }
        });
        dom::listen(here, "pagehide", &on_pagehide);
    }

    pub fn stop_expecting(&self, window: &Window) {
        self.waits.arrive(window, LINK, &JsValue::UNDEFINED);
    }

    /// Takes `Kind::KNOCK` or `Kind::LINK`.
    pub fn greet(&'static self, window: Window, origin: String, message: Message) {
        let instance = message.get("instance").as_f64().unwrap_or(f64::NAN);
        if !self.permission.may_link() || origin == origins::OPAQUE || instance.is_nan() {
            return self.refuse(&window);
        }
        let identity = Identity { window: window.clone(), origin: origin.clone(), instance };
        if let Some(peer) = self.linked(&identity) {
            return self.adopt_port(&peer, &message);
        }
        let decided = move |verdict| {
            if verdict != Verdict::Allowed {
                return self.refuse(&identity.window);
            }
            self.adopt_port(&self.linked(&identity).unwrap_or_else(|| self.link(identity)), &message);
        };
        self.permission.check(window, origin, Box::new(decided));
    }

    /// Knocks at `window` and the frames below it, where they are of our origin and run this script.
    fn knock_at_ours(&'static self, window: &Window) {
        tree::walk(window, &|window| {
            if sys::runs_our_script(window) {
                self.knock(window);
            }
        });
    }

    /// Asks for a link, and holds this document's requests until that frame's tools are here.
    fn knock(&'static self, window: &Window) {
        if *window == self.engine.home.window
            || self.waits.is_waiting(window, LINK)
            || self.peers.of(window).is_some_and(|peer| peer.is_synced.get())
        {
            return;
        }
        self.joined.hold();
        self.waits.begin(Wait {
            window: window.clone(),
            topic: LINK,
            ticks: LOAD_TICKS,
            question: Some(Message::new(Kind::KNOCK, &[("instance", &self.instance)])),
            done: Box::new(|_| self.joined.release()),
        });
    }

    /// The peer that is this very document. Another one in its window has been navigated away.
    fn linked(&self, identity: &Identity) -> Option<Rc<Peer>> {
        let peer = self.peers.of(&identity.window)?;
        if peer.identity == *identity {
            return Some(peer);
        }
        self.peers.remove(&peer);
        None
    }

    fn refuse(&self, window: &Window) {
        Message::new(Kind::REFUSE, &[]).post(window, "*");
        self.stop_expecting(window);
    }

    fn link(&'static self, identity: Identity) -> Rc<Peer> {
        let channel = MessageChannel::new().unwrap_throw();
        // Naming the origin keeps the port from a document that has since taken the window over.
        Message::new(Kind::LINK, &[("instance", &self.instance), ("port", &channel.port2())])
            .post(&identity.window, &identity.origin);
        let peer = Rc::new(Peer::new(self.engine, self.waits, identity, channel.port1()));
        self.peers.add(peer.clone());
        let (told, discovery) = (peer.clone(), self.engine.discovery);
        discovery.catch_up();
        discovery.forms_known.then(Box::new(move || {
            discovery.refresh_forms();
            let linked = self.peers.all();
            told.share_all(&linked.iter().map(|peer| tree::path_to_js(&tree::path(&peer.identity.window))).collect());
        }));
        peer
    }

    fn adopt_port(&'static self, peer: &Rc<Peer>, message: &Message) {
        if let Ok(port) = message.get("port").dyn_into::<MessagePort>() {
            peer.listen(port, |peer, message| self.hear(peer, message));
        }
    }

    fn hear(&'static self, peer: &Rc<Peer>, message: &Message) {
        match message.kind() {
            Some(Kind::SYNCED) if !peer.is_synced.replace(true) => self.synced(peer, message.get("paths")),
            Some(Kind::BYE) => self.peers.remove(peer),
            _ => peer.receive(message),
        }
        if peer.has_calls() {
            self.peers.keep_watch();
        }
    }

    fn synced(&'static self, peer: &Peer, paths: JsValue) {
        if Array::is_array(&paths) {
            for window in js::items(paths).take(MAX_FRAMES).filter(Array::is_array).filter_map(tree::at) {
                self.knock(&window);
            }
        }
        self.stop_expecting(&peer.identity.window);
        if !peer.tools.borrow().0.is_empty() {
            self.engine.home.fire_toolchange();
        }
    }
}
