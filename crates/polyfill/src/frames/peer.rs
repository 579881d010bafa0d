//! A linked document in another frame: the tools that it shares with us, and the calls in both directions.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Function, JsString};
use wasm_bindgen::prelude::*;
use web_sys::MessagePort;
use webmcp_wasm_dom::table::{Table, next_id};
use webmcp_wasm_dom::{self as dom, Task, js};

use super::message::{Kind, Message};
use super::waits::{self, REPLY_TICKS, Wait};
use super::{links, tree};
use crate::engine::registry::{Entry, Registry};
use crate::engine::runs::{self, Outcome};
use crate::engine::{calls, discovery, tools};
use crate::fault::{Fault, exception};
use crate::sys::{self, Definition};

/// Chromium allows a page this many frames.
const MAX_FRAMES: usize = 1000;

pub struct Peer {
    window: JsValue,
    pub origin: String,
    pub instance: JsValue,
    /// The `owner` of its definitions.
    pub owner: JsValue,
    path: Vec<u32>,
    pub is_before_us: bool,
    outbound: MessagePort,
    inbound: OnceCell<MessagePort>,
    pub tools: RefCell<Registry>,
    has_our_tools: Cell<bool>,
    is_synced: Cell<bool>,
    /// It let an acknowledgement lapse, so none is waited for until it speaks again.
    is_stalled: Cell<bool>,
    our_calls: RefCell<Table<u32>>,
    /// From the id of its call to that of our run.
    its_calls: RefCell<Table<u32>>,
    last_call: Cell<u32>,
}

thread_local! {
    static PEERS: RefCell<Vec<Rc<Peer>>> = const { RefCell::new(Vec::new()) };
    static ON_DEPARTURE: RefCell<Vec<Function>> = const { RefCell::new(Vec::new()) };
}

/// A frame's tools leave without `toolchange`, so this is the only way to hear of it.
pub fn on_departure(listener: Function) {
    ON_DEPARTURE.with_borrow_mut(|listeners| listeners.push(listener));
}

/// In tree order, without those whose frame has been removed.
pub fn all() -> Vec<Rc<Peer>> {
    for peer in PEERS.with_borrow(Vec::clone) {
        if tree::is_closed(&peer.window) {
            peer.leave();
        }
    }
    PEERS.with_borrow(Vec::clone)
}

pub fn of(window: &JsValue) -> Option<Rc<Peer>> {
    all().into_iter().find(|peer| peer.window == *window)
}

impl Peer {
    pub fn add(window: JsValue, origin: String, instance: JsValue, outbound: MessagePort) -> Rc<Self> {
        let path = tree::path(&window);
        let peer = Rc::new(Self {
            owner: tools::owner(&window, &origin),
            is_before_us: path < tree::path(&dom::window()),
            window,
            origin,
            instance,
            path,
            outbound,
            inbound: OnceCell::new(),
            tools: RefCell::default(),
            has_our_tools: Cell::new(false),
            is_synced: Cell::new(false),
            is_stalled: Cell::new(false),
            our_calls: RefCell::new(Table::new()),
            its_calls: RefCell::new(Table::new()),
            last_call: Cell::new(0),
        });
        PEERS.with_borrow_mut(|peers| {
            peers.insert(peers.iter().take_while(|other| other.path < peer.path).count(), peer.clone())
        });
        peer
    }

    pub fn listen(self: &Rc<Self>, port: MessagePort) {
        if self.inbound.set(port.clone()).is_ok() {
            let peer = Rc::downgrade(self);
            port.set_onmessage(Some(&js::callback(move |event| {
                if let Some(peer) = peer.upgrade() {
                    peer.receive(&Message(js::field(&event, "data")));
                }
            })));
        }
    }

    /// Drops its tools without `toolchange`, fails the calls running in it, and cancels those it made.
    pub fn leave(&self) {
        PEERS.with_borrow_mut(|peers| peers.retain(|peer| !std::ptr::eq(&**peer, self)));
        js::set_field(&self.owner, "gone", &JsValue::TRUE);
        self.outbound.close();
        if let Some(port) = self.inbound.get() {
            port.set_onmessage(None);
        }
        let (ours, its) = (self.our_calls.replace(Table::new()), self.its_calls.replace(Table::new()));
        for call in ours.into_values() {
            calls::settle(call, Err(Fault::Abort.error("The tool's document went away during the call")));
        }
        for run in its.into_values() {
            runs::cancel(run);
        }
        for listener in ON_DEPARTURE.with_borrow(Vec::clone) {
            js::run(&listener, &JsValue::UNDEFINED);
        }
    }

    pub fn is_synced(&self) -> bool {
        self.is_synced.get()
    }

    pub fn has_calls(&self) -> bool {
        !self.our_calls.borrow().is_empty() || !self.its_calls.borrow().is_empty()
    }

    pub fn send(&self, kind: Kind, fields: &[(&str, &JsValue)]) {
        let _ = self.outbound.post_message(&Message::new(kind, fields).0);
    }

    pub fn share_all(&self) {
        discovery::refresh_forms();
        self.has_our_tools.set(true);
        for entry in tools::all() {
            self.share(&entry, true);
        }
        let paths = Array::new();
        for peer in all() {
            paths.push(&tree::path_to_js(&tree::path(&peer.window)));
        }
        self.send(Kind::Synced, &[("paths", &paths)]);
    }

