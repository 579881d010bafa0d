//! Indexes JSON text, within limits.

use crate::Invalid;
use crate::json::{Json, Kind, Node};
use crate::strings::plain_prefix;

/// The longest input, as JSON text.
pub const MAX_BYTES: usize = 16 << 20;

/// The deepest nesting of arrays and objects in an input.
pub const MAX_DEPTH: usize = 64;

/// The most values and keys in an input.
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
        Invalid(match self {
            Self::Syntax => format!("{subject}: is not valid JSON (at byte {byte})"),
            Self::TooLong => format!("{subject}: must be at most {MAX_BYTES} bytes of JSON"),
            Self::TooDeep => format!("{subject}: must be nested at most {max_depth} levels deep"),
            Self::TooMany => format!("{subject}: must hold at most {MAX_VALUES} values and keys"),
        })
    }
}

impl Json {
    /// Parses a tool's input.
    ///
    /// # Errors
    ///
    /// If it is not JSON, or is past [`MAX_BYTES`], [`MAX_DEPTH`] or [`MAX_VALUES`].
    pub fn parse(text: impl Into<String>) -> Result<Self, Invalid> {
        parse(text.into(), MAX_DEPTH, "input")
    }
}

pub(crate) fn parse(text: String, max_depth: usize, subject: &str) -> Result<Json, Invalid> {
    let nodes = Vec::with_capacity((text.len() / 4).min(256) + 1);
    let mut parser = Parser { bytes: text.as_bytes(), at: 0, nodes };
    parser.document(max_depth).map_err(|fault| fault.describe(subject, max_depth, parser.at))?;
    let nodes = parser.nodes;
    Ok(Json::new(text, nodes))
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
