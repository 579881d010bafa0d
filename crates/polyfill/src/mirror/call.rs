//! A call by a host's agent, which takes the same way as `executeTool`.

use std::rc::Rc;

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm_dom::{Task, js};

use crate::engine::registry::Entry;
use crate::engine::runs::{Order, Outcome, Reply};
use crate::fault::Fault;
use crate::frames::Frames;
use crate::{calls, sys};

/// `when_due` is handed the task that gives the agent its result.
pub fn start(
    frames: &'static Frames,
    entry: Option<Rc<Entry>>,
    input: &JsValue,
    options: &JsValue,
    when_due: impl FnOnce(Task) + 'static,
) -> Promise {
    let (promise, resolve, reject) = js::deferred();
    let reply = move |outcome: Outcome| match outcome {
        // The host serialises the result itself. A form may answer with text that is not JSON.
        Ok(text) => when_due(Box::new(move || js::run(&resolve, &sys::parse_json(&text).unwrap_or(text)))),
        Err(error) => js::run(&reject, &error),
    };
    match execute(frames, entry, input, options, Box::new(reply)) {
        Ok(()) => promise,
        Err(error) => Promise::reject(&error),
    }
}

fn execute(
    frames: &'static Frames,
    entry: Option<Rc<Entry>>,
    input: &JsValue,
    options: &JsValue,
    reply: Reply,
) -> Result<(), JsValue> {
    let entry = entry.ok_or_else(|| Fault::NotFound.error("The page no longer has this tool"))?;
    let input = match input {
        text if text.is_string() => text.clone(),
        none if none.is_null_or_undefined() => "{}".into(),
        value => sys::to_json(value)?,
    };
    // The call takes the signal's handler over, so it gets one of its own.
    let signal = js::field(options, "signal").dyn_into::<AbortSignal>().ok();
    let signal = signal.map(|signal| AbortSignal::any(&Array::of1(&signal)));
    calls::start(frames, &entry.owner, Order { name: entry.definition.name(), id: entry.id, input }, signal, reply)
}