    /// Tells it of one of our tools if it is entitled to know, and says whether it is.
    pub fn share(&self, entry: &Entry, is_present: bool) -> bool {
        if !self.has_our_tools.get() || !entry.is_exposed_to(&self.origin) {
            return false;
        }
        if is_present {
            self.send(Kind::Tool, &[("tool", &public_part(&entry.definition))]);
        } else {
            self.send(Kind::Gone, &[("name", &entry.definition.name())]);
        }
        true
    }

    pub fn fire_toolchange(self: Rc<Self>, done: Task) {
        let id = next_id();
        self.send(Kind::Change, &[("id", &id.into())]);
        if self.is_stalled.get() {
            return dom::later(done);
        }
        let window = self.window.clone();
        let ended = move |reply: Option<&JsValue>| {
            self.is_stalled.set(reply.is_none());
            done();
        };
        Wait { window, topic: id, ticks: REPLY_TICKS, question: None, done: Box::new(ended) }.begin();
    }

    pub fn call(&self, id: u32, definition: &Definition, input: &JsValue) {
        self.our_calls.borrow_mut().push(id, id);
        self.send(
            Kind::Call,
            &[("id", &id.into()), ("name", &definition.name()), ("tool", &definition.id().into()), ("input", input)],
        );
        waits::keep_watch();
    }

    pub fn cancel(&self, id: u32) {
        self.our_calls.borrow_mut().remove(id);
        self.send(Kind::Cancel, &[("id", &id.into())]);
    }

    fn receive(self: Rc<Self>, message: &Message) {
        self.is_stalled.set(false);
        let id = message.number("id");
        match message.kind() {
            Some(Kind::Tool) => self.learn(&message.get("tool")),
            Some(Kind::Gone) => self.tools.borrow_mut().remove(&message.text("name")),
            Some(Kind::Synced) if !self.is_synced.replace(true) => self.synced(message.get("paths")),
            Some(Kind::Change) => {
                tools::fire_toolchange();
                self.send(Kind::Acknowledge, &[("id", &id.into())]);
            }
            Some(Kind::Acknowledge) => waits::arrive(&self.window, id, &JsValue::UNDEFINED),
            // Ids only grow, so a repeated call runs nothing.
            Some(Kind::Call) if id > self.last_call.get() => self.run(id, message),
            Some(Kind::Cancel) => {
                let run = self.its_calls.borrow_mut().remove(id);
                run.into_iter().for_each(runs::cancel);
            }
            Some(Kind::Result) if self.our_calls.borrow_mut().remove(id).is_some() => {
                calls::settle(id, outcome_in(message))
            }
            Some(Kind::Bye) => self.leave(),
            _ => {}
        }
    }

    fn learn(&self, tool: &JsValue) {
        let definition: Definition = public_part(tool).unchecked_into();
        let is_json = |schema: Option<JsString>| schema.is_none_or(|schema| sys::parse_json(&schema).is_ok());
        let name = definition.name_text().unwrap_or_default();
        if sys::is_valid_name(&name)
            && definition.description().is_string()
            && is_json(definition.input_schema())
            && is_json(definition.output_schema())
        {
            definition.set_owner(&self.owner);
            self.tools.borrow_mut().put(Rc::new(Entry { name, definition, exposed_to: Vec::new() }));
        }
    }

    fn synced(&self, paths: JsValue) {
        if Array::is_array(&paths) {
            for window in js::items(paths).take(MAX_FRAMES).filter(Array::is_array).filter_map(tree::at) {
                links::knock(&window);
            }
        }
        links::stop_expecting(&self.window);
        if !self.tools.borrow().0.is_empty() {
            tools::fire_toolchange();
        }
    }

    fn run(self: Rc<Self>, id: u32, call: &Message) {
        self.last_call.set(id);
        let peer = self.clone();
        let reply = move |outcome: Outcome| {
            peer.its_calls.borrow_mut().remove(id);
            match outcome {
                Ok(text) => peer.send(Kind::Result, &[("id", &id.into()), ("text", &text)]),
                Err(error) => peer.send(
                    Kind::Result,
                    &[
                        ("id", &id.into()),
                        ("name", &js::field(&error, "name")),
                        ("message", &js::field(&error, "message")),
                    ],
                ),
            }
        };
        let run = runs::start(
            call.get("name"),
            call.number("tool"),
            call.get("input"),
            Some(self.origin.clone()),
            Box::new(reply),
        );
        self.its_calls.borrow_mut().push(id, run);
        waits::keep_watch();
    }
}

/// The members of a definition that cross to another frame, each only if it has the right type.
fn public_part(definition: &JsValue) -> JsValue {
    let copy = js::record(&[("id", &js::whole_number(&js::field(definition, "id")).into())]);
    for key in ["name", "title", "description", "inputSchema", "outputSchema"] {
        let text = js::field(definition, key);
        if text.is_string() {
            js::set_field(&copy, key, &text);
        }
    }
    let annotations = js::field(definition, "annotations");
    if annotations.is_object() {
        js::set_field(&copy, "annotations", &sys::to_annotations(&annotations));
    }
    copy
}

fn outcome_in(result: &Message) -> Outcome {
    let text = result.get("text");
    if text.is_string() || text.is_null() {
        Ok(text)
    } else {
        Err(exception(&result.text("name"), &result.text("message")))
    }
}
