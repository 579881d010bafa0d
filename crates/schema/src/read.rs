//! Deserializes from the index that the checker made, so input is parsed once, and an error knows
//! its field.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};

use crate::check::cover::{Cover, Listing};
use crate::json::{Id, Items, Json, Kind, Value};
use crate::number::MAX_SAFE_INTEGER;
use crate::{Checker, Invalid, Placement};

impl Json {
    /// Reads a Rust value, as `serde_json` would.
    ///
    /// # Errors
    ///
    /// What the type's `Deserialize` refused, and in which field.
    ///
    /// ```
    /// use webmcp_wasm_schema::{Json, Placement};
    ///
    /// let json = Json::parse(r#"{"value": [1, 2]}"#).unwrap();
    /// assert_eq!(json.read(Placement::Wrapped), Ok(vec![1, 2]));
    /// ```
    pub fn read<T: DeserializeOwned>(&self, placement: Placement) -> Result<T, Invalid> {
        read(self, placement, None)
    }
}

impl Checker {
    /// As [`Json::read`], for an input that has passed [`check`](Self::check) against its type's
    /// [`InputSchema::checked`](crate::InputSchema::checked).
    ///
    /// # Errors
    ///
    /// Also where serde would take what the schema has not checked: a field that the schema does not
    /// list, or an untagged variant whose rules the value breaks.
    ///
    /// ```
    /// use webmcp_wasm_schema::{Checker, InputSchema, Json};
    ///
    /// #[derive(Debug, serde::Deserialize, schemars::JsonSchema)]
    /// struct Line {
    ///     #[serde(alias = "qty")]
    ///     quantity: Option<u8>,
    /// }
    ///
    /// let schema = InputSchema::of::<Line>();
    /// let checker = Checker::new(schema.checked.to_string()).unwrap();
    /// let line = checker.read::<Line>(&Json::parse(r#"{"qty": 1}"#).unwrap(), schema.placement);
    /// assert_eq!(line.unwrap_err().to_string(), "qty: is not a known field; use quantity");
    /// ```
    pub fn read<T: DeserializeOwned>(&self, input: &Json, placement: Placement) -> Result<T, Invalid> {
        read(input, placement, Some(&Cover::of(self, input)?))
    }
}

fn read<T: DeserializeOwned>(json: &Json, placement: Placement, cover: Option<&Cover>) -> Result<T, Invalid> {
    let value = match placement {
        Placement::Whole => Some(json.at(0)),
        Placement::Wrapped => json.at(0).get("value"),
        Placement::Absent => None,
    };
    let nothing = Json::parse("null")?;
    let reader = Reader { value: value.unwrap_or(nothing.at(0)), is_key: false, cover, repeats: false };
    // A map takes a key twice, and a struct says which of its fields it has had already.
    if cover.is_some_and(|cover| cover.listings.contains(&Listing::Doubtful)) {
        REPEATED.take();
        drop(T::deserialize(Reader { repeats: true, ..reader }));
        if let Some(field) = REPEATED.take() {
            return Err(Invalid(
                ["input: gives the field ", field, " under a name that the schema does not list"].concat(),
            ));
        }
    }
    T::deserialize(reader).map_err(|error| {
        let id = error.place.or(value.map(|value| value.id)).unwrap_or(0);
        Invalid(json.line(id, None, "input", &error.message))
    })
}

thread_local! {
    /// An untagged enum and an optional flattened struct swallow the error that names this field.
    static REPEATED: Cell<Option<&'static str>> = const { Cell::new(None) };
}

#[derive(Debug)]
struct Error {
    message: String,
    place: Option<Id>,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

// serde's own wording prints the value, and so links float formatting.
impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { message: message.to_string(), place: None }
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::custom(format_args!("must be {expected}"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        REPEATED.set(Some(field));
        Self::custom(format_args!("has the field {field} twice"))
    }

    fn invalid_value(unexpected: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(unexpected, expected)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    value: Value<'a>,
    is_key: bool,
    cover: Option<&'a Cover<'a>>,
    /// Gives each doubtful field twice.
    repeats: bool,
}

impl<'a> Reader<'a> {
    fn of(self, value: Value<'a>) -> Self {
        Self { value, is_key: false, ..self }
    }

    fn key(self, value: Value<'a>) -> Self {
        Self { value, is_key: true, ..self }
    }

    fn listing(self) -> Listing {
        self.cover.map_or(Listing::Free, |cover| cover.listings[self.value.id])
    }

    /// serde skips an unknown field without asking for its value, so one that it asks for is an alias.
    fn refuse_unlisted(self) -> Result<(), Error> {
        match self.cover {
            Some(cover) if self.listing() == Listing::Unlisted => {
                Err(Error { message: cover.unknown_field(self.value), place: Some(self.value.id) })
            }
            _ => Ok(()),
        }
    }

    fn feed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| self.locate(error))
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
        self.refuse_unlisted()?;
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
            Kind::String => match value.text() {
                Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
                Cow::Owned(text) => visitor.visit_string(text),
            },
            Kind::Array => visitor.visit_seq(Children::of(self)),
            Kind::Object => visitor.visit_map(Children::of(self)),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        self.refuse_unlisted()?;
        match self.value.kind() {
            Kind::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _name: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _name: &str, _variants: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.refuse_unlisted()?;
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
    is_repeating: bool,
}

impl<'a> Children<'a> {
    fn of(parent: Reader<'a>) -> Self {
        Self { parent, rest: parent.value.items(), is_repeating: false }
    }

    fn value(&mut self) -> Option<Reader<'a>> {
        self.rest.next().map(|value| self.parent.of(value))
    }

    fn key(&mut self) -> Option<Reader<'a>> {
        while let Some(key) = self.rest.next() {
            if !self.is_repeating || self.parent.of(key.json.at(key.id + 1)).listing() == Listing::Doubtful {
                return Some(self.parent.key(key));
            }
            self.rest.next();
        }
        self.is_repeating = std::mem::take(&mut self.parent.repeats);
        if !self.is_repeating {
            return None;
        }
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
