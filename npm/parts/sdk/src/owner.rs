//! The component that a tool belongs to, in any JavaScript framework.

use std::cell::Cell;

use futures_lite::future::or;
use js_sys::Object;
use wasm_bindgen::prelude::*;
use web_sys::Window;
use webmcp_wasm::{Component, ToolError, ToolState};
use webmcp_wasm_dom::js::field;
use webmcp_wasm_dom::wait::{next_task, resolve, sleep};
use webmcp_wasm_dom::{now, window};

use crate::sys::{Owner, Status};

/// A render may wait for a fetch that never ends, and the caller still needs its result.
const PATIENCE_MS: u32 = 5000;
/// React takes at most two tasks for each render that an effect causes.
const QUIET_TASKS: usize = 12;
/// React renders a transition in slices of 5 ms.
const BUSY_TASK_MS: f64 = 4.0;
/// Some pages are never quiet.
const LONGEST_BUSY_MS: f64 = 1000.0;

/// Tells the owner of one tool's calls. They outlive the tool, so the owner may have others by then.
pub struct Reporter {
    owner: Owner,
    is_running: Cell<bool>,
}

impl Reporter {
    pub fn new(owner: Owner) -> Self {
        Self { owner, is_running: Cell::new(false) }
    }

    pub fn report(&self, is_running: bool, last_error: Option<ToolError>) {
        let was_running = self.is_running.replace(is_running);
        let busy = self.owner.busy().unwrap_or(0) + u32::from(is_running) - u32::from(was_running);
        self.owner.set_busy(busy);
        let status: Status = Object::new().unchecked_into();
        status.set_running(busy > 0);
        status.set_last_error(&last_error.map(|error| error.to_thrown()).unwrap_or_default());
        let _ = self.owner.change(&status);
    }
}

impl Component for Reporter {
    fn show(&self, state: ToolState) {
        self.report(state.running, state.last_error);
    }

    async fn rendered(&self) {
        // Inside a test's `act`, React renders nothing until the call has ended.
        let rendered = self.owner.rendered().filter(|_| field(&window(), "IS_REACT_ACT_ENVIRONMENT").is_falsy());
        let settled = async {
            // A route may redirect as it renders.
            loop {
                let before = address();
                if let Some(rendered) = &rendered {
                    let _ = resolve(rendered.call0(&JsValue::UNDEFINED)).await;
                }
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
    window().unchecked_into::<Window>().location().href().ok()
}

/// No framework says when its effects have stopped causing renders, least of all to a component that has gone.
/// But its tasks take turns with ours, so it has stopped once ours come one after the other.
async fn quiet() {
    let (start, mut quiet_tasks) = (now(), 0);
    while quiet_tasks < QUIET_TASKS && now() - start < LONGEST_BUSY_MS {
        let queued_at = now();
        next_task().await;
        quiet_tasks = if now() - queued_at < BUSY_TASK_MS { quiet_tasks + 1 } else { 0 };
    }
}
