//! The error that serde makes while it reads. An untagged enum and an optional flattened struct
//! swallow their errors, so each is noted as it is made: nothing else shows what serde tried.

use std::cell::{Cell, RefCell};
use std::fmt;

use serde::de::{self, Expected, Unexpected};

use crate::json::Id;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Failures {
    /// A wrong type, size or name, which a schema foresees.
    pub mismatches: usize,
    /// A parser's own verdict, such as `Uuid`'s.
    pub refusals: usize,
}

thread_local! {
    pub(super) static FAILURES: Cell<Failures> = const { Cell::new(Failures { mismatches: 0, refusals: 0 }) };
    /// The fields that a struct was given twice, by their own names.
    pub(super) static REPEATED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

#[derive(Debug)]
pub(crate) struct Error {
    pub message: String,
    pub place: Option<Id>,
}

impl Error {
    fn new(message: String, count: fn(&mut Failures)) -> Self {
        let mut failures = FAILURES.get();
        count(&mut failures);
        FAILURES.set(failures);
        Self { message, place: None }
    }

    fn mismatch(message: &[&str]) -> Self {
        Self::new(message.concat(), |failures| failures.mismatches += 1)
    }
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
        Self::new(message.to_string(), |failures| failures.refusals += 1)
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::mismatch(&["must be ", &expected.to_string()])
    }

    fn invalid_value(unexpected: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(unexpected, expected)
    }

    fn invalid_length(_: usize, expected: &dyn Expected) -> Self {
        Self::invalid_type(Unexpected::Seq, expected)
    }

    fn unknown_variant(_: &str, known: &[&str]) -> Self {
        Self::mismatch(&["must be one of ", &known.join(", ")])
    }

    fn unknown_field(_: &str, known: &[&str]) -> Self {
        Self::mismatch(&["is not one of the fields ", &known.join(", ")])
    }

    fn missing_field(field: &'static str) -> Self {
        Self::mismatch(&["must have the field ", field])
    }

    fn duplicate_field(field: &'static str) -> Self {
        REPEATED.with_borrow_mut(|fields| fields.push(field));
        Self::mismatch(&["has the field ", field, " twice"])
    }
}
