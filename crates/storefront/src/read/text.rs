//! Turns what themes write into plain text.

pub use super::host::digits;
use super::{Budget, host};

/// The most characters of a text in a result.
pub const LONGEST: usize = 200;
pub const LONGEST_DESCRIPTION: usize = 1000;
/// Of a name or a caption that a message quotes.
pub const LONGEST_LABEL: usize = 60;

/// Only these count as tags, so that "Size <M>" keeps its size. The first kind may stand inside a word.
const INLINE_TAGS: &str = "a b em font i span strong sub u";
const OTHER_TAGS: &str =
    "blockquote br div h1 h2 h3 h4 h5 h6 hr img li meta ol p small sup table tbody td th thead tr ul";
/// What templates escape. The browser has the table of 2,231 names, but takes longer to ask.
const COMMON_ENTITIES: [(&str, &str); 6] =
    [("amp", "&"), ("lt", "<"), ("gt", ">"), ("quot", "\""), ("#039", "'"), ("nbsp", " ")];
const LONGEST_ENTITY: usize = 32;

/// One line without entities or tags, cut to `limit` characters. `None` if nothing is left.
pub fn plain(written: &str, limit: usize) -> Option<String> {
    if written.len() <= limit && is_plain(written.as_bytes()) {
        return Some(written.into());
    }
    // WooCommerce and Magento escape twice.
    let mut line = one_line(&strip_tags(&decode_entities(&decode_entities(written))));
    if let Some((end, _)) = line.char_indices().nth(limit) {
        line.truncate(end);
        line.push('…');
    }
    Some(line).filter(|line| !line.is_empty())
}

/// The steps that it takes to read a text, whose entities may each be a question to the browser.
pub fn cost(written: &str) -> usize {
    let mut steps = written.len();
    for &byte in written.as_bytes() {
        steps = steps.saturating_add(if byte == b';' { Budget::STRIDE } else { 0 });
    }
    steps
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

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || character.is_control() || matches!(character, '\u{200b}' | '\u{feff}')
}

pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(is_space).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    line
}

/// For comparing without regard to letter case or spacing.
pub fn folded(text: &str) -> String {
    if is_plain(text.as_bytes()) {
        return text.to_ascii_lowercase();
    }
    host::lower_case(&one_line(text))
}

/// Whether two texts are the same when folded, if both are there.
pub fn agree(first: &Option<String>, second: &Option<String>) -> Option<bool> {
    Some(folded(first.as_ref()?) == folded(second.as_ref()?))
}

pub fn decode_entities(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let named = piece.split_once(';').and_then(|(name, after)| Some((entity(name)?, after)));
        let (meaning, after) = named.as_ref().map_or(("&", piece), |(meaning, after)| (meaning, after));
        decoded += meaning;
        decoded += after;
    }
    decoded
}

fn entity(name: &str) -> Option<String> {
    let is_name = || name.len() <= LONGEST_ENTITY && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'#');
    match COMMON_ENTITIES.iter().find(|(common, _)| *common == name) {
        Some((_, meaning)) => Some(String::from(*meaning)),
        None => is_name().then(|| host::entity(name))?,
    }
}

fn strip_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut stripped = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (tag, after) = piece.split_once('>').unwrap_or_default();
        let name = tag.trim_start_matches('/').split(|it| is_space(it) || it == '/').next().unwrap_or_default();
        let is_among = |tags: &str| tags.split(' ').any(|known| known.eq_ignore_ascii_case(name));
        let (gap, after) = match (is_among(INLINE_TAGS), is_among(OTHER_TAGS)) {
            (true, _) => ("", after),
            (_, true) => (" ", after),
            _ => ("<", piece),
        };
        stripped += gap;
        stripped += after;
    }
    stripped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entities_tags_and_spacing_go() {
        assert_eq!(plain(" Salt &amp;amp; Pepper\r\n\tMill\u{a0}\0", 99).unwrap(), "Salt & Pepper Mill");
        assert_eq!(plain("<P>One</P><p>T<b>w</b>o&lt;br /&gt;three</p>", 99).unwrap(), "One Two three");
    }

    #[test]
    fn what_only_looks_like_markup_stays() {
        for text in ["R&D <M> & co; 1 < 2 > 0", "a&", "<", "&", "<p"] {
            assert_eq!(plain(text, 99).unwrap(), text);
        }
    }

    #[test]
    fn a_cut_falls_between_characters() {
        assert_eq!(plain("ééé", 2).unwrap(), "éé…");
        assert_eq!(plain("ééé", 3).unwrap(), "ééé");
    }
}
