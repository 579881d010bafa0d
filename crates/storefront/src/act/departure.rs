//! Sends a form a moment late. A call's result needs a task to reach the agent, and a quick server
//! can replace the page before that, which would leave the agent to repeat the action.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use webmcp_wasm_polyfill::page::{self as dom, Node, js};

use crate::{context, page, wait};

/// One for the result, and spares for a caller in another frame. A timer would leave the agent
/// time to open another page first.
const TASKS: usize = 3;
/// A frame that is slow to list its tools must not hold the form back.
const LISTING_MS: f64 = 50.0;

/// Takes over a submission that the page has let through, exactly as it is now. False if it cannot.
pub fn postpone(form: &Node, submitter: Option<&Node>) -> bool {
    let Ok(data) = page::construct("FormData", &[form, submitter.map_or(&JsValue::UNDEFINED, |it| it)]) else {
        return false;
    };
    let twin = Node::create("form");
    for name in ["action", "method", "enctype", "target", "accept-charset", "rel"] {
        if let Some(value) = submitter.and_then(|it| it.attribute(&["form", name].concat())).or(form.attribute(name)) {
            twin.call2("setAttribute", &name.into(), &value.into());
        }
    }
    let add_entries = js::callback(move |event| {
        let sent = Node(js::field(&event, "formData"));
        for entry in js::items(Array::from(&data).into()) {
            sent.call2("append", &js::field(&entry, "0"), &js::field(&entry, "1"));
        }
    });
    dom::listen(&twin, "formdata", &add_entries);
    spawn_local(async move {
        for _ in 0..TASKS {
            wait::next_task().await;
        }
        // The browser's own API carries a result outside the page, and a listing comes back behind it.
        wait::settled(&context::list_tools().unwrap_or_default(), LISTING_MS).await;
        // The page's listeners have had their turn, and hear nothing from inside a shadow root.
        let host = Node::create("span");
        host.toggle("hidden", true);
        Node(host.call("attachShadow", &js::record(&[("mode", &"closed".into())]))).call("append", &twin);
        Node(dom::document().get("documentElement")).call("append", &host);
        twin.act("submit");
        wait::sleep(1000.0).await;
        host.act("remove");
    });
    true
}
