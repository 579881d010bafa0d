//! The origins in `exposedTo` and `fromOrigins`.

use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::Url;

use crate::fault::Fault;

/// How an opaque origin is written. It is the same as no other origin, itself included.
pub const OPAQUE: &str = "null";

pub fn same(one: &str, other: &str) -> bool {
    one == other && one != OPAQUE
}

pub fn of_url(url: &str) -> Option<String> {
    Url::new(url).ok().map(|url| if url.protocol() == "file:" { "file://".into() } else { url.origin() })
}

pub fn of_urls(urls: Option<Array>) -> Result<Vec<String>, JsValue> {
    let secure_origin = |url: JsValue| {
        let url = url.as_string().unwrap_or_default();
        let origin = of_url(&url).filter(|origin| is_trustworthy(origin));
        origin.ok_or_else(|| Fault::Security.error(&format!("\"{url}\" is not the URL of a secure origin")))
    };
    urls.into_iter().flatten().map(secure_origin).collect()
}

/// "Potentially trustworthy", for an origin that the URL parser has normalised.
fn is_trustworthy(origin: &str) -> bool {
    let mut pieces = origin.as_bytes().split(|&byte| byte == b':');
    let scheme = pieces.next().unwrap_or_default();
    let Some(host) = pieces.next().and_then(|host| host.strip_prefix(b"//")) else { return false };
    let name = host.strip_suffix(b".").unwrap_or(host);
    matches!(scheme, b"https" | b"wss" | b"file")
        || name == b"localhost"
        || name.ends_with(b".localhost")
        || (host.starts_with(b"127.") && host.iter().all(|&byte| byte == b'.' || byte.is_ascii_digit()))
        || origin.as_bytes()[scheme.len()..].starts_with(b"://[::1]")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secure_schemes_and_loopback_hosts_are_trustworthy() {
        let origins = "https://a.example wss://a.example file:// http://localhost:1 http://a.localhost http://127.9.9.9 http://[::1]:80";
        for origin in origins.split(' ') {
            assert!(is_trustworthy(origin), "{origin}");
        }
    }

    #[test]
    fn lookalikes_are_not() {
        let origins = "null http://a.example http://localhost.example http://notlocalhost http://127.0.0.1.example http://[::12] http://128.0.0.1";
        for origin in origins.split(' ') {
            assert!(!is_trustworthy(origin), "{origin}");
        }
    }
}
