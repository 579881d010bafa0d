//! What the shop's owner switches on.

use serde::{Deserialize, Serialize};

/// Which tools a page gets.
///
/// ```
/// use webmcp_wasm_storefront::{Action, Options};
///
/// # async fn example() -> Result<(), String> {
/// let actions = vec![Action::new("add_to_cart"), Action { consequential: true, ..Action::new("buy_now") }];
/// webmcp_wasm_storefront::start(Options { read: true, actions, ignore: Some(".reviews".into()) }).await
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Options {
    /// Whether to offer the six tools that search, read and navigate.
    pub read: bool,
    /// The `data-mcp-tool` names that become tools. No other name does.
    pub actions: Vec<Action>,
    /// A CSS selector for regions to ignore, besides those marked `data-mcp-ignore`.
    pub ignore: Option<String>,
}

/// A name that annotated elements may offer as a tool. Under a cart tool's name it marks that tool as consequential.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    /// The tool's name, and the value of `data-mcp-tool`.
    pub name: String,
    /// Takes the place of `data-mcp-description`.
    pub description: Option<String>,
    /// Whether the person is asked before each call, whatever the elements say.
    pub consequential: bool,
}

impl Action {
    /// An action that is described and marked by its elements.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}
