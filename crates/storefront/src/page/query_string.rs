//! A form's entries, spelt as the form would send them.

use js_sys::{Array, JsString, RegExp};
use wasm_bindgen::prelude::*;
use web_sys::{File, FormData, HtmlAnchorElement, UrlSearchParams};
use webmcp_wasm_dom::Node;

use crate::{browser, sys};

/// By its iterator, since Prototype.js replaces `Array.from` with one that takes none.
pub fn entries(data: &FormData) -> impl Iterator<Item = (String, JsValue)> + use<> {
    let pair = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        (entry.get(0).as_string().unwrap_or_default(), entry.get(1))
    };
    data.entries().into_iter().flatten().map(pair)
}

pub fn of(form: &Node, data: &FormData) -> String {
    let pairs = UrlSearchParams::new().unwrap_throw();
    for (name, value) in entries(data) {
        let text = value.dyn_ref::<File>().map_or_else(|| value.as_string().unwrap_or_default(), File::name);
        pairs.append(&name, &text.replace("\r\n", "\n").replace(['\r', '\n'], "\r\n"));
    }
    if form.is("acceptCharset") { pairs.to_string().into() } else { in_page_encoding(&pairs.to_string()) }
}

/// The address of a GET form's request.
pub fn onto(action: &str, query: &str) -> String {
    format!("{}?{query}", action.split(['?', '#']).next().unwrap_or_default())
}

/// A form spells its query in the page's encoding, and so does a link. `URLSearchParams` knows only UTF-8.
fn in_page_encoding(query: &JsString) -> String {
    let (beyond_ascii, link) = (RegExp::new("(%[89A-F].)+", "g"), browser::create::<HtmlAnchorElement>("a"));
    let query = sys::DECODE_URI_COMPONENT.with(|decode| query.replace_by_pattern_with_function(&beyond_ascii, decode));
    link.set_href(&format!("/?{}", String::from(query)));
    link.search().trim_start_matches('?').into()
}
