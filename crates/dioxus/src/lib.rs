//! Dioxus hooks for WebMCP: a component's tools live as long as it does. `docs/dioxus.md` has a whole app.
#![warn(missing_docs)]

mod use_tool;
mod use_tools;

pub use use_tool::use_tool;
pub use use_tools::use_tools;
pub use webmcp_wasm::ToolState;
