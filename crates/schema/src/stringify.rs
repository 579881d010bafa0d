//! From a JavaScript value to JSON text. One native `JSON.stringify` and one copy are cheaper than
//! a call out of wasm for each field.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Text;

    #[wasm_bindgen(catch, js_namespace = JSON, js_name = stringify)]
    fn json_stringify(value: &JsValue) -> Result<Text, JsValue>;

    #[wasm_bindgen(method, getter)]
    fn length(this: &Text) -> usize;

    type TextEncoder;

    #[wasm_bindgen(constructor)]
    fn new() -> TextEncoder;

    #[wasm_bindgen(method)]
    fn encode(this: &TextEncoder, text: &Text) -> Vec<u8>;
}

/// wasm-bindgen copies a string one character at a time, which only wins for short ones.
const LONG_TEXT: usize = 1024;

/// The JSON text of a JavaScript value; `null` for one that has none, such as `undefined`.
///
/// # Errors
///
/// What `JSON.stringify` threw.
///
/// ```no_run
/// assert_eq!(webmcp_wasm_schema::stringify(&"hi".into()).unwrap(), "\"hi\"");
/// ```
pub fn stringify(value: &JsValue) -> Result<String, JsValue> {
    let text = json_stringify(value)?;
    let copy = if !text.is_undefined() && text.length() >= LONG_TEXT {
        String::from_utf8(TextEncoder::new().encode(&text)).ok()
    } else {
        text.as_string()
    };
    Ok(copy.unwrap_or_else(|| "null".into()))
}
