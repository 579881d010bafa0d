//! A serde `Deserializer` over the index that the checker made, so that input is parsed once.

use std::borrow::Cow;
use std::cell::Cell;

use serde::de::{self, DeserializeSeed, Unexpected, Visitor};

use super::Note;
use super::error::{Error, FAILURES, Failures};
use crate::json::{Id, Items, Kind, Value};
use crate::number::MAX_SAFE_INTEGER;
use crate::stringify::copy;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    value: Value<'a>,
    is_key: bool,
    /// For each value of the JSON.
    notes: &'a [Cell<Note>],
    /// Picks the fields to give twice.
    repeats: Option<&'a dyn Fn(Id) -> bool>,
}

impl<'a> Reader<'a> {
    pub fn new(value: Value<'a>, notes: &'a [Cell<Note>], repeats: Option<&'a dyn Fn(Id) -> bool>) -> Self {
        Self { value, is_key: false, notes, repeats }
    }

    fn of(self, value: Value<'a>) -> Self {
        Self { value, is_key: false, ..self }
    }

    fn key(self, value: Value<'a>) -> Self {
        Self { value, is_key: true, ..self }
    }

    fn note_asked(&self) {
        self.notes[self.value.id].update(|note| Note { is_asked: true, ..note });
    }

    pub fn feed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        let outer = FAILURES.take();
        let result = seed.deserialize(self);
        self.note_failures(outer);
        result.map_err(|error| self.locate(error))
    }

    fn note_failures(&self, outer: Failures) {
        let failures = FAILURES.replace(outer);
        self.notes[self.value.id].update(|note| Note { failures, ..note });
    }

    fn locate(self, mut error: Error) -> Error {
        error.place.get_or_insert(self.value.id);
        error
    }

    /// A map's key may be a number or a boolean in quotes.
    fn unquoted<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if !self.is_key {
            return de::Deserializer::deserialize_any(self, visitor);
        }
        let key = self.value.text();
        match (key.parse(), key.parse(), key.parse()) {
            (Ok(number), ..) => visitor.visit_u64(number),
            (_, Ok(number), _) => visitor.visit_i64(number),
            (.., Ok(flag)) => visitor.visit_bool(flag),
            _ => visitor.visit_str(&key),
        }
    }
}

fn whole_text(value: Value<'_>) -> Cow<'_, str> {
    match value.json.left_out.iter().find(|(id, _)| *id == value.id) {
        Some((_, text)) => copy(text, text.length()).into(),
        None => value.text(),
    }
}

macro_rules! forward_to_unquoted {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            self.unquoted(visitor)
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note_asked();
        let value = self.value;
        match value.kind() {
            Kind::Null => visitor.visit_unit(),
            Kind::Boolean => visitor.visit_bool(value.is_true()),
            Kind::Number => match value.number() {
                // A larger integer may have been rounded on its way here, so it is only a float.
                number if number.abs() > MAX_SAFE_INTEGER as f64 || number.fract() != 0.0 => visitor.visit_f64(number),
                number if number < 0.0 => visitor.visit_i64(number as i64),
                number => visitor.visit_u64(number as u64),
            },
            Kind::String => match whole_text(value) {
                Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
                Cow::Owned(text) => visitor.visit_string(text),
            },
            Kind::Array => visitor.visit_seq(Children::of(self)),
            Kind::Object => visitor.visit_map(Children::of(self)),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.note_asked();
        match self.value.kind() {
            Kind::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _name: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _name: &str, _variants: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.note_asked();
        let mut members = self.value.members();
        match (self.value.kind(), members.next(), members.next()) {
            (Kind::String, ..) => visitor.visit_enum(Variant(self, self)),
            (Kind::Object, Some((name, content)), None) => {
                visitor.visit_enum(Variant(self.key(name), self.of(content)))
            }
            _ => Err(de::Error::invalid_type(Unexpected::Enum, &visitor)),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    forward_to_unquoted! {
        deserialize_bool deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_i128 deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_u128
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
        identifier
    }
}

struct Children<'a> {
    parent: Reader<'a>,
    rest: Items<'a>,
    /// Set for a second pass over the fields.
    only: Option<&'a dyn Fn(Id) -> bool>,
}

impl<'a> Children<'a> {
    fn of(parent: Reader<'a>) -> Self {
        Self { parent, rest: parent.value.items(), only: None }
    }

    fn value(&mut self) -> Option<Reader<'a>> {
        self.rest.next().map(|value| self.parent.of(value))
    }

    fn key(&mut self) -> Option<Reader<'a>> {
        while let Some(key) = self.rest.next() {
            if self.only.is_none_or(|is_repeated| is_repeated(key.id + 1)) {
                return Some(self.parent.key(key));
            }
            self.rest.next();
        }
        // Taken, or each level of nesting would double the work.
        self.only = Some(self.parent.repeats.take()?);
        self.rest = self.parent.value.items();
        self.key()
    }
}

impl<'a> de::SeqAccess<'a> for Children<'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.value().map(|item| item.feed(seed)).transpose()
    }
}

impl<'a> de::MapAccess<'a> for Children<'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.key().map(|key| key.feed(seed)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        match self.value() {
            Some(value) => value.feed(seed),
            None => Err(de::Error::custom("has no more fields")),
        }
    }
}

/// A variant's name and its content.
struct Variant<'a>(Reader<'a>, Reader<'a>);

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Error;
    type Variant = Reader<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Reader<'a>), Error> {
        Ok((self.0.feed(seed)?, self.1))
    }
}

impl<'a> de::VariantAccess<'a> for Reader<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        self.feed(seed)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        de::Deserializer::deserialize_any(self, visitor).map_err(|error| self.locate(error))
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.tuple_variant(0, visitor)
    }
}
