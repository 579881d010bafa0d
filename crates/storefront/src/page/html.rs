//! Parses HTML where nothing in it runs or loads, also on a page that requires Trusted Types.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{self as dom, Node, js};

/// The name for a page's `trusted-types` directive.
const POLICY_NAME: &str = "webmcp";

enum Trust {
    /// The browser has no Trusted Types.
    Implied,
    /// It lets any text through, so it must serve only inert parsing and never leave this module.
    Policy(Node),
    Refused,
}

thread_local!(static TRUST: Trust = ask_for_trust());

fn ask_for_trust() -> Trust {
    let Some(factory) = Node::new(js::field(&dom::window(), "trustedTypes")) else { return Trust::Implied };
    let unchanged: Function = js::function(|html, _| html);
    let policy = factory.call2("createPolicy", &POLICY_NAME.into(), &js::record(&[("createHTML", &unchanged)]));
    Node::new(policy).map_or(Trust::Refused, Trust::Policy)
}

fn trusted(html: &JsValue) -> Option<JsValue> {
    TRUST.with(|trust| match trust {
        Trust::Implied => Some(html.clone()),
        Trust::Policy(policy) => Some(policy.call("createHTML", html)),
        Trust::Refused => None,
    })
}

/// `None` if the page refuses our policy.
pub fn document(html: &JsValue) -> Option<Node> {
    Node::new(super::construct("DOMParser", &[]).ok()?.call2("parseFromString", &trusted(html)?, &"text/html".into()))
}

/// What `&name;` stands for. In an attribute, the browser decodes only whole names.
pub fn entity(name: &str) -> Option<String> {
    thread_local!(static TEMPLATE: Node = Node::create("template"));
    let (template, html) = (TEMPLATE.with(Node::clone), JsValue::from(["<p title='&", name, ";'>"].concat()));
    match trusted(&html) {
        Some(html) => template.set("innerHTML", &html),
        // This one sanitises, and so needs no policy.
        None => drop(template.call("setHTML", &html)),
    }
    template.node("content")?.node("firstChild")?.attribute("title")
}
