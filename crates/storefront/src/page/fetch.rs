//! Requests to the shop. A page that answers is parsed without running or loading anything in it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{
    AbortSignal, ReadableStreamDefaultReader, ReadableStreamReadResult, RequestCache, RequestInit, RequestMode,
    Response, XmlHttpRequest, XmlHttpRequestResponseType,
};
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{self as dom, Node, js};

use super::Page;
use crate::browser::window;
use crate::errors::unavailable;
use crate::sys::TextDecoder;
use crate::{html, wait};

const MAX_BYTES: u32 = 32 << 20;
pub const TIMEOUT_MS: u32 = 30_000;

/// Options for a request that stays on this origin, redirects included, and is not answered from the browser's cache.
pub fn options(method: &str, headers: &[(&str, &str)]) -> RequestInit {
    let options = RequestInit::new();
    options.set_method(method);
    options.set_mode(RequestMode::SameOrigin);
    options.set_cache(RequestCache::NoStore);
    options.set_signal(Some(&AbortSignal::timeout_with_u32(TIMEOUT_MS)));
    let named = js::record(&[]);
    for (name, value) in headers {
        js::set_field(&named, name, &(*value).into());
    }
    options.set_headers(&named);
    options
}

pub async fn send(url: &str, options: &RequestInit) -> Result<Response, JsValue> {
    Ok(wait::answer(window().fetch_with_str_and_init(url, options)).await?.unchecked_into())
}

pub fn could_not_read(what: &str, thrown: JsValue) -> ToolError {
    unavailable(format!("Could not read {what}: {}", ToolError::from_js(thrown)))
}

pub fn bad_status(response: &Response) -> JsValue {
    format!("the shop answered with status {}.", response.status()).into()
}

pub async fn page(url: &str) -> Result<Page, ToolError> {
    load(url).await.map_err(|thrown| could_not_read(url, thrown))
}

async fn load(url: &str) -> Result<Page, JsValue> {
    let response = send(url, &options("GET", &[("accept", "text/html")])).await?;
    if !response.ok() {
        return Err(bad_status(&response));
    }
    match parse(&response).await? {
        Some(page) => Ok(page),
        None => request_page(&response.url(), &encoding_of_page(&response)?).await,
    }
}

/// `None` if this page refuses our Trusted Types policy.
pub async fn parse(response: &Response) -> Result<Option<Page>, JsValue> {
    let text = body(response, &encoding_of_page(response)?).await?;
    Ok(html::document(&text).map(|document| Page::new(document, response.url())))
}

/// An error if the response is no page.
fn encoding_of_page(response: &Response) -> Result<String, JsValue> {
    let header = response.headers().get("content-type")?.unwrap_or_default().to_ascii_lowercase();
    let mut parts = header.split([';', ',']).map(str::trim);
    if !matches!(parts.next(), Some("" | "text/html" | "application/xhtml+xml")) {
        return Err("the shop's answer is not an HTML page.".into());
    }
    // The shop's pages share an encoding, so this page's serves where the header names none.
    let named = parts.find_map(|part| part.strip_prefix("charset="));
    Ok(named.map_or_else(|| dom::document().text("characterSet"), |name| name.trim_matches('"').into()))
}

/// The text stays in JavaScript, as wasm's memory never shrinks.
async fn body(response: &Response, encoding: &str) -> Result<JsValue, JsValue> {
    let (decoder, pieces, mut size) = (TextDecoder::new(encoding)?, Array::new(), 0);
    let Some(stream) = response.body() else { return Ok("".into()) };
    let reader: ReadableStreamDefaultReader = stream.get_reader().unchecked_into();
    loop {
        let read: ReadableStreamReadResult = wait::answer(reader.read()).await?.unchecked_into();
        let Ok(chunk) = read.get_value().dyn_into::<Uint8Array>() else { return Ok(pieces.join("").into()) };
        size += chunk.length();
        if size > MAX_BYTES {
            drop(reader.cancel());
            return Err("the page is larger than 32 MiB.".into());
        }
        pieces.push(&decoder.decode(&chunk, &js::record(&[("stream", &JsValue::TRUE)])));
    }
}

/// Gives an inert document with no Trusted Types policy. Such a request cannot be held to an origin or a size,
/// so it only repeats one that `fetch` has made.
async fn request_page(url: &str, encoding: &str) -> Result<Page, JsValue> {
    let request = XmlHttpRequest::new()?;
    request.open("GET", url)?;
    request.set_request_header("accept", "text/html")?;
    request.override_mime_type(&format!("text/html;charset={encoding}"))?;
    request.set_response_type(XmlHttpRequestResponseType::Document);
    request.set_timeout(TIMEOUT_MS);
    request.send()?;
    wait::event(&request, "loadend").await;
    let is_same_page = request.status()? == 200 && request.response_url() == url;
    let document = Node::new(request.response()?).filter(|_| is_same_page);
    document.map(|document| Page::new(document, url.into())).ok_or_else(|| {
        "this page does not allow the Trusted Types policy \"webmcp\", and the request that needs none failed.".into()
    })
}
