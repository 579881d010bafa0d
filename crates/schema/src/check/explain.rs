//! Says why a rule failed. A message names what is allowed and never repeats the caller's value.

use std::borrow::Cow;

use super::containers::first_repeat;
use super::{MAX_PROBLEMS, Run};
use crate::json::{Id, Kind, Value};
use crate::rule::{Fields, Rule, TYPES};

const LONGEST_LIST: usize = 50;

/// What a message offers, mostly as the schema spells it.
pub(super) type Choices<'a> = Vec<Cow<'a, str>>;

impl<'a> Run<'a> {
    /// A rule that only hands values to subschemas adds nothing: those have spoken already.
    pub(super) fn explain(&mut self, schema: Id, rule: &Rule, value: Value) {
        let json = self.schema;
        let raw = |id| json.at(id).raw();
        let message = match *rule {
            Rule::Never => "is not allowed here; leave it out".into(),
            Rule::Type(_) | Rule::Const(_) | Rule::Enum(_) => must_be(&self.allowed_by(schema, rule)),
            Rule::Bound { written, is_lower, is_exclusive, .. } => {
                let relation = match (is_lower, is_exclusive) {
                    (true, true) => "greater than",
                    (false, true) => "less than",
                    _ => at_least_or_most(is_lower),
                };
                format!("must be {relation} {}", raw(written))
            }
            Rule::MultipleOf(step) => format!("must be a multiple of {}", raw(step)),
            Rule::Size { of, limit, is_lower } => must_have(is_lower, limit, of),
            Rule::Pattern(_, source) => format!("must match the pattern {}", json.at(source).text()),
            Rule::Fields(ref fields) => return self.explain_missing_fields(fields, value),
            Rule::PropertyNames(names) => {
                for (key, _) in value.members() {
                    if !self.has_heard_enough() && !self.passes(names, key, false) {
                        let message = format!("has a name that does not match {}", raw(names));
                        self.report(key, None, &message);
                    }
                }
                return;
            }
            Rule::Dependent { key, then } if json.at(then).kind() == Kind::Array => {
                let message = format!("is required when {} is given", json.at(key).text());
                for name in json.at(then).items().map(Value::text) {
                    if value.get(&name).is_none() {
                        self.report(value, Some(&name), &message);
                    }
                }
                return;
            }
            Rule::Contains { schema, min, max } => {
                let too_few = self.count_matches(schema, value, false) < min;
                let count = must_have(too_few, if too_few { min } else { max }, Kind::Array);
                format!("{count} matching {}", raw(schema))
            }
            Rule::Unique => {
                let item = first_repeat(value).unwrap_or(value);
                return self.report(item, None, "repeats an earlier item; items must be unique");
            }
            Rule::Union { branches, .. } => return self.explain_union(branches, value),
            Rule::Not(schema) => format!("must not match {}", raw(schema)),
            _ => return,
        };
        self.report(value, None, &message);
    }

    pub(super) fn report(&mut self, value: Value, field: Option<&str>, message: &str) {
        if !self.has_heard_enough() {
            let line = value.json.line(value.id, field, "input", message);
            if !self.problems.contains(&line) {
                self.problems.push(line);
            }
        }
    }

    fn explain_missing_fields(&mut self, fields: &Fields, object: Value) {
        for field in &fields.named {
            if self.problems.len() > MAX_PROBLEMS {
                return;
            }
            if field.is_required && object.get(&field.name).is_none() {
                let allowed = field.schema.map(|it| self.allowed(it)).unwrap_or_default();
                let message = match allowed.as_slice() {
                    [] => "is required".into(),
                    allowed => either("is required, and must be ", allowed),
                };
                self.report(object, Some(&field.name), &message);
            }
        }
    }

    pub(super) fn explain_unknown_field(&mut self, fields: &Fields, value: Value) {
        let named = fields.named.iter().filter(|field| field.schema.is_some());
        let mut known: Choices = named.map(|field| field.name.as_str().into()).collect();
        for &(_, schema) in &fields.patterns {
            // In `patternProperties`, a schema's key is its pattern.
            let source = self.schema.at(schema - 1).text();
            known.push(format!("a name that matches {source}").into());
        }
        self.report(value, None, &unknown_field(&known));
    }

    pub(super) fn allows_nothing(&self, schema: Id) -> bool {
        matches!(self.rules[schema].as_slice(), [Rule::Never])
    }

    /// What to offer in place of a value that `rule` refused. A schema's values say more than its
    /// type.
    pub(super) fn allowed_by(&self, schema: Id, rule: &Rule) -> Choices<'a> {
        let lists_values = |rule: &&Rule| matches!(rule, Rule::Const(_) | Rule::Enum(_));
        let values = self.rules[schema].iter().find(lists_values);
        let written = |value: Value<'a>| value.raw().into();
        match *Some(rule).filter(lists_values).or(values).unwrap_or(rule) {
            Rule::Const(only) => vec![written(self.schema.at(only))],
            Rule::Enum(list) => self.schema.at(list).items().map(written).collect(),
            Rule::Type(types) => (TYPES.iter().enumerate().rev())
                .filter(|(bit, _)| types >> bit & 1 != 0)
                .map(|(_, (_, phrase))| (*phrase).into())
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The values or types that a schema takes, where it says so simply.
    fn allowed(&self, schema: Id) -> Choices<'a> {
        let of_rule = |rule: &Rule| match *rule {
            Rule::Ref(other) | Rule::Also(other) => self.allowed(other),
            Rule::Union { branches, .. } => {
                let mut all = Vec::new();
                for branch in self.schema.at(branches).items() {
                    // One level only: unions of references to unions multiply.
                    let rules = self.rules[branch.id].iter();
                    match rules.map(|it| self.allowed_by(branch.id, it)).next() {
                        Some(allowed) if !allowed.is_empty() => extend_unique(&mut all, allowed),
                        _ => return Vec::new(),
                    }
                }
                all
            }
            _ => self.allowed_by(schema, rule),
        };
        self.rules[schema].first().map(of_rule).unwrap_or_default()
    }
}

pub(super) fn extend_unique<'a>(all: &mut Choices<'a>, more: Choices<'a>) {
    for item in more {
        if all.len() > LONGEST_LIST || !all.contains(&item) {
            all.push(item);
        }
    }
}

pub(super) fn must_be(allowed: &[Cow<str>]) -> String {
    match allowed {
        [] => "has no allowed value; leave it out".into(),
        _ => either("must be ", allowed),
    }
}

pub(super) fn unknown_field(known: &[Cow<str>]) -> String {
    match known {
        [] => "is not a known field; this object takes none".into(),
        _ => either("is not a known field; use ", known),
    }
}

/// `start`, and then "a, b or c".
pub(super) fn either(start: &str, choices: &[Cow<str>]) -> String {
    let mut text = String::from(start);
    for (position, choice) in choices.iter().enumerate() {
        let left = choices.len() - position;
        if position == LONGEST_LIST && left > 1 {
            return format!("{text} or one of {left} more in the schema");
        }
        if position > 0 {
            text += if left == 1 { " or " } else { ", " };
        }
        text += choice;
    }
    text
}

fn at_least_or_most(is_lower: bool) -> &'static str {
    if is_lower { "at least" } else { "at most" }
}

fn must_have(is_lower: bool, limit: usize, of: Kind) -> String {
    let unit = match of {
        Kind::String => "character",
        Kind::Array => "item",
        _ => "field",
    };
    let plural = if limit == 1 { "" } else { "s" };
    format!("must have {} {limit} {unit}{plural}", at_least_or_most(is_lower))
}
