//! Indexes JSON text, within limits.

use crate::Invalid;
use crate::json::{Json, Kind, Node};

/// The longest input, as JSON text.
///
/// ```
/// use webmcp_wasm_schema::{Json, MAX_BYTES};
/// assert!(Json::parse(format!("{:?}", "x".repeat(MAX_BYTES))).is_err());
/// ```
pub const MAX_BYTES: usize = 8 << 20;

/// The deepest nesting of arrays and objects in an input.
///
/// ```
/// use webmcp_wasm_schema::{Json, MAX_DEPTH};
/// assert!(Json::parse("[".repeat(MAX_DEPTH) + &"]".repeat(MAX_DEPTH)).is_ok());
/// ```
pub const MAX_DEPTH: usize = 64;

/// The most values and keys in an input.
///
/// ```
/// use webmcp_wasm_schema::{Json, MAX_VALUES};
/// assert!(Json::parse(format!("[{}0]", "0,".repeat(MAX_VALUES))).is_err());
/// ```
pub const MAX_VALUES: usize = 1_000_000;

pub(crate) enum Fault {
    Syntax,
    TooLong,
    TooDeep,
    TooMany,
}

impl Fault {
    pub fn of_input(self) -> Invalid {
        self.describe("input", MAX_DEPTH, 0)
    }

    fn describe(self, subject: &str, max_depth: usize, byte: usize) -> Invalid {
        let (before, number, after) = match self {
            Self::Syntax => ("is not valid JSON (at byte", byte, ")"),
            Self::TooLong => ("must be at most", MAX_BYTES, " bytes of JSON"),
            Self::TooDeep => ("must be nested at most", max_depth, " levels deep"),
            Self::TooMany => ("must hold at most", MAX_VALUES, " values and keys"),
        };
        Invalid(format!("{subject}: {before} {number}{after}"))
    }
}

pub(crate) fn parse(text: String, max_depth: usize, subject: &str) -> Result<Json, Invalid> {
    let nodes = Vec::with_capacity((text.len() / 4).min(256) + 1);
    let mut parser = Parser { bytes: text.as_bytes(), at: 0, nodes };
    parser.document(max_depth).map_err(|fault| fault.describe(subject, max_depth, parser.at))?;
    let nodes = parser.nodes;
    Ok(Json { text, nodes })
}

struct Parser<'a> {
    bytes: &'a [u8],
    at: usize,
    nodes: Vec<Node>,
}

impl Parser<'_> {
    fn document(&mut self, max_depth: usize) -> Result<(), Fault> {
        if self.bytes.len() > MAX_BYTES {
            return Err(Fault::TooLong);
        }
        self.value(max_depth)?;
        self.skip_space();
        require(self.at == self.bytes.len())
    }

    /// Zero at the end, which no rule accepts.
    #[inline(always)]
    fn peek(&self) -> u8 {
        if self.at < self.bytes.len() { self.bytes[self.at] } else { 0 }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.at += usize::from(found);
        found
    }

    #[inline(always)]
    fn skip_space(&mut self) {
        while matches!(self.peek(), b' ' | b'\n' | b'\r' | b'\t') {
            self.at += 1;
        }
    }

    fn value(&mut self, depth_left: usize) -> Result<(), Fault> {
        self.skip_space();
        let (id, start) = (self.nodes.len(), self.at);
        if id >= MAX_VALUES {
            return Err(Fault::TooMany);
        }
        let mut has_escapes = false;
        let kind = match self.peek() {
            b'"' => {
                has_escapes = self.string()?;
                Kind::String
            }
            b'[' => Kind::Array,
            b'{' => Kind::Object,
            b'n' => self.word(b"null").map(|()| Kind::Null)?,
            b't' => self.word(b"true").map(|()| Kind::Boolean)?,
            b'f' => self.word(b"false").map(|()| Kind::Boolean)?,
            _ => self.number().map(|()| Kind::Number)?,
        };
        self.nodes.push(Node { kind, has_escapes, start, end: self.at, next: id + 1 });
        if matches!(kind, Kind::Array | Kind::Object) {
            let depth_left = depth_left.checked_sub(1).ok_or(Fault::TooDeep)?;
            self.children(kind == Kind::Object, depth_left)?;
            let next = self.nodes.len();
            let node = &mut self.nodes.as_mut_slice()[id];
            (node.end, node.next) = (self.at, next);
        }
        Ok(())
    }

    fn children(&mut self, has_keys: bool, depth_left: usize) -> Result<(), Fault> {
        let close = if has_keys { b'}' } else { b']' };
        self.at += 1;
        self.skip_space();
        if self.eat(close) {
            return Ok(());
        }
        loop {
            if has_keys {
                self.skip_space();
                require(self.peek() == b'"')?;
                self.value(depth_left)?;
                self.skip_space();
                require(self.eat(b':'))?;
            }
            self.value(depth_left)?;
            self.skip_space();
            if !self.eat(b',') {
                return require(self.eat(close));
            }
        }
    }

    fn word(&mut self, word: &[u8]) -> Result<(), Fault> {
        require(word.iter().all(|&byte| self.eat(byte)))
    }

    fn digits(&mut self) -> Result<(), Fault> {
        let start = self.at;
        while self.peek().is_ascii_digit() {
            self.at += 1;
        }
        require(self.at > start)
    }

    fn number(&mut self) -> Result<(), Fault> {
        self.eat(b'-');
        if !self.eat(b'0') {
            self.digits()?;
        }
        if self.eat(b'.') {
            self.digits()?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            let _has_sign = self.eat(b'-') || self.eat(b'+');
            self.digits()?;
        }
        Ok(())
    }

    /// Returns whether the string has escapes.
    fn string(&mut self) -> Result<bool, Fault> {
        let mut has_escapes = false;
        self.at += 1;
        loop {
            self.at += plain_prefix(&self.bytes[self.at..]);
            if self.eat(b'"') {
                return Ok(has_escapes);
            }
            require(self.eat(b'\\'))?;
            has_escapes = true;
            if self.eat(b'u') {
                for _ in 0..4 {
                    require(self.peek().is_ascii_hexdigit())?;
                    self.at += 1;
                }
            } else {
                require(br#""\/bfnrt"#.iter().any(|&byte| self.eat(byte)))?;
            }
        }
    }
}

#[inline(always)]
fn require(holds: bool) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::Syntax) }
}

/// How many bytes come before the first quote, backslash or control character, found eight at a
/// time.
#[inline(always)]
fn plain_prefix(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 255;
    let below = |word: u64, limit: u64| word.wrapping_sub(EACH * limit) & !word & (EACH << 7);
    let mut rest = bytes;
    while let [a, b, c, d, e, f, g, h, ref tail @ ..] = *rest {
        let word = u64::from_le_bytes([a, b, c, d, e, f, g, h]);
        let found =
            below(word, 0x20) | below(word ^ (EACH * u64::from(b'"')), 1) | below(word ^ (EACH * u64::from(b'\\')), 1);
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
    let mut units = Vec::with_capacity(content.len());
    let mut characters = content.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match characters.next().unwrap_or('\\') {
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            'u' => {
                (characters.by_ref().take(4)).fold(0, |unit, digit| unit << 4 | digit.to_digit(16).unwrap_or(0) as u16)
            }
            other => other as u16,
        });
    }
    String::from_utf16_lossy(&units)
}
