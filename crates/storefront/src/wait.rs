//! Things to wait for.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use webmcp_wasm_polyfill::page::{self as dom, js};

use crate::sys;

pub async fn sleep(milliseconds: f64) {
    let (promise, resolve, _) = js::deferred();
    sys::set_timeout(&resolve, milliseconds);
    let _ = JsFuture::from(promise).await;
}

/// Unlike a timer, this is not throttled in a hidden tab.
pub async fn next_task() {
    let (promise, resolve, _) = js::deferred();
    dom::later(move || js::run(&resolve, &true.into()));
    let _ = JsFuture::from(promise).await;
}

pub async fn until_parsed() {
    let document = dom::document();
    if document.get("readyState") == "loading" {
        let (promise, resolve, _) = js::deferred();
        let _listener =
            EventListener::new(document.unchecked_ref(), "readystatechange", move |it| js::run(&resolve, it));
        let _ = JsFuture::from(promise).await;
    }
}
