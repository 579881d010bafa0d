//! The pipeline's first step alone, from a JavaScript value to a verdict, for the benchmark.

use wasm_bindgen::prelude::*;
use webmcp_wasm_schema::{Checker, Json, stringify};

#[wasm_bindgen]
pub struct Validator(Checker);

#[wasm_bindgen]
impl Validator {
    #[wasm_bindgen(constructor)]
    pub fn new(schema: &JsValue) -> Result<Self, JsValue> {
        Checker::new(stringify(schema)?).map(Self).map_err(|refusal| refusal.to_string().into())
    }

    /// The problems, if there are any.
    pub fn check(&self, input: &JsValue) -> Option<String> {
        Json::from_js(input).and_then(|input| self.0.check(&input)).err().map(|problems| problems.to_string())
    }
}
