//! Absolute http and https URLs.

pub fn is_web_address(url: &str) -> bool {
    url.starts_with("https:") || url.starts_with("http:")
}

/// All that comes before the path.
pub fn root(url: &str) -> Option<&str> {
    let (path_start, _) = url.match_indices('/').nth(2)?;
    is_web_address(url).then(|| &url[..path_start])
}

/// The path and query of a link under `root`, if a URL parser would leave them as they are.
/// Most links are such, and parsing them all would be a fifth of the time that a page takes to read.
pub fn plain_path<'a>(link: &'a str, root: &str) -> Option<&'a str> {
    let (path, mut before) = (link.strip_prefix(root).unwrap_or(link), 0);
    for &byte in path.as_bytes() {
        match (before, byte) {
            (0, b'/') => {}
            (0, _) | (b'/', b'/' | b'.') => return None,
            (_, b'a'..=b'z' | b'-'..=b'9' | b'A'..=b'Z' | b'_' | b'?' | b'=') => {}
            _ => return None,
        }
        before = byte;
    }
    (!path.is_empty()).then_some(path)
}

pub fn without_scheme(url: &str) -> &str {
    let rest = url.strip_prefix("https:").or(url.strip_prefix("http:")).unwrap_or(url);
    rest.strip_suffix('/').unwrap_or(rest)
}

/// A query or fragment that only one of the two has is taken for a variant or a tracker.
pub fn is_same_address(first: &str, second: &str) -> bool {
    let ((path, rest), (other_path, other_rest)) = (split(first), split(second));
    path == other_path && (rest.is_empty() || other_rest.is_empty() || rest == other_rest)
}

pub(super) fn is_same_path(first: &str, second: &str) -> bool {
    host_and_path(first) == host_and_path(second)
}

/// Addresses that count as the same, in any of these ways, share this.
pub fn host_and_path(url: &str) -> &str {
    split(url).0
}

/// The host and path, and then the query and fragment.
fn split(url: &str) -> (&str, &str) {
    let url = without_scheme(url);
    let (path, rest) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
    (path.trim_end_matches('/'), rest)
}

/// A page at `/` or `/index.php` is not the product at `/?product=mug`.
pub fn is_same_page(page: &str, product: &str) -> bool {
    is_same_address(page, product)
        && (query(page).is_some() || query(product).is_none_or(|query| query.starts_with("variant=")))
}

pub fn without_fragment(url: &str) -> &str {
    url.split_once('#').map_or(url, |(before, _)| before)
}

fn query(url: &str) -> Option<&str> {
    without_fragment(url).split_once('?').map(|(_, query)| query)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_link_that_needs_no_parser_has_a_plain_path() {
        let path = |link| plain_path(link, root("https://a.example/b/c").unwrap());
        assert_eq!(["/mug.html?v=1", "https://a.example/mug/"].map(path), [Some("/mug.html?v=1"), Some("/mug/")]);
        for link in [
            "mug",
            "//b.example/",
            "/a/../b",
            "/%2e/b",
            "/\\b.example",
            "/é",
            "/a&amp;b",
            "https://a.example.org/",
            "https://a.example",
        ] {
            assert_eq!(path(link), None, "{link}");
        }
    }
}
