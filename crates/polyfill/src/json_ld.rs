//! The result of a form that navigated: the next page's JSON-LD.

use js_sys::{Array, Promise};
use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{self as dom, Node, js};

use crate::sys;

/// Every `<script type="application/ld+json">` under `root` that parses, in tree order.
///
/// ```no_run
/// # let document = wasm_bindgen::JsValue::NULL;
/// let blocks = webmcp_wasm_polyfill::json_ld(&document);
/// ```
pub fn json_ld(root: &JsValue) -> Array {
    let blocks = Array::new();
    for script in Node(root.clone()).select("script[type='application/ld+json' i]") {
        if let Ok(block) = sys::parse_json(&script.get("textContent")) {
            blocks.push(&block);
        }
    }
    blocks
}

/// Reads this page when parsing ends, as inline scripts may still fill a block in.
pub fn json_ld_once_parsed() -> Promise {
    let (promise, resolve, _) = js::deferred();
    let answer = js::callback(move |_| js::run(&resolve, &json_ld(&dom::document())));
    if dom::document().get("readyState") == "loading" {
        dom::listen(&dom::document(), "DOMContentLoaded", &answer);
    } else {
        js::run(&answer, &JsValue::UNDEFINED);
    }
    promise
}
