//! JSON as its text plus a flat index of the values in it. Nothing is copied or converted until a
//! rule needs it.

use std::borrow::Cow;
use std::collections::BinaryHeap;

use crate::number::Decimal;
use crate::strings::unescape;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null,
    Boolean,
    Number,
    String,
    Array,
    Object,
}

/// A position in the index, which lists values in the order of the text, keys included.
pub(crate) type Id = usize;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    pub has_escapes: bool,
    pub start: usize,
    pub end: usize,
    /// The first node that is not inside this one.
    pub next: Id,
}

/// A parsed JSON text.
pub struct Json {
    pub(crate) text: String,
    pub(crate) nodes: Vec<Node>,
    /// Long strings were cut short.
    pub(crate) is_abridged: bool,
}

impl Json {
    /// The text that was parsed.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn new(text: String, nodes: Vec<Node>) -> Self {
        Self { text, nodes, is_abridged: false }
    }

    #[doc(hidden)]
    pub fn root(&self) -> Value<'_> {
        self.at(0)
    }

    #[inline(always)]
    pub(crate) fn at(&self, id: Id) -> Value<'_> {
        Value { json: self, id }
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(crate) json: &'a Json,
    pub(crate) id: Id,
}

// Apps are built for size, and the compiler then inlines nothing unless it is told to.
impl<'a> Value<'a> {
    #[inline(always)]
    pub(crate) fn node(self) -> &'a Node {
        &self.json.nodes.as_slice()[self.id]
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        self.node().kind
    }

    /// The value as it was written.
    pub fn raw(self) -> &'a str {
        let node = self.node();
        self.json.text.get(node.start..node.end).unwrap_or("")
    }

    #[inline(always)]
    fn bytes(self) -> &'a [u8] {
        let node = self.node();
        &self.json.text.as_bytes()[node.start..node.end]
    }

    pub fn is_true(self) -> bool {
        self.bytes() == b"true"
    }

    pub(crate) fn decimal(self) -> Decimal {
        Decimal::parse(self.bytes())
    }

    pub fn number(self) -> f64 {
        let exact = self.decimal().to_f64();
        exact.unwrap_or_else(|| crate::host::parse_float(self.raw()))
    }

    /// A string's content.
    pub fn text(self) -> Cow<'a, str> {
        let node = self.node();
        let content = self.json.text.get(node.start + 1..node.end - 1);
        let content = content.unwrap_or("");
        if node.has_escapes { Cow::Owned(unescape(content)) } else { Cow::Borrowed(content) }
    }

    /// For a person: a string's content, and anything else as it was written.
    pub(crate) fn shown(self) -> String {
        if self.kind() == Kind::String { self.text().into_owned() } else { self.raw().to_owned() }
    }

    #[inline(always)]
    fn is_text(self, text: &str) -> bool {
        let node = self.node();
        (node.has_escapes || node.end - node.start == text.len() + 2) && self.text() == text
    }

    /// An array's items, or an object's keys and values in turn.
    #[inline(always)]
    pub fn items(self) -> Items<'a> {
        Items { next: self.json.at(self.id + 1), end: self.node().next }
    }

    #[inline(always)]
    pub fn members(self) -> Members<'a> {
        Members(self.items())
    }

    pub fn has_children(self) -> bool {
        self.node().next > self.id + 1
    }

    pub fn get(self, name: &str) -> Option<Value<'a>> {
        if self.kind() != Kind::Object {
            return None;
        }
        let member = self.members().find(|(key, _)| key.is_text(name));
        member.map(|(_, value)| value)
    }

    /// Characters, items or fields.
    pub fn size(self) -> usize {
        match self.kind() {
            Kind::String => self.text().chars().count(),
            Kind::Object => self.items().count() / 2,
            _ => self.items().count(),
        }
    }

    pub fn equals(self, other: Value<'_>) -> bool {
        if self.kind() != other.kind() {
            return false;
        }
        let (mine, theirs) = (self.node(), other.node());
        match self.kind() {
            Kind::Number => self.number() == other.number(),
            Kind::Array | Kind::Object => {
                mine.next - self.id == theirs.next - other.id && self.canonical() == other.canonical()
            }
            _ if mine.has_escapes || theirs.has_escapes => self.text() == other.text(),
            _ => self.bytes() == other.bytes(),
        }
    }

    /// Bytes that are the same exactly for equal values, whatever their key order or spelling.
    pub(crate) fn canonical(self) -> Vec<u8> {
        let content = match self.kind() {
            Kind::Null | Kind::Boolean => self.bytes().to_vec(),
            // Adding zero turns -0 into 0.
            Kind::Number => (self.number() + 0.0).to_le_bytes().to_vec(),
            Kind::String => self.text().as_bytes().to_vec(),
            Kind::Array => self.items().map(Self::canonical).collect::<Vec<_>>().concat(),
            Kind::Object => {
                let member = |(key, value): (Self, Self)| [key.canonical(), value.canonical()];
                sorted(self.members().map(|it| member(it).concat()).collect()).concat()
            }
        };
        let length = content.len().to_le_bytes();
        [vec![self.kind() as u8], length.to_vec(), content].concat()
    }
}

/// A heap sort links a fraction of the code that `slice::sort` does.
pub(crate) fn sorted(items: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
    BinaryHeap::from(items).into_sorted_vec()
}

pub struct Items<'a> {
    next: Value<'a>,
    end: Id,
}

impl<'a> Iterator for Items<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        let item = self.next;
        if item.id >= self.end {
            return None;
        }
        self.next.id = item.node().next;
        Some(item)
    }
}

pub struct Members<'a>(Items<'a>);

impl<'a> Iterator for Members<'a> {
    type Item = (Value<'a>, Value<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, self.0.next()?))
    }
}
