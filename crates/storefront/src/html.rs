//! Parses HTML where nothing in it runs or loads, also on a page that requires Trusted Types.

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{Node, js};

use crate::browser;
use crate::sys::{DomParser, Policy, TRUSTED_TYPES, Template};

/// The name for a page's `trusted-types` directive.
const POLICY_NAME: &str = "webmcp";

enum Trust {
    /// The browser has no Trusted Types.
    Implied,
    /// It lets any text through, so it must serve only inert parsing and never leave this module.
    Policy(Policy),
    Refused,
}

struct Parser {
    trust: Trust,
    template: Template,
}

thread_local!(static PARSER: Parser = Parser { trust: Trust::ask(), template: browser::create("template") });

impl Trust {
    fn ask() -> Self {
        let rules = js::record(&[("createHTML", &js::function(|html, _| html))]);
        match TRUSTED_TYPES.with(|factory| Some(factory.as_ref()?.create_policy(POLICY_NAME, &rules))) {
            None => Self::Implied,
            Some(Ok(policy)) => Self::Policy(policy),
            Some(Err(_)) => Self::Refused,
        }
    }

    fn vouch_for(&self, html: &JsValue) -> Option<JsValue> {
        match self {
            Self::Implied => Some(html.clone()),
            Self::Policy(policy) => Some(policy.create_html(html)),
            Self::Refused => None,
        }
    }
}

/// `None` if the page refuses our policy.
pub fn document(html: &JsValue) -> Option<Node> {
    let html = PARSER.with(|parser| parser.trust.vouch_for(html))?;
    DomParser::new().parse(&html, "text/html").ok().map(Node)
}

/// What `&name;` stands for. In an attribute, the browser decodes only whole names.
pub fn entity(name: &str) -> Option<String> {
    let html = JsValue::from(format!("<p title='&{name};'>"));
    PARSER.with(|Parser { trust, template }| {
        match trust.vouch_for(&html) {
            Some(html) => template.set_trusted_html(&html).ok()?,
            // This one needs no policy, but not every browser has it.
            None => template.set_sanitised_html(&html).ok()?,
        }
        template.content().first_element_child()?.get_attribute("title")
    })
}
