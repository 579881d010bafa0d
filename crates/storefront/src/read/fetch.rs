//! Fetches another page of the shop, and parses it without running or loading anything in it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, DomParser, ReadableStreamDefaultReader, Response, SupportedType, TextDecoder};
use webmcp_wasm::values::{get, object, resolve};
use webmcp_wasm::{Call, ToolError};
use webmcp_wasm_polyfill::page::{self as dom, Node};

use crate::page::Page;
use crate::sys;

const MAX_BYTES: usize = 32 << 20;
const TIMEOUT_MS: u32 = 30_000;

pub async fn page(url: &str, call: &Call) -> Result<Page, ToolError> {
    load(url, call).await.map_err(|thrown| {
        let cause = ToolError::from_js(thrown);
        ToolError::new(["Could not read ", url, ": ", cause.message()].concat()).with_code("unavailable")
    })
}

async fn load(url: &str, call: &Call) -> Result<Page, JsValue> {
    let signals: Array = call.signal().into_iter().chain([AbortSignal::timeout_with_u32(TIMEOUT_MS)]).collect();
    let options = object(&[
        // This also refuses a redirect to another origin.
        ("mode", "same-origin".into()),
        ("headers", object(&[("accept", "text/html".into())])),
        ("signal", AbortSignal::any(&signals).into()),
    ]);
    let response: Response = resolve(sys::fetch(url, &options).map(Into::into)).await?.unchecked_into();
    if !response.ok() {
        return Err(format!("the shop answered with status {}.", response.status()).into());
    }
    let content_type = response.headers().get("content-type")?.unwrap_or_default().to_ascii_lowercase();
    if !content_type.is_empty() && !content_type.contains("html") {
        return Err("the shop's answer is not an HTML page.".into());
    }
    // The shop's pages share an encoding, so this page's serves where the header names none.
    let charset = content_type.split_once("charset=").and_then(|(_, rest)| rest.split(';').next());
    let charset = charset.map_or_else(|| dom::document().text("characterSet"), |it| it.replace('"', ""));
    let html = TextDecoder::new_with_label(&charset)?.decode_with_u8_array(&body(&response).await?)?;
    let document = DomParser::new()?.parse_from_string(&html, SupportedType::TextHtml)?;
    Ok(Page::new(Node(document.into()), response.url()))
}

async fn body(response: &Response) -> Result<Vec<u8>, JsValue> {
    let mut bytes = Vec::new();
    let Some(stream) = response.body() else { return Ok(bytes) };
    let reader = ReadableStreamDefaultReader::new(&stream)?;
    while let Ok(chunk) = get(&resolve(Ok(reader.read().into())).await?, "value").dyn_into::<Uint8Array>() {
        if bytes.len() + chunk.length() as usize > MAX_BYTES {
            let _ = reader.cancel();
            return Err("the page is larger than 32 MiB.".into());
        }
        bytes.append(&mut chunk.to_vec());
    }
    Ok(bytes)
}
