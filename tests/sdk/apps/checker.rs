//! An untyped tool's first step alone, from a JavaScript value to a verdict, for the benchmark.

use wasm_bindgen::prelude::*;
use webmcp_wasm_schema::{Abridger, Checker, stringify};

#[wasm_bindgen]
pub struct Validator(Checker, Abridger);

#[wasm_bindgen]
impl Validator {
    #[wasm_bindgen(constructor)]
    pub fn new(schema: &JsValue) -> Result<Self, JsValue> {
        let checker = Checker::new(stringify(schema)?).map_err(String::from)?;
        let abridger = Abridger::new(&checker);
        Ok(Self(checker, abridger))
    }

    /// The problems, if there are any.
    pub fn check(&self, input: &JsValue) -> Option<String> {
        self.1.parse(input).and_then(|input| self.0.check(&input)).err().map(String::from)
    }
}
