//! From a definition to a [`Tool`]. The definition's code is read for each call, as a render may have replaced it.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Call, Question, Tool, ToolError};
use webmcp_wasm_dom::PageWide;
use webmcp_wasm_dom::js::{display, field, record};
use webmcp_wasm_dom::wait::resolve;

use crate::context::invoke;
use crate::owner::Reporter;
use crate::redirect;
use crate::standard_schema::validate;
use crate::sys::{Definition, Wrapped};

thread_local!(static LAST_REGISTRATION: PageWide = PageWide::new("webmcp.registration"));

/// A call's code and values. They are taken before a question, so that a yes runs what asked.
struct Run {
    execute: Function,
    input: JsValue,
    prepared: JsValue,
}

pub fn build(definition: &Definition) -> Tool {
    let (name, description) = (display(&definition.name()), display(&definition.description()));
    let latest = definition.clone();
    let mut tool = if definition.annotations().asks() {
        let prepare = async move |input, call| Run::new(&latest, input).prepare(latest.confirm(), call).await;
        Tool::untyped_prepared(name, description, definition.schema(), prepare, Run::finish)
    } else {
        let run = async move |input, call| Run::new(&latest, input).finish(call).await;
        Tool::untyped(name, description, definition.schema(), run)
    };
    if let Some(first) = definition.standard() {
        let latest = definition.clone();
        tool = tool.checked_by(async move |input| {
            validate(latest.standard().as_ref().unwrap_or(&first), &input, latest.is_wrapped()).await
        });
    }
    if let Some(owner) = definition.owner() {
        tool = tool.tracked(Reporter::new(owner));
    }
    // The tools that a call brought in are listed by the time of its result.
    tool = tool.observe(|| async |_| drop(resolve(Ok(LAST_REGISTRATION.with(PageWide::get))).await));
    let title = definition.title();
    if title.is_null_or_undefined() { tool } else { tool.title(display(&title)) }
}

impl Run {
    fn new(definition: &Definition, input: JsValue) -> Self {
        let input = if definition.is_wrapped() { input.unchecked_ref::<Wrapped>().value() } else { input };
        Self { execute: definition.execute(), input, prepared: JsValue::UNDEFINED }
    }

    async fn prepare(self, confirm: JsValue, call: Call) -> Result<(Question, Self), ToolError> {
        let Some(prepare) = confirm.dyn_ref::<Function>() else {
            let has_words = confirm.is_string() || confirm.is_object();
            let question = if has_words { Question::from_js(&confirm)? } else { Question::default() };
            // Fixed words cannot say what this call will do, so the input goes with them.
            return Ok((question.with_input(), self));
        };
        let failure = |thrown| match redirect::follow(&thrown) {
            Some(address) => ToolError::new(format!("Nothing ran. The page went to {address}")),
            None => ToolError::from_js(thrown),
        };
        let prepared = invoke(prepare, &self.input, call, &self.prepared).await.map_err(failure)?;
        let question = Question::from_js(&prepared).map_err(|fault| ToolError::new(format!("Nothing ran. {fault}")))?;
        Ok((question, Self { prepared: field(&prepared, "value"), ..self }))
    }

    async fn finish(self, call: Call) -> Result<JsValue, ToolError> {
        invoke(&self.execute, &self.input, call, &self.prepared).await.or_else(|thrown| {
            let address = redirect::follow(&thrown).ok_or_else(|| ToolError::from_js(thrown))?;
            Ok(record(&[
                ("url", &address.into()),
                ("note", &"The tool ran, and sent the page to this address.".into()),
            ]))
        })
    }
}
