//! Waiting for another frame, but never for ever. The timer here only notices failures, so throttling does no harm.

use std::cell::{Cell, RefCell};

use wasm_bindgen::JsValue;
use web_sys::Window;
use webmcp_wasm_dom::{js, set_timeout};

use super::ancestors::Ancestors;
use super::message::{Kind, Message};
use super::tree;

pub const TICK_MS: u32 = 250;
/// Five seconds: the other frame may have to fetch the engine first.
pub const LOAD_TICKS: u32 = 20;
/// One second.
pub const REPLY_TICKS: u32 = 4;

/// Receives the reply, or `None` if the time ran out or the frame went away.
type Done = Box<dyn FnOnce(Option<&JsValue>)>;

pub struct Wait {
    pub window: Window,
    pub topic: u32,
    pub ticks: u32,
    /// Sent now and at every tick, for a frame that is still loading. `Ancestors` limits that.
    pub question: Option<Message>,
    pub done: Done,
}

#[derive(Default)]
pub struct Waits {
    pub ancestors: Ancestors,
    waiting: RefCell<Vec<Wait>>,
    is_ticking: Cell<bool>,
}

impl Waits {
    pub fn begin(&'static self, wait: Wait) {
        if let Some(question) = &wait.question
            && (question.kind() != Some(Kind::ASK) || self.ancestors.may_ask(&wait.window))
        {
            question.post(&wait.window, "*");
        }
        self.waiting.borrow_mut().push(wait);
        if !self.is_ticking.replace(true) {
            set_timeout(&js::callback(|_| self.tick()), TICK_MS);
        }
    }

    pub fn is_waiting(&self, window: &Window, topic: u32) -> bool {
        self.position(window, topic).is_some()
    }

    pub fn arrive(&self, window: &Window, topic: u32, reply: &JsValue) {
        if let Some(index) = self.position(window, topic) {
            let wait = self.waiting.borrow_mut().remove(index);
            (wait.done)(Some(reply));
        }
    }

    fn position(&self, window: &Window, topic: u32) -> Option<usize> {
        self.waiting.borrow().iter().position(|wait| wait.topic == topic && wait.window == *window)
    }

    fn tick(&'static self) {
        self.is_ticking.set(false);
        let mut ended = Vec::new();
        for mut wait in self.waiting.take() {
            if wait.ticks == 0 || tree::is_closed(&wait.window) {
                ended.push(wait);
            } else {
                wait.ticks -= 1;
                self.begin(wait);
            }
        }
        for wait in ended {
            (wait.done)(None);
        }
    }
}
