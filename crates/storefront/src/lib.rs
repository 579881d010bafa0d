//! A shop's tools for agents: search, browse, the cart and the way to checkout, and actions from the elements
//! that its pages annotate with `data-mcp-tool`. They work on WooCommerce, on any shop's markup, and on an app's
//! own [`shop::Shop`].
//!
//! The script tag loads this crate at an agent's first call. A Rust app calls [`start`] or builds a [`Storefront`].
#![warn(missing_docs)]

mod act;
mod app;
mod backends;
mod browser;
mod caller;
mod convert;
mod errors;
mod html;
mod options;
mod page;
#[doc(hidden)]
pub mod read;
pub mod shop;
mod sys;
mod tools;
mod turn;
mod view;
mod wait;

pub use app::{Storefront, start};
/// For implementing [`shop::Shop`].
pub use async_trait::async_trait;
pub use options::{Action, Options};
#[doc(hidden)]
pub use tools::serve;
