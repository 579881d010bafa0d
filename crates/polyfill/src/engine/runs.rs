//! The owner's side of `executeTool`: running one of this document's tools for a caller here or in another frame.

use std::cell::RefCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::AbortController;
use webmcp_wasm_dom::table::{Table, next_id};
use webmcp_wasm_dom::{js, later};

use super::{home, tools};
use crate::events::ToolEvent;
use crate::fault::Fault;
use crate::sys::{self, Definition};

/// The result's text, or a `DOMException`.
pub type Outcome = Result<JsValue, JsValue>;
pub type Reply = Box<dyn FnOnce(Outcome)>;

struct Run {
    reply: Reply,
    started: Option<(Definition, AbortController)>,
}

thread_local! {
    static RUNS: RefCell<Table<Run>> = const { RefCell::new(Table::new()) };
    /// Shared, since a function for each run would hold wasm memory until the next garbage collection.
    static SETTLERS: [Function; 2] = [Ok, Err].map(|outcome: fn(JsValue) -> Outcome| {
        js::function(move |id, value| {
            conclude(js::whole_number(&id), outcome(value));
            JsValue::UNDEFINED
        })
    });
}

/// Runs the tool in a later task. `caller_origin` is given for a caller in another frame.
pub fn start(name: JsValue, registration: u32, input: JsValue, caller_origin: Option<String>, reply: Reply) -> u32 {
    let id = next_id();
    RUNS.with_borrow_mut(|runs| runs.push(id, Run { reply, started: None }));
    later(move || {
        let entry = tools::registration(&name, registration)
            .filter(|entry| caller_origin.is_none_or(|origin| entry.is_exposed_to(&origin)));
        let Some(entry) = entry else {
            return finish(
                id,
                Err(Fault::NotFound.error("The tool is not registered, or not for this caller. List the tools again")),
            );
        };
        match sys::parse_json(&input) {
            Ok(input) if input.is_object() => invoke(id, &entry.definition, &input),
            _ => finish(id, Err(Fault::Data.error("The input must be a JSON object"))),
        }
    });
    id
}

fn invoke(id: u32, definition: &Definition, input: &JsValue) {
    let controller = AbortController::new().unwrap_throw();
    let signal = controller.signal();
    let is_wanted = RUNS.with_borrow_mut(|runs| {
        runs.get_mut(id).map(|run| run.started = Some((definition.clone(), controller))).is_some()
    });
    if !is_wanted {
        return;
    }
    SETTLERS.with(|[fulfilled, failed]| sys::run_tool(&definition.execute(), input, &signal, id, fulfilled, failed));
    // A form fires it once it is filled.
    if !definition.is_form() {
        ToolEvent::Activated.fire(&home().host, &definition.name());
    }
}

fn conclude(id: u32, outcome: Outcome) {
    let Some(Run { reply, started: Some((definition, _)) }) = RUNS.with_borrow_mut(|runs| runs.remove(id)) else {
        return;
    };
    // A form words its own result and errors.
    reply(if definition.is_form() { outcome } else { script_outcome(outcome) });
}

fn script_outcome(outcome: Outcome) -> Outcome {
    let value = outcome.map_err(|_| Fault::Operation.error("The tool failed"))?;
    let text = sys::to_json(&value).map_err(|_| Fault::Operation.error("The tool ran, but its result is not JSON"))?;
    // The draft fails a tool that returns nothing, which would make an agent repeat the action.
    Ok(if text.is_undefined() { "null".into() } else { text })
}

fn finish(id: u32, outcome: Outcome) {
    if let Some(run) = RUNS.with_borrow_mut(|runs| runs.remove(id)) {
        (run.reply)(outcome);
    }
}

pub fn cancel(id: u32) {
    let Some(Run { started: Some((definition, controller)), .. }) = RUNS.with_borrow_mut(|runs| runs.remove(id)) else {
        return;
    };
    // A form must not go on to submit in a task that is already queued.
    if definition.is_form() {
        controller.abort();
    }
    later(move || {
        controller.abort();
        ToolEvent::Cancel.fire(&home().host, &definition.name());
    });
}
