//! The life of this document.

use webmcp_wasm_dom::{self as dom, js};

/// For state that lasts as long as the page, so that callbacks can borrow it.
pub fn lasting<T>(state: T) -> &'static T {
    Box::leak(Box::new(state))
}

/// Runs `task` now if the parser has finished, and else when it does.
pub fn once_parsed(task: impl Fn() + 'static) {
    let document = dom::document();
    if document.get("readyState") == "loading" {
        dom::listen(&document, "DOMContentLoaded", &js::callback(move |_| task()));
    } else {
        task();
    }
}
