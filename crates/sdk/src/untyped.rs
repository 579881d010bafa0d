//! Tools whose schema is only known at run time. They link neither serde nor schemars.

use std::rc::Rc;

use js_sys::{Function, JSON};
use wasm_bindgen::JsValue;
use web_sys::AbortSignal;

use crate::definition::SchemaSource;
use crate::error::invalid_output;
use crate::execute;
use crate::pipeline::Pipeline;
use crate::steps::{Output, Reader, Steps};
use crate::{Call, Error, Question, Tool, ToolError};

impl Tool {
    /// A tool from the text of a JSON Schema, whose handler takes and returns JavaScript values.
    /// The input has passed the schema.
    ///
    /// ```
    /// let schema = r#"{"type": "object", "properties": {"text": {"type": "string"}}}"#;
    /// webmcp_wasm::Tool::untyped("echo", "Repeat the input.", schema, async |input, _| Ok(input));
    /// ```
    pub fn untyped(
        name: impl Into<String>,
        description: impl Into<String>,
        input_schema: impl Into<String>,
        handler: impl AsyncFn(JsValue, Call) -> Result<JsValue, ToolError> + 'static,
    ) -> Self {
        Self::from_steps(name.into(), description.into(), schemas(input_schema), Steps::new(READER, handler, write))
    }

    /// A consequential [`untyped`](Self::untyped) tool in two steps. `prepare` makes the question
    /// and a value; after a yes, `handler` gets that value.
    ///
    /// ```
    /// use webmcp_wasm::{Question, Tool};
    ///
    /// Tool::untyped_prepared(
    ///     "subscribe",
    ///     "Start a subscription.",
    ///     r#"{"type": "object"}"#,
    ///     async |_, _| Ok((Question::new("Subscribe for $5 a month?"), 5)),
    ///     async |dollars, _| Ok(dollars.into()),
    /// );
    /// ```
    pub fn untyped_prepared<P: 'static>(
        name: impl Into<String>,
        description: impl Into<String>,
        input_schema: impl Into<String>,
        prepare: impl AsyncFn(JsValue, Call) -> Result<(Question, P), ToolError> + 'static,
        handler: impl AsyncFn(P, Call) -> Result<JsValue, ToolError> + 'static,
    ) -> Self {
        let steps = Steps::new(READER, handler, write);
        let mut tool = Self::from_steps(name.into(), description.into(), schemas(input_schema), steps);
        tool.steps.ask_prepared(prepare);
        tool.consequential()
    }

    /// For this project's JavaScript bindings: `check` judges an untyped tool's input in the
    /// schema's place, and what it gives is shown and run.
    #[doc(hidden)]
    pub fn checked_by(mut self, check: impl AsyncFn(JsValue) -> Result<JsValue, ToolError> + 'static) -> Self {
        let check = Rc::new(check);
        self.steps.own_check = Some(Rc::new(move |input| {
            let check = check.clone();
            Box::pin(async move { check(input).await })
        }));
        self
    }

    /// For this project's JavaScript bindings, which list a tool themselves: its `execute`, until
    /// `withdrawn` aborts.
    #[doc(hidden)]
    pub fn into_execute(self, withdrawn: &AbortSignal) -> Result<Function, Error> {
        Ok(execute::function(Rc::new(Pipeline::new(self.definition, self.steps)?.0), withdrawn))
    }
}

const READER: Reader = Reader { read: |input, _, _| Ok(Box::new(input.value.clone())), defaults: |_| Vec::new() };

fn schemas(input: impl Into<String>) -> [SchemaSource; 2] {
    [Some(input.into()), None].map(SchemaSource::Text)
}

/// A result goes out as it is, once it is known to serialise. Its text never enters wasm.
fn write(value: JsValue) -> Result<Output, ToolError> {
    let text = JSON::stringify(&value).map_err(|thrown| invalid_output(ToolError::from_js(thrown).message()))?;
    let is_finite = value.as_f64().is_none_or(f64::is_finite);
    Ok(Output::Js(if text.is_string() && is_finite { value } else { JsValue::NULL }))
}
