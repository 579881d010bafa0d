//! Checks that leave some rules out, to tell what serde could make of a value.

use crate::check::{Checker, Run};
use crate::json::{Kind, Value};
use crate::rule::Rule;
use crate::shape::integer_range;

pub(super) struct Judges<'a> {
    /// Passes what serde is likely to take.
    pub likely: Run<'a>,
    /// Passes what has the right types.
    pub types: Run<'a>,
    /// Passes what breaks no limit, whatever its types.
    pub limits: Run<'a>,
}

impl<'a> Judges<'a> {
    pub fn new(checker: &'a Checker) -> Self {
        let waiving = |waives| Run { waives, ..checker.run() };
        Self {
            likely: waiving(serde_ignores),
            types: waiving(is_limit),
            limits: waiving(|schema, rule, value| !is_limit(schema, rule, value)),
        }
    }

    pub fn gave_up(&self) -> bool {
        self.likely.gave_up || self.types.gave_up || self.limits.gave_up
    }
}

/// Whether a rule of `schema` narrows what the Rust type of `value` could hold.
fn is_limit(schema: Value, rule: &Rule, value: Value) -> bool {
    match rule {
        Rule::Bound { .. } if value.kind() == Kind::Number => {
            let range = schema.get("format").and_then(|format| integer_range(&format.text()));
            range.is_none_or(|(min, max)| (min as f64..=max as f64).contains(&value.number()))
        }
        Rule::Size { .. } | Rule::Pattern(..) | Rule::MultipleOf(_) | Rule::Unique | Rule::Contains { .. } => true,
        _ => false,
    }
}

/// Whether serde is likely to take a value that breaks this rule of `schema`.
fn serde_ignores(schema: Value, rule: &Rule, value: Value) -> bool {
    let written = |keyword| schema.get(keyword).map(Value::raw);
    match rule {
        // A tuple, a fixed array and a `char` have their size in their type.
        Rule::Size { of: Kind::Array, .. } => written("minItems") != written("maxItems"),
        Rule::Size { .. } => [written("minLength"), written("maxLength")] != [Some("1"); 2],
        _ => is_limit(schema, rule, value),
    }
}
