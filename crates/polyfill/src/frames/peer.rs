//! A linked document in another frame: the tools that it shares with us, and the calls in both directions.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Array, JsString};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, MessagePort, Window};
use webmcp_wasm_dom::table::{Table, next_id};
use webmcp_wasm_dom::{Task, js, later};

use super::message::{Kind, Message};
use super::tree;
use super::waits::{REPLY_TICKS, Wait, Waits};
use crate::engine::Engine;
use crate::engine::registry::{Entry, Registry, Source};
use crate::engine::runs::{Order, Outcome, Reply};
use crate::fault::{Fault, exception};
use crate::sys::{self, Definition, Owner};

/// A document in another window, as it introduced itself.
#[derive(PartialEq)]
pub struct Identity {
    pub window: Window,
    pub origin: String,
    /// Tells it from the document before it in the same window.
    pub instance: f64,
}

pub struct Peer {
    engine: Engine,
    waits: &'static Waits,
    pub identity: Identity,
    pub owner: Owner,
    pub path: Vec<u32>,
    pub is_before_us: bool,
    outbound: MessagePort,
    inbound: OnceCell<MessagePort>,
    pub tools: RefCell<Registry>,
    has_our_tools: Cell<bool>,
    /// Whether it has sent all of its tools.
    pub is_synced: Cell<bool>,
    /// It let an acknowledgement lapse, so none is waited for until it speaks again.
    is_stalled: Cell<bool>,
    our_calls: RefCell<Table<Reply>>,
    /// From the id of its call to that of our run.
    its_calls: RefCell<Table<u32>>,
    last_call: Cell<u32>,
}

impl Peer {
    pub fn new(engine: Engine, waits: &'static Waits, identity: Identity, outbound: MessagePort) -> Self {
        let path = tree::path(&identity.window);
        Self {
            engine,
            waits,
            owner: sys::owner_of(&identity.window, &identity.origin),
            is_before_us: path < tree::path(&engine.home.window),
            identity,
            path,
            outbound,
            inbound: OnceCell::new(),
            tools: RefCell::default(),
            has_our_tools: Cell::new(false),
            is_synced: Cell::new(false),
            is_stalled: Cell::new(false),
            our_calls: RefCell::default(),
            its_calls: RefCell::default(),
            last_call: Cell::new(0),
        }
    }

    /// Hands what it says on `port` to `heard`. A link has one such port.
    pub fn listen(self: &Rc<Self>, port: MessagePort, heard: impl Fn(&Rc<Self>, &Message) + 'static) {
        if self.inbound.set(port.clone()).is_ok() {
            let peer = Rc::downgrade(self);
            port.set_onmessage(Some(&js::callback(move |event| {
                if let Some(peer) = peer.upgrade() {
                    peer.is_stalled.set(false);
                    heard(&peer, &Message(event.unchecked_ref::<MessageEvent>().data()));
                }
            })));
        }
    }

    /// Fails the calls running in it, and cancels those it made.
    pub fn close(&self) {
        self.owner.set_gone(true);
        self.outbound.close();
        if let Some(port) = self.inbound.get() {
            port.set_onmessage(None);
        }
        let (ours, its) = (self.our_calls.take(), self.its_calls.take());
        for reply in ours.into_values() {
            reply(Err(Fault::Abort.error("The tool's document went away during the call")));
        }
        for run in its.into_values() {
            self.engine.runs.cancel(run);
        }
    }

    pub fn has_calls(&self) -> bool {
        !self.our_calls.borrow().is_empty() || !self.its_calls.borrow().is_empty()
    }

    pub fn send(&self, kind: Kind, fields: &[(&str, &JsValue)]) {
        // Posting fails only for what cannot be cloned, and these are texts and numbers.
        let _ = self.outbound.post_message(&Message::new(kind, fields).0);
    }

    /// `paths` lead to the frames that we are linked to.
    pub fn share_all(&self, paths: &Array) {
        self.has_our_tools.set(true);
        for entry in self.engine.tools.all() {
            self.share(&entry, true);
        }
        self.send(Kind::SYNCED, &[("paths", paths)]);
    }

    /// Tells it of one of our tools if it is entitled to know, and says whether it is.
    pub fn share(&self, entry: &Entry, is_present: bool) -> bool {
        if !self.has_our_tools.get() || !self.engine.home.exposes(entry, &self.identity.origin) {
            return false;
        }
        if is_present {
            let tool = public_part(&entry.definition);
            js::set_field(&tool, "id", &entry.id.into());
            self.send(Kind::TOOL, &[("tool", &tool)]);
        } else {
            self.send(Kind::GONE, &[("name", &entry.definition.name())]);
        }
        true
    }

