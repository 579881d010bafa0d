//! WebMCP tools from a shop's markup: searching and reading from its schema.org data, and actions
//! from the elements that it annotates with `data-mcp-tool`.
//!
//! The script tag loads this crate for `data-storefront` and `data-actions`. A Rust app calls [`start`].
#![warn(missing_docs)]

mod act;
mod context;
mod live;
mod options;
mod page;
#[doc(hidden)]
pub mod read;
mod sys;
mod tools;
mod wait;

pub use options::{Action, Options};

use webmcp_wasm_polyfill::page as dom;

/// Offers the tools for the life of the page, and keeps them in step with it. Completes once the
/// page is parsed and they are listed. A further call adds to the earlier ones.
///
/// `document.modelContext` has to be there already: see `webmcp_wasm_polyfill::install`.
/// Does nothing outside a browser.
///
/// # Errors
///
/// For an action name that no tool can have, or an `ignore` that is no selector. Nothing is switched on then.
///
/// ```
/// use webmcp_wasm_storefront::{Action, Options, start};
///
/// # async fn example() -> Result<(), String> {
/// start(Options { read: true, actions: vec![Action::new("add_to_cart")], ignore: None }).await?;
/// # Ok(()) }
/// ```
pub async fn start(options: Options) -> Result<(), String> {
    if let Some(action) = options.actions.iter().find(|action| !is_tool_name(&action.name)) {
        return Err(["The action \"", &action.name, "\" needs a name of 1 to 128 letters, digits, _, - and ."].concat());
    }
    if !cfg!(target_family = "wasm") || !dom::document().is_object() {
        return Ok(());
    }
    if let Some(selector) = &options.ignore {
        // A browser closes an open bracket at the end of a selector, but not in the middle of a list.
        if !dom::Node::create("p").matches(&[selector, ",p"].concat()) {
            return Err(["The regions to ignore, \"", selector, "\", are not a CSS selector"].concat());
        }
        page::fence_off(selector);
    }
    live::start(options).await;
    Ok(())
}

fn is_tool_name(name: &str) -> bool {
    (1..=128).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_-.".contains(&it))
}
