//! The polyfill's engine, as the script tag loads it.

use wasm_bindgen::prelude::*;
use webmcp_wasm_polyfill::parts;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub fn start(host: JsValue) -> JsValue {
    parts::start_engine(host)
}
