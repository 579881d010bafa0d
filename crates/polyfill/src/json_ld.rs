//! The result of a form that navigated: the next page's JSON-LD.

use js_sys::{Array, Promise};
use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{self as dom, Node, js};

use crate::{page, sys};

/// Every `<script type="application/ld+json">` under `root` that parses, in tree order.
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
    page::once_parsed(move || js::run(&resolve, &json_ld(&dom::document())));
    promise
}
