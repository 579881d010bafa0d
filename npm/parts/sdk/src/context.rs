//! The second argument of `execute` and `confirm`: a [`Call`] for JavaScript.

use std::rc::Rc;

use js_sys::{Function, Promise, TypeError};
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Call, Question, ToolError};
use webmcp_wasm_dom::js::record;
use webmcp_wasm_dom::js::set_field;
use webmcp_wasm_dom::wait::{promise, resolve};
use webmcp_wasm_dom::{Callback, Callbacks};

thread_local! {
    static METHODS: Callbacks = Callbacks::new(|| Promise::reject(&TypeError::new("This call has finished")).into());
}

pub async fn invoke(function: &Function, input: &JsValue, call: Call, prepared: JsValue) -> Result<JsValue, ToolError> {
    let context = record(&[("signal", &call.signal().into()), ("prepared", &prepared)]);
    let _confirm = add_method(&context, &call, "confirm", confirm);
    let _interact = add_method(&context, &call, "requestUserInteraction", interact);
    let returned = function.call2(&JsValue::UNDEFINED, input, &context);
    let finished = async { resolve(returned).await.map_err(ToolError::from_js) };
    // A cancelled function may never settle, and the call would then stay in wasm's memory for good.
    let cancelled = async {
        call.cancelled().await;
        Err(ToolError::cancelled())
    };
    futures_lite::future::or(finished, cancelled).await
}

fn add_method(context: &JsValue, call: &Call, name: &str, start: fn(Call, JsValue, JsValue) -> JsValue) -> Callback {
    let (call, own_context) = (call.clone(), context.clone());
    let method =
        METHODS.with(|it| it.make(Rc::new(move |argument| start(call.clone(), own_context.clone(), argument))));
    set_field(context, name, &method);
    method
}

fn confirm(call: Call, _context: JsValue, question: JsValue) -> JsValue {
    promise(Box::pin(async move {
        let question = if question.is_undefined() {
            Question::default().with_input()
        } else {
            Question::from_js(&question).map_err(throwable)?
        };
        call.confirm(question).await.map_err(throwable)?;
        Ok(JsValue::UNDEFINED)
    }))
}

fn interact(call: Call, context: JsValue, callback: JsValue) -> JsValue {
    promise(Box::pin(async move {
        let callback: Function =
            callback.dyn_into().map_err(|_| TypeError::new("requestUserInteraction's argument must be a function"))?;
        let interaction = async || resolve(callback.call1(&JsValue::UNDEFINED, &context)).await;
        let result = call.request_user_interaction(interaction).await;
        result.map_err(throwable)?
    }))
}

fn throwable(error: ToolError) -> JsValue {
    let thrown = js_sys::Error::new(error.message());
    set_field(&thrown, "code", &error.code().into());
    thrown.into()
}
