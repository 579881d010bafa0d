//! Tells the changes that bear on a tool from all the others that a page makes.

use wasm_bindgen::JsValue;
use web_sys::MutationObserver;
use webmcp_wasm_polyfill::page::{self as dom, Mutation, Node, js};

const ATTRIBUTES: &str = "data-mcp-tool data-mcp-ignore toolname tooldescription toolparamdescription action method \
    role form name type required disabled readonly multiple min max step value";
const PARTS: &str = "[data-mcp-tool],[data-mcp-ignore],form,input,select,textarea,option,fieldset,[type=submit i],\
    script[type*='ld+json' i],[itemtype*=SearchAction i]";

thread_local! {
    static OBSERVER: MutationObserver = dom::observer(|records| {
        if any_matters(records) {
            super::page_changed();
        }
    });
    static EVERY_ATTRIBUTE: JsValue = js::record(&[("attributes", &JsValue::TRUE)]);
}

pub fn start() {
    OBSERVER.with(|observer| dom::observe(observer, &dom::document(), ATTRIBUTES, false));
}

/// Any `data-mcp-*` attribute may appear on an annotated element, and a filter cannot name them all.
pub fn closely(element: &Node) {
    let observer = OBSERVER.with(|observer| Node(observer.into()));
    EVERY_ATTRIBUTE.with(|options| observer.call2("observe", element, options));
}

/// Looks at the changes that have not been reported yet.
pub fn has_news() -> bool {
    any_matters(OBSERVER.with(MutationObserver::take_records).into())
}

fn any_matters(records: JsValue) -> bool {
    Mutation::all(records).any(|mutation| matters(&mutation))
}

fn matters(mutation: &Mutation) -> bool {
    let target = mutation.target();
    if let Some(attribute) = mutation.attribute() {
        if attribute == "value" {
            // Frameworks write a text field's on every keystroke.
            return target.matches("option,[type=radio i],[type=checkbox i]");
        }
        let is_watched = || ATTRIBUTES.split_ascii_whitespace().any(|name| name == attribute);
        return attribute.starts_with("data-mcp-") || (is_watched() && target.matches(PARTS));
    }
    target.matches("script[type*='ld+json' i],option")
        || mutation.added().chain(mutation.removed()).any(|node| !node.select_with_self(PARTS).is_empty())
}
