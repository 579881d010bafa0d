//! What a form has to say when it is sent. A theme may change it at any moment before that.

use wasm_bindgen::JsValue;
use web_sys::FormData;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::Node;
use webmcp_wasm_dom::js::display;

use super::fields::Fields;
use super::values::Values;
use crate::errors::cannot_act;
use crate::page::control;
use crate::shop::naming::quoted;

pub struct Order {
    pub fields: Fields,
    /// By control name.
    pub wanted: Values,
    /// The hidden fields that must stay as they are.
    pub hidden: Vec<(String, String)>,
}

pub fn hidden_fields(form: &Node) -> Vec<(String, String)> {
    let is_sent = |control: &Node| control.matches("[type=hidden i][name]:not(:disabled)");
    control::all_of(form).into_iter().filter(is_sent).map(|it| (control::name(&it), control::value(&it))).collect()
}

/// Those of `wanted` that `data` does not have.
pub fn missing(fields: &Fields, wanted: &Values, data: &FormData) -> Values {
    let is_held = |name: &str, value: &JsValue| fields.named(name).is_some_and(|field| field.holds(data, value));
    wanted.iter().filter(|(name, value)| !is_held(name, value)).cloned().collect()
}

pub fn not_kept(fields: &Fields, (name, value): &(String, JsValue)) -> ToolError {
    let parameter = fields.named(name).map_or(name, |field| &field.parameter);
    cannot_act(&format!("the page does not let {} be {}", quoted(parameter), quoted(display(value))))
}

impl Order {
    pub fn check(&self, data: &FormData) -> Result<(), ToolError> {
        if let Some(first) = missing(&self.fields, &self.wanted, data).first() {
            return Err(not_kept(&self.fields, first));
        }
        let is_gone = |(name, value): &(String, String)| !data.get_all(name).includes(&value.into(), 0);
        if self.hidden.iter().any(is_gone) {
            return Err(cannot_act("the page changed a hidden field of its form, which may now be for something else"));
        }
        Ok(())
    }
}
