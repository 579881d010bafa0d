//! A call by a host's agent, which takes the same way as `executeTool`.

use std::rc::Rc;

use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm_dom::{Task, js};

use crate::engine::registry::Entry;
use crate::engine::{calls, tools};
use crate::fault::Fault;
use crate::sys;

/// `when_due` is handed the task that gives the agent its result.
pub fn start(
    entry: Option<Rc<Entry>>,
    input: &JsValue,
    options: &JsValue,
    when_due: impl Fn(Task) + 'static,
) -> Promise {
    let (promise, resolve, reject) = js::deferred();
    let on_result = js::callback(move |text| {
        // The host serialises the result itself. A form may answer with text that is not JSON.
        let (resolve, result) = (resolve.clone(), sys::parse_json(&text).unwrap_or(text));
        when_due(Box::new(move || js::run(&resolve, &result)));
    });
    if let Err(error) = execute(entry, input, options, &on_result, &reject) {
        js::run(&reject, &error);
    }
    promise
}

fn execute(
    entry: Option<Rc<Entry>>,
    input: &JsValue,
    options: &JsValue,
    resolve: &Function,
    reject: &Function,
) -> Result<(), JsValue> {
    let entry = entry.ok_or_else(|| Fault::NotFound.error("The page no longer has this tool"))?;
    let input = match input {
        text if text.is_string() => text.clone(),
        none if none.is_null_or_undefined() => "{}".into(),
        value => sys::to_json(value)?,
    };
    // The engine takes the signal's handler over, so it gets one of its own.
    let signal = js::field(options, "signal").dyn_into::<AbortSignal>().ok();
    let signal = signal.map(|signal| AbortSignal::any(&Array::of1(&signal)).into()).unwrap_or_default();
    let request = js::record(&[
        ("tool", &tools::as_tools(&[entry]).get(0)),
        ("input", &input),
        ("signal", &signal),
        ("resolve", resolve),
        ("reject", reject),
    ]);
    calls::execute(request.unchecked_ref())
}
