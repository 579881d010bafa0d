//! The `execute` that the browser calls: runs the pipeline, shapes the result and logs.

use std::rc::Rc;
use std::task::Poll;

use js_sys::{Array, Date, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::future_to_promise;
use webmcp_wasm_schema::stringify;

use super::caller::BrowserCaller;
use super::sys;
use crate::call::Caller;
use crate::client::unavailable;
use crate::pipeline::{Finish, Output, Pipeline};
use crate::{CallRecord, Task, ToolError, log, registration};

/// Always resolves: the standard hides what a tool throws, and a model needs to read it.
pub(crate) fn start(pipeline: Option<Rc<Pipeline>>, input: JsValue, options: JsValue) -> Promise {
    future_to_promise(async move {
        Ok(match pipeline {
            Some(pipeline) => execute(&pipeline, input, options).await,
            None => unavailable("The tool is no longer registered.").to_result(),
        })
    })
}

async fn execute(pipeline: &Pipeline, input: JsValue, options: JsValue) -> JsValue {
    let (started_at, start) = (Date::now(), sys::now());
    let caller = Rc::new(BrowserCaller::new(options));
    let logged_input = log::wants_payloads().then(|| stringify(&input).unwrap_or_default());
    let observers = pipeline.steps.borrow().observers.clone();
    let mut finishers: Vec<Finish> = Vec::new();
    let outcome = survive(Box::pin(async {
        finishers.extend(observers.iter().map(|started| started()));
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
        let error = error.clone();
        survive(Box::pin(async { finish(error).await })).await;
    }
    registration::settled().await;
    let outcome = match &error {
        Some(_) if caller.is_cancelled() => "cancelled",
        Some(error) => error.code(),
        None => "ok",
    };
    log::publish(&CallRecord {
        tool: pipeline.definition.name.clone(),
        started_at,
        duration_ms: sys::now() - start,
        outcome: outcome.into(),
        result: logged_input.as_ref().and_then(|_| stringify(&result).ok()),
        input: logged_input,
    });
    result
}

/// Chromium serialises only objects as JSON, so a primitive goes in its wrapper object.
fn to_js(output: Output) -> JsValue {
    let value = match output {
        #[cfg(feature = "typed")]
        Output::Json(text) => js_sys::JSON::parse(&text).unwrap_or(JsValue::NULL),
        Output::Js(value) => value,
    };
    if value.is_null() { value } else { sys::to_object(&value) }
}

/// `None` if the task panicked. On wasm a panic is a trap, which only JavaScript can catch.
pub(super) async fn survive<T>(task: Task<'_, T>) -> Option<T> {
    let mut task = Some(task);
    std::future::poll_fn(|context| {
        let mut state = Poll::Pending;
        let mut poll = || {
            if let Some(task) = &mut task {
                state = task.as_mut().poll(context);
            }
        };
        match sys::try_call(&mut poll, &JsValue::UNDEFINED, &Array::new()) {
            Ok(()) => state.map(Some),
            Err(trap) => {
                // It stopped between two states, so dropping it could free things twice.
                std::mem::forget(task.take());
                web_sys::console::error_2(&"webmcp: a tool crashed".into(), &trap);
                Poll::Ready(None)
            }
        }
    })
    .await
}
