//! The SDK for JavaScript. It converts arguments; the pipeline is the one that Rust tools run.

mod context;
mod standard_schema;
mod tool;

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Function, JSON, TypeError};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm::values::{field, promise, record};
use webmcp_wasm::{CallRecord, Dialog};
use webmcp_wasm_polyfill::page::{self, js};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Not an `async fn`, whose body would run later: the name is taken before this returns.
#[wasm_bindgen]
pub fn register(tool: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let tool = tool::read(&tool, &options)?;
    let signal = signal(&options)?;
    let registration = match &signal {
        Some(signal) => tool.register_until(signal),
        None => tool.register(),
    }?;
    let ready = registration.ready();
    registration.forget();
    Ok(promise(Box::pin(async move {
        match (ready.await, signal.filter(AbortSignal::aborted)) {
            (Ok(()), _) => Ok(JsValue::UNDEFINED),
            (Err(_), Some(signal)) => Err(signal.reason()),
            (Err(error), None) => Err(error.into()),
        }
    })))
}

/// Returns a function that ends the subscription.
#[wasm_bindgen(js_name = onCall)]
pub fn on_call(listener: JsValue, options: JsValue) -> Result<JsValue, JsValue> {
    let listener = function(listener, "onCall's listener")?;
    let signal = signal(&options)?;
    let forward = move |record: CallRecord| {
        if let Err(thrown) = listener.call1(&JsValue::UNDEFINED, &record_to_js(record)) {
            report_error(&thrown);
        }
    };
    let subscription = Rc::new(RefCell::new(match &signal {
        Some(signal) if signal.aborted() => None,
        _ if field(&options, "payloads").is_truthy() => Some(webmcp_wasm::on_call_with_payloads(forward)),
        _ => Some(webmcp_wasm::on_call(forward)),
    }));
    // The subscription lasts even if the page lets go of the function.
    std::mem::forget(subscription.clone());
    let end = js::callback(move |_| drop(subscription.take()));
    if let Some(signal) = signal {
        page::listen(&signal, "abort", &end);
    }
    Ok(end.into())
}

#[wasm_bindgen]
pub fn configure(options: JsValue) -> Result<(), JsValue> {
    let dialog = field(&options, "dialog");
    if !dialog.is_object() {
        return Err(type_error(&["configure takes {dialog: {title, note, yes, no, ask}}"]));
    }
    let ask = field(&dialog, "ask");
    if !ask.is_undefined() {
        function(ask, "dialog.ask")?;
    }
    Dialog::install_js(&dialog);
    Ok(())
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: &JsValue);
}

fn record_to_js(call: CallRecord) -> JsValue {
    let parse = |json: Option<String>| json.and_then(|json| JSON::parse(&json).ok()).unwrap_or_default();
    record(&[
        ("tool", &call.tool.into()),
        ("startedAt", &call.started_at.into()),
        ("duration", &call.duration_ms.into()),
        ("outcome", &call.outcome.into()),
        ("input", &parse(call.input)),
        ("result", &parse(call.result)),
    ])
}

fn signal(options: &JsValue) -> Result<Option<AbortSignal>, JsValue> {
    match field(options, "signal") {
        none if none.is_undefined() => Ok(None),
        // `instanceof` would refuse a signal from another frame.
        signal if field(&signal, "aborted").as_bool().is_some() => Ok(Some(signal.unchecked_into())),
        _ => Err(type_error(&["signal must be an AbortSignal"])),
    }
}

fn function(value: JsValue, what: &str) -> Result<Function, JsValue> {
    let function = value.dyn_into();
    function.map_err(|_| type_error(&[what, " must be a function"]))
}

fn type_error(message: &[&str]) -> JsValue {
    TypeError::new(&message.concat()).into()
}
