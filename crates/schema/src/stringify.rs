//! From a JavaScript value to JSON text. One native `JSON.stringify` and one copy are cheaper than
//! a call out of wasm for each field.

use wasm_bindgen::prelude::*;

use crate::parse::Fault;
use crate::{Invalid, Json, MAX_BYTES};

#[wasm_bindgen]
extern "C" {
    pub(crate) type Text;

    #[wasm_bindgen(catch, js_namespace = JSON, js_name = stringify)]
    fn json_stringify(value: &JsValue) -> Result<Text, JsValue>;

    #[wasm_bindgen(method, getter)]
    pub(crate) fn length(this: &Text) -> usize;

    #[wasm_bindgen(method)]
    pub(crate) fn slice(this: &Text, start: usize, end: usize) -> Text;

    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method, js_name = encodeInto)]
    fn encode_into(this: &TextEncoder, text: &Text, bytes: &mut [u8]) -> Progress;

    type Progress;

    #[wasm_bindgen(method, getter)]
    fn read(this: &Progress) -> usize;

    #[wasm_bindgen(method, getter)]
    fn written(this: &Progress) -> usize;
}

thread_local! {
    static ENCODER: TextEncoder = TextEncoder::new();
}

/// wasm-bindgen copies a string one character at a time, which only wins for short ones.
const LONG_TEXT: usize = 256;

/// The JSON text of a JavaScript value; `null` for one that has none, such as `undefined`.
///
/// # Errors
///
/// What `JSON.stringify` threw.
pub fn stringify(value: &JsValue) -> Result<String, JsValue> {
    let text = json_stringify(value)?;
    Ok(if text.is_undefined() { "null".into() } else { copy(&text, text.length()) })
}

impl Json {
    /// As [`parse`](Self::parse), from the object or array that a browser hands to a tool. One that
    /// is too long is never copied into wasm's memory, which cannot shrink.
    ///
    /// # Errors
    ///
    /// As for `parse`.
    pub fn from_js(input: &JsValue) -> Result<Self, Invalid> {
        // The browser made the input from JSON, so only its depth can make this throw.
        let text = json_stringify(input).map_err(|_| Fault::TooDeep.of_input())?;
        match if text.is_undefined() { 0 } else { text.length() } {
            length if length > MAX_BYTES => Err(Fault::TooLong.of_input()),
            length => Self::parse(copy(&text, length)),
        }
    }
}

fn copy(text: &Text, length: usize) -> String {
    if length < LONG_TEXT {
        return text.as_string().unwrap_or_default();
    }
    let (mut bytes, mut read) = (Vec::new(), 0);
    // Most text is ASCII. For what is left after that, a UTF-16 unit takes at most three bytes.
    for width in [1, 3] {
        let start = bytes.len();
        // `resize` writes one byte at a time in a build for size.
        let earlier = std::mem::replace(&mut bytes, vec![0; start + (length - read) * width]);
        bytes[..start].copy_from_slice(&earlier);
        let progress = ENCODER.with(|encoder| encoder.encode_into(&text.slice(read, length), &mut bytes[start..]));
        bytes.truncate(start + progress.written());
        read += progress.read();
        if read == length {
            break;
        }
    }
    String::from_utf8(bytes).unwrap_or_default()
}
