//! Waiting for another frame, but never for ever. The timer here only notices failures, so throttling does no harm.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::js;

use super::message::{Kind, Message};
use super::{ancestors, peer, tree};

const TICK_MS: u32 = 250;
/// Five seconds: the other frame may have to fetch the engine first.
pub const LOAD_TICKS: u32 = 20;
/// One second.
pub const REPLY_TICKS: u32 = 4;

/// Receives the reply, or `None` if the time ran out or the frame went away.
type Done = Box<dyn FnOnce(Option<&JsValue>)>;

pub struct Wait {
    pub window: JsValue,
    pub topic: u32,
    pub ticks: u32,
    /// Sent now and at every tick, for a frame that is still loading. `ancestors` limits that.
    pub question: Option<Message>,
    pub done: Done,
}

thread_local! {
    static WAITS: RefCell<Vec<Wait>> = const { RefCell::new(Vec::new()) };
    static TICKING: Cell<bool> = const { Cell::new(false) };
}

impl Wait {
    pub fn begin(self) {
        if let Some(question) = &self.question
            && (question.kind() != Some(Kind::Ask) || ancestors::may_ask(&self.window))
        {
            question.post(&self.window, "*");
        }
        WAITS.with_borrow_mut(|waits| waits.push(self));
        keep_watch();
    }
}

fn position(window: &JsValue, topic: u32) -> Option<usize> {
    WAITS.with_borrow(|waits| waits.iter().position(|wait| wait.topic == topic && wait.window == *window))
}

pub fn is_waiting(window: &JsValue, topic: u32) -> bool {
    position(window, topic).is_some()
}

pub fn arrive(window: &JsValue, topic: u32, reply: &JsValue) {
    if let Some(index) = position(window, topic) {
        (WAITS.with_borrow_mut(|waits| waits.remove(index)).done)(Some(reply));
    }
}

/// A removed frame may leave without a word, so somebody has to look while anything depends on one.
pub fn keep_watch() {
    if !TICKING.replace(true) {
        webmcp_wasm_dom::set_timeout(&js::callback(|_| tick()), TICK_MS);
    }
}

fn tick() {
    TICKING.set(false);
    let mut ended = Vec::new();
    for mut wait in WAITS.take() {
        if wait.ticks == 0 || tree::is_closed(&wait.window) {
            ended.push(wait);
        } else {
            wait.ticks -= 1;
            wait.begin();
        }
    }
    for wait in ended {
        (wait.done)(None);
    }
    if peer::all().iter().any(|peer| peer.has_calls()) {
        keep_watch();
    }
}
