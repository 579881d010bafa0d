//! Results that are `Serialize` alone.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use crate::call::Call;
use crate::error::ToolError;

/// Lets a handler return a type that has no `JsonSchema`. The tool lists no schema for its result.
///
/// ```
/// use webmcp_wasm::{Tool, without_output_schema};
///
/// #[derive(serde::Serialize)]
/// struct Cart {
///     count: u32,
/// }
///
/// Tool::new("view_cart", "Show the cart.", without_output_schema(async |(): (), _| Ok(Cart { count: 0 })));
/// ```
pub fn without_output_schema<I, O: Serialize>(
    handler: impl AsyncFn(I, Call) -> Result<O, ToolError>,
) -> impl AsyncFn(I, Call) -> Result<Schemaless<O>, ToolError> {
    async move |input, call| handler(input, call).await.map(Schemaless)
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct Schemaless<T>(T);

impl<T> JsonSchema for Schemaless<T> {
    fn schema_name() -> Cow<'static, str> {
        "AnyValue".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        true.into()
    }
}
