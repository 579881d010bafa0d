//! Adapters that make a handler of other kinds of closure.

use crate::call::Call;
use crate::error::ToolError;

/// Makes a handler of a closure that is not async.
///
/// ```
/// use webmcp_wasm::{Tool, plain};
///
/// Tool::new("double", "Double a number.", plain(|number: u16| Ok(u32::from(number) * 2)));
/// ```
pub fn plain<I, O>(handler: impl Fn(I) -> Result<O, ToolError>) -> impl AsyncFn(I, Call) -> Result<O, ToolError> {
    async move |input, _| handler(input)
}

/// Lets a closure return any error that `?` converts, such as `anyhow::Error`, as a `#[tool]`
/// function may. The constructors cannot take that directly, since Rust could then not tell the
/// error type of a closure that only says `Ok(…)`.
///
/// ```
/// use anyhow::ensure;
/// use webmcp_wasm::{Tool, fallible};
///
/// Tool::new("halve", "Halve a number.", fallible(async |number: u32, _| {
///     ensure!(number % 2 == 0, "Give an even number.");
///     Ok(number / 2)
/// }));
/// ```
pub fn fallible<I, O, E: Into<ToolError>>(
    handler: impl AsyncFn(I, Call) -> Result<O, E>,
) -> impl AsyncFn(I, Call) -> Result<O, ToolError> {
    async move |input, call| handler(input, call).await.map_err(Into::into)
}
