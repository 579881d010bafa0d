//! Things to wait for.

use js_sys::Function;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use webmcp_wasm_polyfill::page::{self as dom, Node, js};

use crate::sys;

/// Completes when the function that `start` gets is called.
fn called(start: &dyn Fn(Function)) -> JsFuture {
    let (promise, resolve, _) = js::deferred();
    start(resolve);
    promise.into()
}

pub async fn sleep(milliseconds: f64) {
    let _ = called(&|resolve| sys::set_timeout(&resolve, milliseconds)).await;
}

/// Completes when `promise` settles either way, or after `milliseconds`.
pub async fn settled(promise: &JsValue, milliseconds: f64) {
    let start = |resolve: Function| {
        Node(promise.clone()).call2("then", &resolve, &resolve);
        sys::set_timeout(&resolve, milliseconds);
    };
    let _ = called(&start).await;
}

/// Unlike a timer, this is not throttled in a hidden tab.
pub async fn next_task() {
    let _ = called(&|resolve| dom::later(move || js::run(&resolve, &JsValue::NULL))).await;
}

pub async fn event(target: &JsValue, name: &str) {
    let _ = called(&|resolve| dom::listen(target, name, &resolve)).await;
}

pub async fn until_parsed() {
    let document = dom::document();
    if document.get("readyState") == "loading" {
        event(&document, "readystatechange").await;
    }
}
