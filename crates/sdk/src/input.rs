//! A call's input, as the checker reads it and as JavaScript holds it.

use js_sys::{Array, JSON, Map, Set};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::IN_BROWSER;
use webmcp_wasm_dom::js::{display, field, record};
use webmcp_wasm_schema::{Checker, Json};

use crate::ToolError;
use crate::error::invalid_input;

pub(crate) struct Input {
    pub json: Json,
    /// `undefined` outside a browser.
    pub value: JsValue,
}

impl Input {
    pub fn without_nulls(self, checker: &Checker) -> Result<Self, ToolError> {
        let Some(text) = checker.without_nulls(&self.json) else {
            return Ok(self);
        };
        if self.json.is_abridged() {
            return Self { json: Json::from_js(&self.value).map_err(invalid_input)?, ..self }.without_nulls(checker);
        }
        let value = if IN_BROWSER { JSON::parse(&text).map_err(ToolError::from_js)? } else { JsValue::UNDEFINED };
        Ok(Self { json: Json::parse(text).map_err(invalid_input)?, value })
    }

    /// All of the value that the handler gets, which a Standard Schema may have made into more than JSON.
    pub fn shown(&self) -> Result<Json, ToolError> {
        let unshowable = |cause: &str| ToolError::new(format!("The input cannot be shown to the person: {cause}"));
        if !IN_BROWSER {
            return Json::parse(self.json.text()).map_err(invalid_input);
        }
        let is_record = self.value.is_object() && !field(&self.value, "toJSON").is_function();
        let rows = if is_record { self.value.clone() } else { record(&[("value", &self.value)]) };
        let replacer = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(|_, value| as_json(value));
        let text = JSON::stringify_with_replacer(&rows, replacer.as_ref());
        let text = text.map_err(|thrown| unshowable(ToolError::from_js(thrown).message()))?;
        let json = Json::parse(text.as_string().unwrap_or_default());
        json.map_err(|problem| unshowable(&problem.to_string()))
    }
}

/// A stand-in for what `JSON.stringify` would drop, empty or throw at.
fn as_json(value: JsValue) -> JsValue {
    if value.is_bigint() || value.as_f64().is_some_and(|number| !number.is_finite()) {
        display(&value).into()
    } else if value.is_object() && (value.has_type::<Set>() || value.has_type::<Map>()) {
        Array::from(&value).into()
    } else {
        value
    }
}
