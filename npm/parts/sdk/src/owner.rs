//! The component that a tool belongs to, in any JavaScript framework.

use futures_lite::future::or;
use wasm_bindgen::JsValue;
use webmcp_wasm::{Component, ToolState};
use webmcp_wasm_dom::later;
use webmcp_wasm_dom::wait::{Inbox, resolve, sleep};

use crate::sys::Owner;

/// A render may wait for a fetch that never ends, and the caller still needs its result.
const PATIENCE_MS: u32 = 5000;

/// No framework says when its effects have stopped causing renders, least of all to a component that has gone.
/// React takes at most two tasks for each such render, and its tasks take turns with ours.
const TASKS_FOR_EFFECTS: usize = 12;

impl Component for Owner {
    fn show(&self, state: ToolState) {
        let error = state.last_error.map(|error| error.to_thrown()).unwrap_or_default();
        let _ = self.on_status(state.running, &error);
    }

    async fn rendered(&self) {
        or(async { drop(resolve(self.on_finish()).await) }, sleep(PATIENCE_MS)).await;
        for _ in 0..TASKS_FOR_EFFECTS {
            let task = Inbox::default();
            let arrival = task.clone();
            later(move || arrival.put(Ok(JsValue::UNDEFINED)));
            let _ = task.take().await;
        }
    }
}
