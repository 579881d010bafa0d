//! Declarative forms, as the script tag loads them.

use wasm_bindgen::prelude::*;
use webmcp_wasm_polyfill::parts;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub fn start(engine: JsValue) -> JsValue {
    parts::start_forms(engine)
}

#[wasm_bindgen(js_name = jsonLd)]
pub fn json_ld() -> JsValue {
    parts::json_ld_once_parsed().into()
}
