//! What a browser already has, and would cost tens of kilobytes to link.
//! Tests and fuzzing run without one, and get the standard library's nearest answer.

use js_sys::{Date, JsString};
use webmcp_wasm_dom::IN_BROWSER;
use webmcp_wasm_dom::js::display;

use crate::html;

/// What `&name;` stands for.
pub fn entity(name: &str) -> Option<String> {
    if IN_BROWSER { html::entity(name) } else { None }
}

pub fn lower_case(text: &str) -> String {
    if IN_BROWSER { JsString::from(text).normalize("NFC").to_lower_case().into() } else { text.to_lowercase() }
}

pub fn digits(number: f64) -> String {
    if IN_BROWSER { display(&number.into()) } else { number.to_string() }
}

/// Whether an ISO 8601 moment is over. `None` if it is no such moment.
pub fn is_past(moment: &str) -> Option<bool> {
    let time = IN_BROWSER.then(|| Date::parse(moment))?;
    time.is_finite().then(|| time < Date::now())
}
