//! The `execute` that the browser calls: runs the pipeline, shapes the result and logs.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::JsValue;
use web_sys::AbortSignal;
use webmcp_wasm_dom::wait::promise;
use webmcp_wasm_dom::{self as dom, js};

use crate::browser::caller::BrowserCaller;
use crate::browser::crash::survive;
use crate::browser::verdicts;
use crate::error::{ToolError, unavailable};
use crate::log::Entry;
use crate::pipeline::Pipeline;
use crate::steps::Output;

/// Its promise always resolves: the standard hides what a tool throws, and a model needs to read it.
pub(crate) fn function(pipeline: Rc<Pipeline>, withdrawn: &AbortSignal) -> Function {
    // Emptied with the registration, so that the schema does not wait for the garbage collector. The
    // signal goes too: its reason's stack can lead back to this function, which would then never be freed.
    let slot = Rc::new(RefCell::new((!withdrawn.aborted()).then(|| (pipeline, withdrawn.clone()))));
    let to_empty = Rc::downgrade(&slot);
    dom::listen(withdrawn, "abort", &js::callback(move |_| drop(to_empty.upgrade().map(|slot| slot.take()))));
    js::function(move |input, options| {
        let registered = slot.borrow().clone();
        promise(Box::pin(async move {
            Ok(match registered {
                Some((pipeline, withdrawn)) => {
                    execute(&pipeline, input, BrowserCaller::new(options, withdrawn).into()).await
                }
                None => unavailable("The tool is no longer registered. Nothing ran.").to_result(),
            })
        }))
    })
}

async fn execute(pipeline: &Pipeline, input: JsValue, caller: Rc<BrowserCaller>) -> JsValue {
    let entry = Entry::begin(&input);
    let observers = pipeline.steps.borrow().observers.clone();
    let mut finishers = Vec::new();
    let outcome = survive(Box::pin(async {
        for started in &observers {
            finishers.push(started());
        }
        pipeline.run(pipeline.input_from_js(input)?, caller.clone()).await
    }));
    let outcome = outcome.await.unwrap_or_else(|| {
        caller.end_turns();
        let message = "The tool crashed, and may have done part of its work. Check before retrying.";
        Err(ToolError::new(message).with_code("crashed"))
    });
    let (result, error) = match outcome {
        Ok(output) => {
            let result = to_js(output);
            let own_error = ToolError::from_result(&result);
            (result, own_error)
        }
        Err(error) => (error.to_result(), Some(error)),
    };
    for finish in finishers {
        survive(finish(error.clone())).await;
    }
    verdicts::all_in().await;
    caller.leave_line();
    entry.publish(&pipeline.definition.name, error.as_ref().map_or("ok", ToolError::code), &result);
    result
}

/// Chromium serialises only objects as JSON, so a primitive goes in its wrapper object.
fn to_js(output: Output) -> JsValue {
    let wrap = |value: JsValue| if value.is_null() { value } else { js::to_object(&value) };
    match output {
        #[cfg(feature = "typed")]
        Output::Json(text) => wrap(js_sys::JSON::parse(&text).unwrap_or(JsValue::NULL)),
        Output::Js(value) => wrap(value),
    }
}
