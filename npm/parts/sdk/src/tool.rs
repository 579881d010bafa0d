//! From the object that `register` was given to a [`Tool`].

use js_sys::Function;
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Call, Question, Tool, ToolError};
use webmcp_wasm_dom::js::{display, field};

use crate::context::invoke;
use crate::standard_schema::validate;
use crate::sys::Definition;

pub fn build(definition: &Definition) -> Tool {
    let (name, description) = (display(&definition.name()), display(&definition.description()));
    let (execute, is_wrapped) = (definition.execute(), definition.is_wrapped());
    let unwrap = move |input| if is_wrapped { field(&input, "value") } else { input };
    let run = async move |(input, prepared), call| invoke(&execute, &input, call, prepared).await;
    let mut tool = if definition.asks() {
        let confirm = definition.confirm();
        let prepare = async move |input, call| prepare(&confirm, unwrap(input), call).await;
        Tool::untyped_prepared(name, description, definition.schema(), prepare, run)
    } else {
        let run = async move |input, call| run((unwrap(input), JsValue::UNDEFINED), call).await;
        Tool::untyped(name, description, definition.schema(), run)
    };
    if let Some(standard) = definition.standard() {
        tool = tool.checked_by(async move |input| validate(&standard, &input, is_wrapped).await);
    }
    match definition.title() {
        Some(title) => tool.title(title),
        None => tool,
    }
}

/// The question, and the input and value for `execute`.
async fn prepare(confirm: &JsValue, input: JsValue, call: Call) -> Result<(Question, (JsValue, JsValue)), ToolError> {
    let Some(prepare) = confirm.dyn_ref::<Function>() else {
        let has_words = confirm.is_string() || confirm.is_object();
        let question = if has_words { Question::from_js(confirm)? } else { Question::default() };
        // Fixed words cannot say what this call will do, so the input goes with them.
        return Ok((question.with_input(), (input, JsValue::UNDEFINED)));
    };
    let prepared = invoke(prepare, &input, call, JsValue::UNDEFINED).await?;
    let question = Question::from_js(&prepared).map_err(|fault| ToolError::new(format!("Nothing ran. {fault}")))?;
    Ok((question, (input, field(&prepared, "value"))))
}
