//! Turns what themes write into plain text.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;

use js_sys::JsString;
use web_sys::{DomParser, SupportedType};

/// Only these count as tags, so that "Size <M>" keeps its size.
const TAGS: &str = "a b blockquote br div em font h1 h2 h3 h4 h5 h6 hr i img li meta ol p small span strong sub sup \
    table tbody td th thead tr u ul";
const LONGEST_ENTITY: usize = 32;

/// One line without entities or tags, cut to `limit` characters.
pub fn plain(written: &str, limit: usize) -> String {
    if written.len() <= limit && is_plain(written.as_bytes()) {
        return written.into();
    }
    // WooCommerce and Magento escape twice.
    let once = decode_entities(written);
    let mut line = one_line(&strip_tags(&decode_entities(&once)));
    if let Some((end, _)) = line.char_indices().nth(limit) {
        line.truncate(end);
        line.push('…');
    }
    line
}

fn is_plain(bytes: &[u8]) -> bool {
    let mut before = b' ';
    for &byte in bytes {
        if !matches!(byte, b' '..=b'~') || byte == b'&' || byte == b'<' || (byte == b' ' && before == b' ') {
            return false;
        }
        before = byte;
    }
    before != b' '
}

fn one_line(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// For comparing without regard to letter case or spacing.
pub fn folded(text: &str) -> String {
    if is_plain(text.as_bytes()) {
        return text.to_ascii_lowercase();
    }
    JsString::from(one_line(text)).normalize("NFC").to_lower_case().into()
}

/// Whether two texts are the same when folded, if both are there.
pub fn agree(first: &Option<String>, second: &Option<String>) -> Option<bool> {
    Some(folded(first.as_ref()?) == folded(second.as_ref()?))
}

pub fn decode_entities(text: &str) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once('&') else { return text.into() };
    let mut decoded = String::from(start);
    for piece in rest.split('&') {
        let is_name = |name: &str| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'#');
        let named = piece.split_once(';').filter(|(name, _)| name.len() <= LONGEST_ENTITY && is_name(name));
        match named.and_then(|(name, after)| Some((entity(name)?, after))) {
            Some((meaning, after)) => decoded.extend([&meaning, after]),
            None => decoded.extend(["&", piece]),
        }
    }
    decoded.into()
}

fn entity(name: &str) -> Option<String> {
    thread_local!(static KNOWN: RefCell<HashMap<String, Option<String>>> = RefCell::default());
    let common = match name {
        "amp" | "#038" | "#38" => "&",
        "lt" => "<",
        "gt" => ">",
        "quot" => "\"",
        "apos" | "#039" | "#39" | "#x27" => "'",
        "nbsp" => " ",
        _ => {
            if let Some(known) = KNOWN.with_borrow(|known| known.get(name).cloned()) {
                return known;
            }
            let meaning = ask_browser(name);
            KNOWN.with_borrow_mut(|known| known.insert(name.into(), meaning.clone()));
            return meaning;
        }
    };
    Some(common.into())
}

/// The browser has the table of 2,231 names. In an attribute, it decodes only whole ones.
fn ask_browser(name: &str) -> Option<String> {
    let html = ["<html title='&", name, ";'>"].concat();
    let document = DomParser::new().ok()?.parse_from_string(&html, SupportedType::TextHtml).ok()?;
    document.document_element()?.get_attribute("title")
}

fn strip_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut stripped = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let tag = piece.split_once('>').and_then(|(tag, after)| {
            let name = tag.trim_start_matches('/').split([' ', '/', '\n', '\r', '\t']).next()?;
            Some((TAGS.split(' ').find(|known| known.eq_ignore_ascii_case(name))?, after))
        });
        match tag {
            Some(("a" | "b" | "em" | "font" | "i" | "span" | "strong" | "sub" | "u", after)) => stripped += after,
            Some((_, after)) => stripped.extend([" ", after]),
            None => stripped.extend(["<", piece]),
        }
    }
    stripped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entities_tags_and_spacing_go() {
        assert_eq!(plain(" Salt &amp;amp; Pepper\r\n\tMill\u{a0}", 99), "Salt & Pepper Mill");
        assert_eq!(plain("<P>One</P><p>T<b>w</b>o&lt;br /&gt;three</p>", 99), "One Two three");
    }

    #[test]
    fn what_only_looks_like_markup_stays() {
        for text in ["R&D <M> & co; 1 < 2 > 0", "a&", "<", "&", "<p"] {
            assert_eq!(plain(text, 99), text);
        }
    }

    #[test]
    fn a_cut_falls_between_characters() {
        assert_eq!(plain("ééé", 2), "éé…");
        assert_eq!(plain("ééé", 3), "ééé");
    }
}
