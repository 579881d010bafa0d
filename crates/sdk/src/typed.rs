//! Tools from serde and schemars types.

use std::any::TypeId;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use webmcp_wasm_schema::{Checker, InputSchema, Placement, defaults, output_schema, unsafe_integer};

use crate::definition::{Schema, SchemaSource};
use crate::error::{invalid_input, invalid_output};
use crate::input::Input;
use crate::steps::{Handed, Output, Reader, Steps};
use crate::{Call, Question, Tool, ToolError};

/// A type that a tool can take: any that is `Deserialize` and `JsonSchema`, and `()` for no input.
///
/// ```
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Search {
///     /// Words from the product's name.
///     query: String,
/// }
///
/// webmcp_wasm::Tool::new("search", "Find products.", async |it: Search, _| Ok(it.query));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's input",
    label = "needs `Deserialize` and `JsonSchema`",
    note = "add `#[derive(serde::Deserialize, schemars::JsonSchema)]` to `{Self}`"
)]
pub trait ToolInput: DeserializeOwned + JsonSchema + 'static {}

#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + JsonSchema + 'static> ToolInput for T {}

/// A type that a tool can return: any that is `Serialize` and `JsonSchema`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's result",
    label = "needs `Serialize` and `JsonSchema`",
    note = "add `#[derive(serde::Serialize, schemars::JsonSchema)]` to `{Self}`",
    note = "with `without_output_schema`, as an option of `#[tool]` or around a closure, `Serialize` is enough"
)]
pub trait ToolOutput: Serialize + JsonSchema + 'static {}

#[diagnostic::do_not_recommend]
impl<T: Serialize + JsonSchema + 'static> ToolOutput for T {}

impl Tool {
    /// A tool whose schemas come from its handler's types.
    pub fn new<I: ToolInput, O: ToolOutput>(
        name: impl Into<String>,
        description: impl Into<String>,
        handler: impl AsyncFn(I, Call) -> Result<O, ToolError> + 'static,
    ) -> Self {
        Self::from_steps(name.into(), description.into(), schemas::<I, O>(), Steps::new(reader::<I>(), handler, write))
    }

    /// A consequential tool in two steps. `prepare` makes the question from the input and live
    /// state, or fails before anyone is asked. After a yes, `handler` gets the value that `prepare`
    /// made, so what runs is what was approved.
    ///
    /// ```
    /// use webmcp_wasm::{Question, Tool, ToolError};
    /// # struct Cart { cents: u32 }
    /// # async fn fetch_cart() -> Result<Cart, ToolError> { Ok(Cart { cents: 1 }) }
    /// # async fn place_order(_: Cart) -> Result<u32, ToolError> { Ok(1) }
    ///
    /// Tool::prepared(
    ///     "checkout",
    ///     "Place the order.",
    ///     async |(): (), _| {
    ///         let cart = fetch_cart().await?;
    ///         let total = format!("${}.{:02}", cart.cents / 100, cart.cents % 100);
    ///         Ok((Question::new("Place the order?").total("Total", total), cart))
    ///     },
    ///     async |cart, _| place_order(cart).await,
    /// );
    /// ```
    pub fn prepared<I: ToolInput, P: 'static, O: ToolOutput>(
        name: impl Into<String>,
        description: impl Into<String>,
        prepare: impl AsyncFn(I, Call) -> Result<(Question, P), ToolError> + 'static,
        handler: impl AsyncFn(P, Call) -> Result<O, ToolError> + 'static,
    ) -> Self {
        let steps = Steps::new(reader::<I>(), handler, write);
        let mut tool = Self::from_steps(name.into(), description.into(), schemas::<I, O>(), steps);
        tool.steps.ask_prepared(prepare);
        tool.consequential()
    }
}

fn schemas<I: ToolInput, O: ToolOutput>() -> [SchemaSource; 2] {
    let input = || {
        let schema = InputSchema::of::<I>()?;
        Ok(Schema {
            listed: serde_json::to_string(&schema.listed).ok(),
            checked: serde_json::to_string(&schema.checked).ok(),
            placement: schema.placement,
        })
    };
    let output = || {
        let schema = output_schema::<O>().and_then(|it| serde_json::to_string(&it).ok());
        SchemaSource::Text(schema).make()
    };
    [SchemaSource::Type(TypeId::of::<I>(), input), SchemaSource::Type(TypeId::of::<O>(), output)]
}

fn reader<I: ToolInput>() -> Reader {
    Reader { read: read::<I>, defaults: defaults::<I> }
}

fn read<I: ToolInput>(input: &Input, checker: &Checker, placement: Placement) -> Result<Handed, ToolError> {
    Ok(Box::new(checker.read::<I>(&input.json, &input.value, placement).map_err(invalid_input)?))
}

fn write<O: Serialize>(output: O) -> Result<Output, ToolError> {
    let json = exact_json(&output).map_err(|cause| invalid_output(&cause))?;
    Ok(Output::Json(json))
}

pub(crate) fn exact_json(value: &impl Serialize) -> Result<String, String> {
    let json = serde_json::to_string(value).map_err(|error| error.to_string())?;
    match unsafe_integer(&json) {
        Some(integer) => Err(format!("JavaScript would round {integer}; make it a string.")),
        None => Ok(json),
    }
}
