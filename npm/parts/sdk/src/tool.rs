//! From the object that `register` was given to a [`Tool`].

use std::rc::Rc;

use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;
use webmcp_wasm::values::{display, field, items};
use webmcp_wasm::{Call, Question, Tool, ToolError};
use webmcp_wasm_schema::stringify;

use crate::context::invoke;
use crate::standard_schema::StandardSchema;
use crate::{function, type_error};

const NO_INPUT: &str = r#"{"type":"object","properties":{}}"#;

struct Code {
    standard: Option<StandardSchema>,
    execute: Function,
    confirm: JsValue,
}

pub fn read(tool: &JsValue, options: &JsValue) -> Result<Tool, JsValue> {
    let required = |key| match field(tool, key) {
        missing if missing.is_undefined() => Err(type_error(&["A tool needs a ", key])),
        value => Ok(display(&value)),
    };
    let either = |key, alias| given(field(tool, key)).unwrap_or_else(|| field(tool, alias));
    let (name, description) = (required("name")?, required("description")?);
    let input = either("inputSchema", "parameters");
    let code = Rc::new(Code {
        standard: StandardSchema::of(&input),
        execute: function(either("execute", "handler"), "execute")?,
        confirm: field(tool, "confirm"),
    });
    let input = schema_text(input, "input")?.unwrap_or_else(|| NO_INPUT.into());
    let annotations = field(tool, "annotations");
    let hint = |name| field(&annotations, name).is_truthy();

    let mut built = if asks(&code.confirm, hint("consequentialHint"))? {
        let for_prepare = code.clone();
        let prepare = async move |input, call| for_prepare.prepare(input, call).await;
        let run = async move |(input, prepared), call| invoke(&code.execute, &input, call, prepared).await;
        Tool::untyped_prepared(name, description, input, prepare, run)
    } else {
        Tool::untyped(name, description, input, async move |input, call| {
            invoke(&code.execute, &code.parse(input).await?, call, JsValue::UNDEFINED).await
        })
    };
    for (name, set) in [
        ("readOnlyHint", Tool::read_only as fn(Tool) -> Tool),
        ("untrustedContentHint", Tool::untrusted_content),
        ("debugging", Tool::debugging),
    ] {
        if hint(name) {
            built = set(built);
        }
    }
    if let Some(title) = given(field(tool, "title")) {
        built = built.title(display(&title));
    }
    if let Some(schema) = schema_text(field(tool, "outputSchema"), "output")? {
        built = built.output_schema(schema);
    }
    Ok(built.exposed_to(origins(field(options, "exposedTo"))?))
}

impl Code {
    async fn parse(&self, input: JsValue) -> Result<JsValue, ToolError> {
        match &self.standard {
            Some(schema) => schema.validate(&input).await,
            None => Ok(input),
        }
    }

    /// The question, and the input and value for `execute`.
    async fn prepare(&self, input: JsValue, call: Call) -> Result<(Question, (JsValue, JsValue)), ToolError> {
        let input = self.parse(input).await?;
        let Some(prepare) = self.confirm.dyn_ref::<Function>() else {
            // Fixed words cannot say what this call will do, so the input goes with them.
            let question = Question::from_js(&self.confirm).unwrap_or_default();
            return Ok((question.with_input(), (input, JsValue::UNDEFINED)));
        };
        let prepared = invoke(prepare, &input, call, JsValue::UNDEFINED).await?;
        let question = Question::from_js(&prepared)
            .ok_or_else(|| ToolError::new("Nothing ran: the tool's confirm function must return a question."))?;
        Ok((question, (input, field(&prepared, "value"))))
    }
}

fn asks(confirm: &JsValue, is_consequential: bool) -> Result<bool, JsValue> {
    if is_consequential && confirm.as_bool() == Some(false) {
        let fix = "A consequential tool always asks. To ask in your own way, use configure({dialog: {ask}})";
        return Err(type_error(&[fix]));
    }
    Ok(is_consequential || confirm.is_truthy() || confirm.is_string())
}

fn given(value: JsValue) -> Option<JsValue> {
    Some(value).filter(|value| !value.is_undefined())
}

/// `side` is "input" or "output".
fn schema_text(schema: JsValue, side: &str) -> Result<Option<String>, JsValue> {
    let schema = match StandardSchema::of(&schema) {
        Some(standard) => standard.json_schema(side)?,
        None if schema.is_undefined() => return Ok(None),
        None if schema.is_object() => schema,
        None => return Err(type_error(&[side, "Schema must be an object"])),
    };
    stringify(&schema).map(Some)
}

fn origins(origins: JsValue) -> Result<Vec<String>, JsValue> {
    let origins = match given(origins) {
        None => return Ok(Vec::new()),
        Some(origins) if origins.is_object() => Array::from(&origins),
        Some(_) => return Err(type_error(&["exposedTo must be a list of origins"])),
    };
    Ok(items(origins.into()).map(|origin| display(&origin)).collect())
}
