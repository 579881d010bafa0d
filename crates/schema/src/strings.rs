//! Scans and unescapes the strings of JSON text.

/// How many bytes come before the first quote, backslash or control character, found eight at a
/// time.
#[inline(always)]
pub(crate) fn plain_prefix(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 255;
    let mut rest = bytes;
    while let Some((word, tail)) = rest.split_first_chunk() {
        let word = u64::from_le_bytes(*word);
        // Flipping one bit puts the quote just above the control characters, and keeps those together.
        let (low, slash) = (word ^ (EACH * 2), word ^ (EACH * b'\\' as u64));
        let found = (low.wrapping_sub(EACH * 0x21) | slash.wrapping_sub(EACH)) & !word & (EACH << 7);
        if found != 0 {
            return bytes.len() - rest.len() + found.trailing_zeros() as usize / 8;
        }
        rest = tail;
    }
    while let [0x20..=0x21 | 0x23..=0x5b | 0x5d.., tail @ ..] = rest {
        rest = tail;
    }
    bytes.len() - rest.len()
}

/// The content of a string that the parser accepted. A lone surrogate becomes U+FFFD.
pub(crate) fn unescape(content: &str) -> String {
    let (mut text, mut rest) = (String::with_capacity(content.len()), content);
    loop {
        let (plain, escape) = rest.split_at_checked(plain_prefix(rest.as_bytes())).unwrap_or_default();
        text += plain;
        let (code, length) = match (escape.as_bytes().get(1), code_unit(escape, 0), code_unit(escape, 6)) {
            (None, ..) => return text,
            (_, Some(high @ 0xd800..0xdc00), Some(low @ 0xdc00..0xe000)) => {
                (0x10000 + ((high & 0x3ff) << 10 | low & 0x3ff), 12)
            }
            (_, Some(unit), _) => (unit, 6),
            (Some(b'b'), ..) => (8, 2),
            (Some(b't'), ..) => (9, 2),
            (Some(b'n'), ..) => (10, 2),
            (Some(b'f'), ..) => (12, 2),
            (Some(b'r'), ..) => (13, 2),
            (Some(&other), ..) => (other.into(), 2),
        };
        text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        rest = escape.get(length..).unwrap_or("");
    }
}

/// The value of a `\u` escape, if there is one at `at`.
fn code_unit(text: &str, at: usize) -> Option<u32> {
    let [b'\\', b'u', digits @ ..] = text.as_bytes().get(at..at + 6)? else { return None };
    digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)?))
}