    pub fn fire_toolchange(self: Rc<Self>, done: Task) {
        let id = next_id();
        self.send(Kind::CHANGE, &[("id", &id.into())]);
        if self.is_stalled.get() {
            return later(done);
        }
        let (waits, window) = (self.waits, self.identity.window.clone());
        let ended = move |reply: Option<&JsValue>| {
            self.is_stalled.set(reply.is_none());
            done();
        };
        waits.begin(Wait { window, topic: id, ticks: REPLY_TICKS, question: None, done: Box::new(ended) });
    }

    /// Returns the id for `cancel`.
    pub fn call(&self, order: &Order, reply: Reply) -> u32 {
        let id = next_id();
        self.our_calls.borrow_mut().push(id, reply);
        self.send(
            Kind::CALL,
            &[("id", &id.into()), ("name", &order.name), ("tool", &order.id.into()), ("input", &order.input)],
        );
        id
    }

    pub fn cancel(&self, id: u32) {
        self.our_calls.borrow_mut().remove(id);
        self.send(Kind::CANCEL, &[("id", &id.into())]);
    }

    /// Takes a message about tools or calls.
    pub fn receive(self: &Rc<Self>, message: &Message) {
        let id = message.number("id");
        match message.kind() {
            Some(Kind::TOOL) => self.learn(&Message(message.get("tool"))),
            Some(Kind::GONE) => self.tools.borrow_mut().remove(&message.text("name")),
            Some(Kind::CHANGE) => {
                self.engine.home.fire_toolchange();
                self.send(Kind::ACKNOWLEDGE, &[("id", &id.into())]);
            }
            Some(Kind::ACKNOWLEDGE) => self.waits.arrive(&self.identity.window, id, &JsValue::UNDEFINED),
            // Ids only grow, so a repeated call runs nothing.
            Some(Kind::CALL) if id > self.last_call.get() => self.run(id, message),
            Some(Kind::CANCEL) => {
                let run = self.its_calls.borrow_mut().remove(id);
                run.into_iter().for_each(|run| self.engine.runs.cancel(run));
            }
            Some(Kind::RESULT) => {
                let reply = self.our_calls.borrow_mut().remove(id);
                reply.into_iter().for_each(|reply| reply(outcome_in(message)));
            }
            _ => {}
        }
    }

    fn learn(&self, tool: &Message) {
        let (name, definition) = (tool.text("name"), public_part(&tool.0));
        let is_json = |schema: Option<JsString>| schema.is_none_or(|schema| sys::parse_json(&schema).is_ok());
        if sys::is_valid_name(&name)
            && definition.description().is_string()
            && is_json(definition.input_schema())
            && is_json(definition.output_schema())
        {
            let (id, owner) = (tool.number("id"), self.owner.clone());
            let entry = Entry { name, definition, id, owner, exposed_to: Vec::new(), source: Source::Frame };
            self.tools.borrow_mut().put(Rc::new(entry));
        }
    }

    fn run(self: &Rc<Self>, id: u32, call: &Message) {
        self.last_call.set(id);
        let peer = self.clone();
        let reply = move |outcome: Outcome| {
            peer.its_calls.borrow_mut().remove(id);
            match outcome {
                Ok(text) => peer.send(Kind::RESULT, &[("id", &id.into()), ("text", &text)]),
                Err(error) => {
                    let error: js_sys::Error = error.unchecked_into();
                    peer.send(
                        Kind::RESULT,
                        &[("id", &id.into()), ("name", &error.name()), ("message", &error.message())],
                    );
                }
            }
        };
        let order = Order { name: call.get("name"), id: call.number("tool"), input: call.get("input") };
        let run = self.engine.runs.start(order, Some(self.identity.origin.clone()), Box::new(reply));
        self.its_calls.borrow_mut().push(id, run);
    }
}

/// The members of a definition that cross to another frame, each only if it has the right type.
fn public_part(definition: &JsValue) -> Definition {
    let copy = js::record(&[]);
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
    copy.unchecked_into()
}

fn outcome_in(result: &Message) -> Outcome {
    let text = result.get("text");
    if text.is_string() || text.is_null() {
        Ok(text)
    } else {
        Err(exception(&result.text("name"), &result.text("message")))
    }
}
