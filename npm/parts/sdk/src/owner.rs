//! The component that a tool belongs to, in any JavaScript framework.

use futures_lite::future::or;
use wasm_bindgen::prelude::*;
use web_sys::Window;
use webmcp_wasm::{Component, ToolState};
use webmcp_wasm_dom::wait::{Inbox, resolve, sleep};
use webmcp_wasm_dom::{later, now};

use crate::sys::Owner;

/// A render may wait for a fetch that never ends, and the caller still needs its result.
const PATIENCE_MS: u32 = 5000;
/// React takes at most two tasks for each render that an effect causes.
const QUIET_TASKS: usize = 12;
/// React renders a transition in slices of 5 ms.
const BUSY_TASK_MS: f64 = 4.0;
/// Some pages are never quiet.
const LONGEST_BUSY_MS: f64 = 1000.0;

impl Component for Owner {
    fn show(&self, state: ToolState) {
        let error = state.last_error.map(|error| error.to_thrown()).unwrap_or_default();
        let _ = self.on_status(state.running, &error);
    }

    async fn rendered(&self) {
        let settled = async {
            // A route may redirect as it renders.
            loop {
                let before = address();
                let _ = resolve(self.on_finish()).await;
                quiet().await;
                if address() == before {
                    break;
                }
            }
        };
        or(settled, sleep(PATIENCE_MS)).await;
    }
}

fn address() -> Option<String> {
    webmcp_wasm_dom::window().unchecked_into::<Window>().location().href().ok()
}

/// No framework says when its effects have stopped causing renders, least of all to a component that has gone.
/// But its tasks take turns with ours, so it has stopped once ours come one after the other.
async fn quiet() {
    let (start, mut quiet_tasks) = (now(), 0);
    while quiet_tasks < QUIET_TASKS && now() - start < LONGEST_BUSY_MS {
        let (task, queued_at) = (Inbox::default(), now());
        let arrival = task.clone();
        later(move || arrival.put(Ok(JsValue::UNDEFINED)));
        let _ = task.take().await;
        quiet_tasks = if now() - queued_at < BUSY_TASK_MS { quiet_tasks + 1 } else { 0 };
    }
}
