//! What the shop's owner switches on.

use wasm_bindgen::JsValue;
use webmcp_wasm_polyfill::page::Node;

/// Which tools a page gets.
///
/// ```
/// use webmcp_wasm_storefront::{Action, Options};
///
/// let actions = vec![Action::new("add_to_cart"), Action { consequential: true, ..Action::new("buy_now") }];
/// let options = Options { read: true, actions, ignore: Some(".reviews".into()) };
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Whether to offer the tools that read structured data.
    pub read: bool,
    /// The `data-mcp-tool` names that become tools. No other name does.
    pub actions: Vec<Action>,
    /// A CSS selector for regions to ignore, besides those marked `data-mcp-ignore`.
    pub ignore: Option<String>,
}

/// A name that annotated elements may offer as a tool.
///
/// ```
/// assert!(!webmcp_wasm_storefront::Action::new("add_to_cart").consequential);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    ///
    /// ```
    /// assert_eq!(webmcp_wasm_storefront::Action::new("add_to_cart").name, "add_to_cart");
    /// ```
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

impl Options {
    /// Reads `data-storefront`, `data-actions`, `data-consequential` and `data-ignore`.
    ///
    /// ```no_run
    /// # let script = wasm_bindgen::JsValue::NULL;
    /// let options = webmcp_wasm_storefront::Options::from_script_tag(&script);
    /// ```
    pub fn from_script_tag(script: &JsValue) -> Self {
        let script = Node(script.clone());
        let asked = script.attribute("data-consequential").filter(|value| is_on(value));
        let mut actions: Vec<_> =
            names(&script.attribute("data-actions").unwrap_or_default()).map(Action::new).collect();
        if let Some(asked) = asked {
            let is_listed = |name: &str| actions.iter().any(|action| action.name.eq_ignore_ascii_case(name));
            // A bare attribute, "true" or a misspelt name must not leave the meant action unguarded.
            let means_all = names(&asked).next().is_none() || !names(&asked).all(is_listed);
            for action in &mut actions {
                action.consequential = means_all || names(&asked).any(|name| name.eq_ignore_ascii_case(&action.name));
            }
        }
        Self {
            read: script.attribute("data-storefront").is_some_and(|value| is_on(&value)),
            actions,
            ignore: script.attribute("data-ignore").filter(|selector| !selector.trim().is_empty()),
        }
    }

    /// Adds what `more` switches on. Nothing is ever switched off, least of all a question to the person.
    pub(crate) fn extend(&mut self, more: Self) {
        self.read |= more.read;
        for action in more.actions {
            match self.actions.iter_mut().find(|known| known.name.eq_ignore_ascii_case(&action.name)) {
                Some(known) => {
                    known.consequential |= action.consequential;
                    known.description = action.description.or(known.description.take());
                }
                None => self.actions.push(action),
            }
        }
    }
}

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(|it: char| it.is_whitespace() || matches!(it, ',' | ';')).filter(|name| !name.is_empty())
}

/// Templates print a flag that is off as often as they leave it out.
pub(crate) fn is_on(value: &str) -> bool {
    !["false", "0", "no", "off"].iter().any(|off| value.trim().eq_ignore_ascii_case(off))
}
