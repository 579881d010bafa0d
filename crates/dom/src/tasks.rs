//! The task queue. It rides on one `MessageChannel`, as hidden tabs throttle timers.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort};

use super::js;

pub type Task = Box<dyn FnOnce()>;

thread_local! {
    static QUEUE: RefCell<Vec<Task>> = const { RefCell::new(Vec::new()) };
    static PORT: MessagePort = {
        let channel = MessageChannel::new().unwrap_throw();
        // One message runs all that was queued before it; what those tasks queue waits for the next.
        channel.port1().set_onmessage(Some(&js::callback(|_| QUEUE.take().into_iter().for_each(|task| task()))));
        channel.port2()
    };
}

/// Runs `task` after the current task and its microtasks.
pub fn later(task: impl FnOnce() + 'static) {
    push(Box::new(task));
}

fn push(task: Task) {
    let is_first = QUEUE.with_borrow_mut(|queue| {
        queue.push(task);
        queue.len() == 1
    });
    if is_first {
        let _ = PORT.with(|port| port.post_message(&JsValue::NULL));
    }
}
