//! WebMCP tools from Rust types. A model gets a schema that it understands, input is checked before
//! your code sees it, and a consequential tool runs only after the person's yes.
//!
//! ```
//! use schemars::JsonSchema;
//! use serde::Deserialize;
//! use webmcp_wasm::{ToolError, tool};
//!
//! #[derive(Deserialize, JsonSchema)]
//! struct Greeting {
//!     /// Whom to greet.
//!     #[schemars(length(max = 40))]
//!     name: String,
//! }
//!
//! /// Greet someone by name.
//! #[tool(read_only)]
//! async fn greet(greeting: Greeting) -> Result<String, ToolError> {
//!     Ok(format!("Hello, {}!", greeting.name))
//! }
//!
//! greet_tool().register()?.forget();
//! # Ok::<(), webmcp_wasm::Error>(())
//! ```
//!
//! Outside a browser, as in server rendering, registering checks the schema and does nothing more.
#![warn(missing_docs)]

mod browser;
mod call;
mod caller;
#[cfg(feature = "typed")]
mod choices;
mod client;
#[cfg(feature = "typed")]
mod confirm;
mod definition;
mod error;
mod execute;
mod handler;
mod input;
mod listing;
mod log;
mod offer;
mod pipeline;
mod question;
mod registration;
#[cfg(feature = "typed")]
mod schemaless;
mod steps;
mod subscription;
#[cfg(all(feature = "typed", not(target_arch = "wasm32")))]
pub mod testing;
mod tool;
#[cfg(feature = "typed")]
mod typed;
mod untyped;

pub use browser::settings::Dialog;
pub use call::Call;
pub use client::changes::{Changes, changes};
pub use client::live::on_tools;
#[cfg(feature = "typed")]
pub use client::typed::call;
pub use client::{ToolInfo, tools, tools_from};
/// For `#[tool]`.
#[cfg(feature = "typed")]
#[doc(hidden)]
pub use confirm::{ConfirmFunction, ConfirmMethod};
pub use definition::Annotations;
pub use error::{Error, ToolError};
pub use handler::{fallible, plain};
pub use log::{CallRecord, on_call, on_call_with_payloads};
pub use offer::Offer;
pub use offer::component::{Component, ToolState};
pub use question::Question;
pub use registration::Registration;
#[cfg(feature = "typed")]
pub use schemaless::without_output_schema;
pub use subscription::Subscription;
pub use tool::Tool;
#[cfg(feature = "typed")]
pub use typed::{ToolInput, ToolOutput};
/// Adds a function `NAME_tool()` that builds a [`Tool`] from the function or method `NAME`, async or not.
///
/// The doc comment is the description. The function takes at most one input and, if it likes, a
/// [`Call`]. It returns a value, or a `Result` whose error converts to [`ToolError`].
///
/// | Option | Effect |
/// |---|---|
/// | `name = "…"`, `description = "…"` | Replace the function's name and doc comment |
/// | `title = "…"`, `exposed_to = ["…"]` | The builder methods of those names |
/// | `read_only`, `consequential`, `untrusted_content`, `debugging` | Likewise |
/// | `without_output_schema` | Lists no schema for the result, which then needs no `JsonSchema` |
/// | `confirm = path` | [`Tool::prepared`], with `path` as the first step |
///
/// On a method, `NAME_tool(&self)` clones `self`, so keep what tools share behind an `Rc`.
///
/// ```
/// use webmcp_wasm::{Call, Question, ToolError, tool};
///
/// #[derive(Clone)]
/// struct Shop;
///
/// impl Shop {
///     async fn review(&self, _: (), _: Call) -> Result<(Question, u32), ToolError> {
///         let cents = 2450;
///         Ok((Question::new("Place the order?").detail("Total", "$24.50"), cents))
///     }
///
///     /// Place the order.
///     #[tool(confirm = Self::review)]
///     async fn checkout(&self, approved_cents: u32) -> String {
///         format!("Charged {approved_cents} cents.")
///     }
/// }
///
/// let _registration = Shop.checkout_tool().register()?;
/// # Ok::<(), webmcp_wasm::Error>(())
/// ```
#[cfg(feature = "typed")]
pub use webmcp_wasm_macros::tool;

type Task<'a, T> = std::pin::Pin<Box<dyn Future<Output = T> + 'a>>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
