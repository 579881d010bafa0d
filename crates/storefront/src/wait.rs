//! Things to wait for. A wait that is given up leaves nothing behind.

use futures_channel::oneshot;
use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;
use webmcp_wasm_dom as dom;

pub use dom::wait::{next_task, sleep};

/// What a promise gives. Any other value is given as it is.
pub async fn answer(promise: impl Into<JsValue>) -> Result<JsValue, JsValue> {
    dom::wait::resolve(Ok(promise.into())).await
}

/// `None` if `work` takes longer.
pub async fn within<T>(milliseconds: u32, work: impl Future<Output = T>) -> Option<T> {
    let late = async {
        sleep(milliseconds).await;
        None
    };
    futures_lite::future::or(async { Some(work.await) }, late).await
}

pub async fn event(target: &EventTarget, name: &'static str) {
    let (done, awaited) = oneshot::channel();
    let _listener = EventListener::once(target, name, move |_| drop(done));
    let _: Result<(), _> = awaited.await;
}

pub async fn until_parsed() {
    let document = dom::document();
    if document.get("readyState") == "loading" {
        event(document.unchecked_ref(), "readystatechange").await;
    }
}
