//! Leptos hooks for WebMCP: a component's tools live as long as it does. `docs/leptos.md` has a whole app.
#![warn(missing_docs)]

mod owned;
mod use_tool;
mod use_tools;

pub use use_tool::use_tool;
pub use use_tools::{ToolList, use_tools};
pub use webmcp_wasm::ToolState;
