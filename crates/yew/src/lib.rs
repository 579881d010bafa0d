//! Yew hooks for WebMCP: a component's tools live as long as it does.
//!
//! ```
//! use webmcp_wasm::Tool;
//! use webmcp_yew::use_tool;
//! use yew::prelude::*;
//!
//! #[component]
//! fn Counter() -> Html {
//!     let count = use_state(|| 0_u32);
//!     let handle = count.clone();
//!     use_tool(Tool::new("increment", "Add one to the counter.", async move |(): (), _| {
//!         let next = *handle + 1;
//!         handle.set(next);
//!         Ok(next)
//!     }));
//!     html! { <p>{ *count }</p> }
//! }
//! ```
#![warn(missing_docs)]

mod idle;
#[cfg(feature = "inspector")]
mod inspector;
mod offer;
mod use_tool;
mod use_tools;

#[cfg(feature = "inspector")]
pub use inspector::{Inspector, InspectorProps};
pub use offer::{offer, send};
pub use use_tool::use_tool;
pub use use_tools::use_tools;
pub use webmcp_wasm::ToolState;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/yew.md")]
struct Manual;
