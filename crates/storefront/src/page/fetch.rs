//! Fetches another page of the shop, and parses it without running or loading anything in it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm::values::{display, resolve};
use webmcp_wasm::{Call, ToolError};
use webmcp_wasm_polyfill::page::{self as dom, Node, js};

use super::{Page, construct, html};
use crate::{sys, wait};

const MAX_BYTES: u32 = 32 << 20;
const TIMEOUT_MS: u32 = 30_000;

pub async fn page(url: &str, call: &Call) -> Result<Page, ToolError> {
    load(url, call).await.map_err(|thrown| {
        let cause = ToolError::from_js(thrown);
        ToolError::new(["Could not read ", url, ": ", cause.message()].concat()).with_code("unavailable")
    })
}

async fn load(url: &str, call: &Call) -> Result<Page, JsValue> {
    let signals = Array::of1(&AbortSignal::timeout_with_u32(TIMEOUT_MS));
    if let Some(signal) = call.signal() {
        signals.push(&signal);
    }
    let options = js::record(&[
        // This also refuses a redirect to another origin.
        ("mode", &"same-origin".into()),
        ("headers", &js::record(&[("accept", &"text/html".into())])),
        ("signal", &AbortSignal::any(&signals)),
    ]);
    let response = Node(resolve(sys::fetch(url, &options).map(Into::into)).await?);
    let (encoding, url) = (encoding_of_page(&response)?, response.text("url"));
    let document = match html::document(&body(&response, &encoding).await?) {
        Some(document) => document,
        None => request_document(&url, &encoding).await?,
    };
    Ok(Page::new(document, url))
}

/// An error if the response is no page.
fn encoding_of_page(response: &Node) -> Result<String, JsValue> {
    if !response.is("ok") {
        return Err(["the shop answered with status ", &display(&response.get("status")), "."].concat().into());
    }
    let header = Node(response.get("headers")).call("get", &"content-type".into());
    let header = header.as_string().unwrap_or_default().to_ascii_lowercase();
    let mut parts = header.split([';', ',']).map(str::trim);
    if !matches!(parts.next(), Some("" | "text/html" | "application/xhtml+xml")) {
        return Err("the shop's answer is not an HTML page.".into());
    }
    // The shop's pages share an encoding, so this page's serves where the header names none.
    let named = parts.find_map(|part| part.strip_prefix("charset="));
    Ok(named.map_or_else(|| dom::document().text("characterSet"), |name| name.trim_matches('"').into()))
}

/// The text stays in JavaScript, as wasm's memory never shrinks.
async fn body(response: &Node, encoding: &str) -> Result<JsValue, JsValue> {
    let (decoder, pieces, mut size) = (construct("TextDecoder", &[&encoding.into()])?, Array::new(), 0);
    let reader = Node(Node(response.get("body")).act("getReader"));
    while let Ok(chunk) = js::field(&resolve(Ok(reader.act("read"))).await?, "value").dyn_into::<Uint8Array>() {
        size += chunk.length();
        if size > MAX_BYTES {
            reader.act("cancel");
            return Err("the page is larger than 32 MiB.".into());
        }
        pieces.push(&decoder.call2("decode", &chunk, &js::record(&[("stream", &JsValue::TRUE)])));
    }
    Ok(pieces.join("").into())
}

/// Gives an inert document with no Trusted Types policy. Such a request cannot be held to an origin or a size,
/// so it only repeats one that `fetch` has made.
async fn request_document(url: &str, encoding: &str) -> Result<Node, JsValue> {
    let request = construct("XMLHttpRequest", &[])?;
    request.call2("open", &"GET".into(), &url.into());
    request.call2("setRequestHeader", &"accept".into(), &"text/html".into());
    request.call("overrideMimeType", &["text/html;charset=", encoding].concat().into());
    request.set("responseType", &"document".into());
    request.set("timeout", &TIMEOUT_MS.into());
    request.act("send");
    // A request that could not be sent fires no event.
    if request.get("readyState") == 1 {
        wait::event(&request, "loadend").await;
    }
    let is_same_page = request.get("status") == 200 && request.text("responseURL") == url;
    request.node("response").filter(|_| is_same_page).ok_or_else(|| {
        "this page does not allow the Trusted Types policy \"webmcp\", and the request that needs none failed.".into()
    })
}
