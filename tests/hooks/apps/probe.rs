//! What the Rust apps share of the contract with `page.js`.

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Tool, ToolError, ToolInfo, ToolState};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn work(value: u32, input: JsValue) -> Result<JsValue, JsValue>;
    pub fn effect(value: u32);
}

#[derive(Clone, Default, Deserialize, PartialEq)]
pub struct Item {
    pub id: String,
    pub value: u32,
    name: String,
    description: String,
    schema: String,
    asks: bool,
    on: bool,
}

impl Item {
    pub fn tool(&self) -> Option<Tool> {
        let value = self.value;
        let run = async move |input, _| work(value, input).await.map_err(ToolError::from_js);
        let tool = self.on.then(|| Tool::untyped(&self.name, &self.description, &self.schema, run))?;
        Some(if self.asks { tool.consequential() } else { tool })
    }

    pub fn line(&self, state: &ToolState) -> String {
        let error = state.last_error.as_ref().map_or("none", ToolError::code);
        format!("{} {} {} {error}", self.value, state.registered, state.running)
    }
}

pub fn names(tools: &[ToolInfo]) -> String {
    tools.iter().map(|tool| tool.name.as_str()).collect::<Vec<_>>().join(" ")
}

/// Makes `window.drive`.
pub fn on_drive(set_items: impl Fn(Vec<Item>) + 'static) {
    let drive = Closure::<dyn Fn(String)>::new(move |json: String| set_items(serde_json::from_str(&json).unwrap()));
    js_sys::Reflect::set(&js_sys::global(), &"drive".into(), &drive.into_js_value()).unwrap();
}
