//! JSON Schema for tools: a checker whose messages a language model can act on and, with the
//! `typed` feature, schemas from Rust types in the shape that model providers accept.
//!
//! ```
//! use webmcp_wasm_schema::{Checker, Json};
//!
//! let checker = Checker::new(r#"{"properties": {"quantity": {"maximum": 99}}}"#)?;
//! let input = Json::parse(r#"{"quantity": 100}"#)?;
//! let invalid = checker.check(&input).unwrap_err();
//! assert_eq!(invalid.to_string(), "quantity: must be at most 99");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod abridge;
mod check;
mod compile;
#[cfg(feature = "typed")]
mod formats;
mod host;
/// For this project's storefront reader.
#[doc(hidden)]
pub mod json;
mod number;
mod parse;
mod path;
#[cfg(feature = "typed")]
mod read;
mod reference;
#[cfg(feature = "typed")]
mod rounding;
mod rule;
#[cfg(feature = "typed")]
mod shape;
mod stringify;
mod strings;

pub use abridge::Abridger;
pub use check::Checker;
pub use json::Json;
pub use parse::{MAX_BYTES, MAX_DEPTH, MAX_VALUES};
#[cfg(feature = "typed")]
pub use rounding::unsafe_integer;
#[cfg(feature = "typed")]
pub use shape::{InputSchema, defaults, output_schema};
pub use stringify::stringify;

use std::fmt;

/// The most characters that Chrome recommends for a tool's `name` and `description`, a `parameter`'s description
/// and a `result`, as a JSON object.
#[doc(hidden)]
pub const ADVISED_LENGTHS: &str = include_str!("../data/advised-lengths.json");

/// Where a value of a type sits in a tool's input, which is always an object.
///
/// ```
/// use webmcp_wasm_schema::{InputSchema, Placement};
/// assert_eq!(InputSchema::of::<Vec<String>>().unwrap().placement, Placement::Wrapped);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// The input is the value.
    Whole,
    /// The input is `{"value": …}`.
    Wrapped,
    /// The type has no content, like `()`.
    Absent,
}

/// Why a schema or a value was refused: one problem a line, each starting with its place.
///
/// ```
/// let error = webmcp_wasm_schema::Checker::new(r#"{"minimum": "3"}"#).err().unwrap();
/// assert_eq!(error.to_string(), "minimum: must be a number");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(String);

impl fmt::Display for Invalid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Invalid {}

impl From<Invalid> for String {
    fn from(invalid: Invalid) -> Self {
        invalid.0
    }
}
