//! The second argument of `execute` and `confirm`: a [`Call`] for JavaScript.

use std::rc::Rc;

use js_sys::{Function, Object, Promise, TypeError};
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Call, Question, ToolError};
use webmcp_wasm_dom::wait::{promise, resolve};
use webmcp_wasm_dom::{Callback, Callbacks};

use crate::sys::Context;

thread_local! {
    static METHODS: Callbacks = Callbacks::new(|| Promise::reject(&TypeError::new("This call has finished")).into());
}

/// What `function` gives or throws.
pub async fn invoke(function: &Function, input: &JsValue, call: Call, prepared: &JsValue) -> Result<JsValue, JsValue> {
    let context: Context = Object::new().unchecked_into();
    let (confirm, interact) = (method(&context, &call, confirm), method(&context, &call, interact));
    context.set_signal(call.signal());
    context.set_prepared(prepared);
    context.set_confirm(&confirm);
    context.set_request_user_interaction(&interact);
    let finished = resolve(function.call2(&JsValue::UNDEFINED, input, &context));
    // A cancelled function may never settle, and the call would then stay in wasm's memory for good.
    let cancelled = async {
        call.cancelled().await;
        Err(ToolError::cancelled().to_thrown())
    };
    futures_lite::future::or(finished, cancelled).await
}

fn method(context: &Context, call: &Call, start: fn(Call, Context, JsValue) -> JsValue) -> Callback {
    let (call, context) = (call.clone(), context.clone());
    METHODS.with(|it| it.make(Rc::new(move |argument| start(call.clone(), context.clone(), argument))))
}

fn confirm(call: Call, _context: Context, question: JsValue) -> JsValue {
    promise(Box::pin(async move {
        let question = if question.is_undefined() {
            Question::default().with_input()
        } else {
            Question::from_js(&question).map_err(|error| error.to_thrown())?
        };
        call.confirm(question).await.map_err(|error| error.to_thrown())?;
        Ok(JsValue::UNDEFINED)
    }))
}

fn interact(call: Call, context: Context, callback: JsValue) -> JsValue {
    promise(Box::pin(async move {
        let callback: Function =
            callback.dyn_into().map_err(|_| TypeError::new("requestUserInteraction's argument must be a function"))?;
        let interaction = async || resolve(callback.call1(&JsValue::UNDEFINED, &context)).await;
        let result = call.request_user_interaction(interaction).await;
        result.map_err(|error| error.to_thrown())?
    }))
}
