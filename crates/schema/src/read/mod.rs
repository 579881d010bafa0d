//! From checked JSON to a Rust value.

mod error;
mod reader;

use std::cell::Cell;
use std::marker::PhantomData;

use serde::de::DeserializeOwned;

use crate::check::cover::Cover;
use crate::json::{Id, Json, Kind, Node};
use crate::{Checker, Invalid, Placement};
pub(crate) use error::Failures;
use error::REPEATED;
use reader::Reader;

/// What serde did with one value.
#[derive(Clone, Copy, Default)]
pub(crate) struct Note {
    /// serde skips an unknown field without asking for its value.
    pub is_asked: bool,
    /// With those of all values inside it, where serde buffers this one.
    pub failures: Failures,
}

/// Reads again with the chosen fields given twice, and returns the names that structs know them by.
/// A map takes a key twice and says nothing.
pub(crate) type Probe<'a> = &'a dyn Fn(&dyn Fn(Id) -> bool) -> Vec<&'static str>;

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
        read(self, placement, None).0
    }
}

impl Checker {
    /// As [`Json::read`], for an input that has passed [`check`](Self::check) against its type's
    /// [`InputSchema::checked`](crate::InputSchema::checked). A checker learns how that type reads
    /// its fields, so it serves no other.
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
        let (value, notes) = read(input, placement, None);
        let probe = |repeats: &dyn Fn(Id) -> bool| {
            drop(read::<T>(input, placement, Some(repeats)));
            REPEATED.take()
        };
        Cover::verify(self, input, &notes, value.is_ok().then_some(&probe))?;
        value
    }
}

fn read<T: DeserializeOwned>(
    json: &Json,
    placement: Placement,
    repeats: Option<&dyn Fn(Id) -> bool>,
) -> (Result<T, Invalid>, Vec<Cell<Note>>) {
    let null = Json::new(String::new(), vec![Node { kind: Kind::Null, has_escapes: false, start: 0, end: 0, next: 1 }]);
    let value = match placement {
        Placement::Whole => json.root(),
        Placement::Wrapped => json.root().get("value").unwrap_or(null.root()),
        Placement::Absent => null.root(),
    };
    let notes = vec![Cell::default(); json.nodes.len()];
    REPEATED.take();
    let result = Reader::new(value, &notes, repeats).feed(PhantomData);
    (result.map_err(|error| Invalid(json.line(error.place.unwrap_or(0), None, "input", &error.message))), notes)
}
