//! Finds integers that JavaScript cannot hold, in JSON of any size and depth.

use crate::number::MAX_SAFE_INTEGER;
use crate::strings::plain_prefix;

/// The first integer in JSON text that JavaScript would round. Numbers written with a point or an
/// exponent are floats already, and do not count.
///
/// ```
/// use webmcp_wasm_schema::unsafe_integer;
/// assert_eq!(unsafe_integer("[1, -9007199254740992]"), Some("-9007199254740992"));
/// assert_eq!(unsafe_integer(r#"["\"9007199254740993", 9007199254740991, 1e300]"#), None);
/// ```
pub fn unsafe_integer(text: &str) -> Option<&str> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(rest @ [first, ..]) = bytes.get(at..) {
        let length =
            rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E')).count();
        if length > 15 && is_unsafe(&rest[..length]) {
            return text.get(at..at + length);
        }
        at += if *first == b'"' { string_length(rest) } else { length.max(1) };
    }
    None
}

fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    loop {
        at += plain_prefix(text.get(at..).unwrap_or_default());
        match text.get(at) {
            Some(b'\\') => at += 2,
            _ => return at + 1,
        }
    }
}

fn is_unsafe(number: &[u8]) -> bool {
    let digits = number.strip_prefix(b"-").unwrap_or(number);
    let size = digits.iter().try_fold(0_u64, |size, byte| {
        let digit = char::from(*byte).to_digit(10)?;
        Some(size.saturating_mul(10).saturating_add(digit.into()))
    });
    size.is_some_and(|size| size > MAX_SAFE_INTEGER)
}
