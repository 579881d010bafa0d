//! Finds where serde would read more than the schema has checked. It takes a field under an alias
//! that no schema lists, and it takes the first untagged variant whose types fit, whatever its rules.

use super::explain::unknown_field;
use super::{Checker, Run};
use crate::Invalid;
use crate::json::{Id, Json, Kind, Value};
use crate::rule::{Fields, Rule};
use crate::shape::integer_range;

/// How the schema knows a field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Listing {
    /// The value is not a field of a struct.
    Free,
    Unlisted,
    /// A flattened map or a later variant takes it, unless it is an alias that serde meets first.
    Doubtful,
    Named,
}

pub(crate) struct Cover<'a> {
    strict: Run<'a>,
    lenient: Run<'a>,
    /// For each input value.
    pub listings: Vec<Listing>,
    described: Vec<(Id, &'a Fields)>,
    /// Arrays and objects that the first variant of an untagged enum did not take.
    passed_on: Vec<Id>,
}

impl<'a> Cover<'a> {
    /// `input` has passed `checker`.
    pub fn of(checker: &'a Checker, input: &Json) -> Result<Self, Invalid> {
        let mut cover = Self {
            strict: checker.run(),
            lenient: Run { waives: serde_ignores, ..checker.run() },
            listings: vec![Listing::Free; input.nodes.len()],
            described: Vec::new(),
            passed_on: Vec::new(),
        };
        cover.walk(0, input.at(0));
        cover.doubt_passed_on(input);
        cover.strict.gave_up |= cover.lenient.gave_up;
        if cover.strict.gave_up || !cover.strict.problems.is_empty() { Err(cover.strict.refusal()) } else { Ok(cover) }
    }

    pub fn unknown_field(&self, field: Value) -> String {
        let holds_it = |object: Id| field.json.at(object).items().any(|child| child.id == field.id);
        let mut known = Vec::new();
        for (_, fields) in self.described.iter().filter(|(object, _)| holds_it(*object)) {
            known.extend(fields.named.iter().map(|field| field.name.as_str().into()));
        }
        unknown_field(&known)
    }

    fn doubt_passed_on(&mut self, input: &Json) {
        let is_listed = |name: &str| {
            let mut rules = self.strict.rules.iter().flatten();
            rules.any(|rule| matches!(rule, Rule::Fields(fields) if fields.position(name, 0).is_some()))
        };
        for &id in &self.passed_on {
            let objects = (id..input.nodes[id].next).map(|id| input.at(id)).filter(|it| it.kind() == Kind::Object);
            for (key, value) in objects.flat_map(Value::members) {
                let listing = &mut self.listings[value.id];
                if matches!(listing, Listing::Free | Listing::Named) && !is_listed(&key.text()) {
                    *listing = Listing::Doubtful;
                }
            }
        }
    }

    fn walk(&mut self, schema: Id, value: Value) {
        let (json, rules) = (self.strict.schema, self.strict.rules);
        for rule in &rules[schema] {
            match (rule, value.kind()) {
                (Rule::Fields(fields), Kind::Object) => self.fields(fields, value),
                (&Rule::Unevaluated(Kind::Object, rest), Kind::Object) => {
                    for (_, child) in value.members() {
                        if self.listings[child.id] < Listing::Doubtful {
                            self.list(child, Listing::Doubtful, Some(rest));
                        }
                    }
                }
                (&Rule::Items { prefix, rest }, Kind::Array) => {
                    let mut prefix = prefix.map(|list| json.at(list).items());
                    for item in value.items() {
                        let own = prefix.as_mut().and_then(Iterator::next);
                        self.list(item, Listing::Free, own.map(|it| it.id).or(rest));
                    }
                }
                (&(Rule::Ref(other) | Rule::Also(other)), _) => self.walk(other, value),
                (&Rule::Union { branches, only_one }, _) => {
                    let judge = if only_one { &mut self.strict } else { &mut self.lenient };
                    if let Some(taken) = json.at(branches).items().find(|it| judge.passes(it.id, value, false))
                        && (only_one || self.strict.check(taken.id, value, false))
                    {
                        if !only_one && taken.id > branches + 1 && value.node().next > value.id + 1 {
                            self.passed_on.push(value.id);
                        }
                        self.walk(taken.id, value);
                    }
                }
                _ => {}
            }
        }
    }

    fn fields(&mut self, fields: &'a Fields, object: Value) {
        self.described.push((object.id, fields));
        let mut likely = 0;
        for (key, value) in object.members() {
            let name = key.text();
            if let Some(found) = fields.position(&name, likely) {
                likely = found + 1;
                self.list(value, Listing::Named, fields.named[found].schema);
                continue;
            }
            let pattern = fields.patterns.iter().find(|(pattern, _)| pattern.matches(&name) == Some(true));
            let schema = pattern.map(|(_, schema)| *schema).or(fields.additional);
            let listing = match schema {
                None => Listing::Unlisted,
                Some(_) if fields.named.is_empty() => Listing::Named,
                Some(_) => Listing::Doubtful,
            };
            self.list(value, listing, schema);
        }
    }

    fn list(&mut self, value: Value, listing: Listing, schema: Option<Id>) {
        self.listings[value.id] = self.listings[value.id].max(listing);
        if let Some(schema) = schema {
            self.walk(schema, value);
        }
    }
}

/// Whether serde takes a value that breaks this rule of `schema`.
fn serde_ignores(schema: Value, rule: &Rule, value: Value) -> bool {
    let written = |keyword| schema.get(keyword).map(Value::raw);
    match rule {
        Rule::Bound { .. } => {
            let range = schema.get("format").and_then(|format| integer_range(&format.text()));
            range.is_none_or(|(min, max)| (min as f64..=max as f64).contains(&value.number()))
        }
        // A tuple, a fixed array and a `char` have their size in their type.
        Rule::Size { of: Kind::Array, .. } => written("minItems") != written("maxItems"),
        Rule::Size { .. } => [written("minLength"), written("maxLength")] != [Some("1"); 2],
        Rule::Pattern(..) | Rule::MultipleOf(_) | Rule::Unique | Rule::Contains { .. } => true,
        _ => false,
    }
}
