//! The second argument of `execute` and `confirm`: a [`Call`] for JavaScript.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use webmcp_wasm::values::{object, resolve};
use webmcp_wasm::{Call, Question, ToolError};

use crate::{function, type_error};

/// Emptied when the function has finished, so that a large input does not wait in wasm's memory for
/// the garbage collector.
type Live = Rc<RefCell<Option<(Call, JsValue)>>>;

pub async fn invoke(
    function: &Function,
    input: &JsValue,
    call: Call,
    prepared: Option<JsValue>,
) -> Result<JsValue, ToolError> {
    let live = Live::default();
    let context = object(&[
        ("signal", call.signal().into()),
        ("prepared", prepared.into()),
        ("confirm", method(&live, confirm)),
        ("requestUserInteraction", method(&live, interact)),
    ]);
    live.replace(Some((call.clone(), context.clone())));
    let returned = function.call2(&JsValue::UNDEFINED, input, &context);
    let finished = async { resolve(returned).await.map_err(ToolError::from_js) };
    // A cancelled function may never settle, and the call would then stay in wasm's memory for good.
    let cancelled = async {
        call.cancelled().await;
        Err(ToolError::cancelled())
    };
    let result = futures_lite::future::or(finished, cancelled).await;
    live.take();
    result
}

fn method(live: &Live, start: fn(Call, JsValue, JsValue) -> Promise) -> JsValue {
    let live = live.clone();
    let method = Closure::<dyn Fn(JsValue) -> Promise>::new(move |argument| {
        let state = live.borrow().clone();
        match state {
            Some((call, context)) => start(call, context, argument),
            None => Promise::reject(&type_error(&["This call has finished"])),
        }
    });
    method.into_js_value()
}

fn confirm(call: Call, _context: JsValue, question: JsValue) -> Promise {
    future_to_promise(async move {
        let question = Question::from_js(&question);
        let question = question.unwrap_or_else(|| Question::default().with_input());
        call.confirm(question).await.map_err(throwable)?;
        Ok(JsValue::UNDEFINED)
    })
}

fn interact(call: Call, context: JsValue, callback: JsValue) -> Promise {
    future_to_promise(async move {
        let callback = function(callback, "requestUserInteraction's argument")?;
        let interaction = async || resolve(callback.call1(&JsValue::UNDEFINED, &context)).await;
        let result = call.request_user_interaction(interaction).await;
        result.map_err(throwable)?
    })
}

fn throwable(error: ToolError) -> JsValue {
    let thrown = js_sys::Error::new(error.message());
    let _ = Reflect::set(&thrown, &"code".into(), &error.code().into());
    thrown.into()
}
