//! Next's `redirect()` works by throwing, also when the server action that called it has succeeded.

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::js::{field, text};

use crate::sys::report_error;

/// The address that the page is going to, if `thrown` is a redirect.
pub fn follow(thrown: &JsValue) -> Option<String> {
    // `NEXT_REDIRECT;push;/address;307;`
    let digest = text(thrown, "digest")?;
    let (_history, rest) = digest.strip_prefix("NEXT_REDIRECT;")?.split_once(';')?;
    let (address, _status) = rest.strip_suffix(';')?.rsplit_once(';')?;
    // The router follows a server action's redirect by itself, and any other only when it is uncaught.
    if field(thrown, "handled").is_falsy() {
        report_error(thrown).ok()?;
    }
    Some(address.into())
}
