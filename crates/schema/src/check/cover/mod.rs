//! Finds where serde has read more than the schema checked. It takes a field under an alias, and it
//! takes the first untagged variant that it can parse, whatever that variant's rules.

mod aliases;
mod judges;
mod variants;

use std::cell::Cell;

use super::containers::item_schemas;
use super::{Checker, Run};
use crate::Invalid;
use crate::json::{Id, Json, Kind, Value};
use crate::read::{Failures, Note, Probe};
use crate::rule::{Field, Fields, Rule};
use judges::Judges;
use variants::Choice;

/// How the schema knows a field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Listing {
    /// The value is not a field of a struct.
    #[default]
    Free,
    Unlisted,
    /// A flattened map or a later variant takes it, unless it is an alias that serde meets first.
    Doubtful,
    Named,
}

/// What the schema says of one input value.
#[derive(Clone, Default)]
struct Account {
    listing: Listing,
    /// The subschemas that list this object's fields.
    described_by: Vec<Id>,
    /// For a region: how many variants serde should have tried in vain.
    foreseen: usize,
    /// For a region: some of those hold untagged enums too, whose failures are not foreseen.
    is_uncertain: bool,
    /// The unions and subschemas that the value has been weighed against.
    weighed: Vec<Id>,
}

pub(crate) struct Cover<'a> {
    checker: &'a Checker,
    input: &'a Json,
    notes: &'a [Cell<Note>],
    /// Collects the problems.
    strict: Run<'a>,
    judges: Judges<'a>,
    accounts: Vec<Account>,
    /// An object, and one of its values with the field that it was checked as.
    named: Vec<(Id, Id, &'a Field)>,
    choices: Vec<Choice<'a>>,
    /// The first walk is over.
    is_weighing: bool,
}

impl<'a> Cover<'a> {
    /// `input` has passed `checker`. There is no `probe` if serde has refused it.
    pub fn verify(
        checker: &'a Checker,
        input: &'a Json,
        notes: &'a [Cell<Note>],
        probe: Option<Probe>,
    ) -> Result<(), Invalid> {
        let mut cover = Self {
            checker,
            input,
            notes,
            strict: checker.run(),
            judges: Judges::new(checker),
            accounts: vec![Account::default(); notes.len()],
            named: Vec::new(),
            choices: Vec::new(),
            is_weighing: false,
        };
        cover.walk(0, input.at(0), 0);
        if probe.is_some() {
            cover.weigh_other_variants();
        }
        if cover.strict.problems.is_empty() {
            cover.refuse_unlisted();
        }
        if let Some(probe) = probe.filter(|_| cover.strict.problems.is_empty()) {
            cover.refuse_aliases(probe);
        }
        cover.strict.gave_up |= cover.judges.gave_up();
        if cover.strict.gave_up || !cover.strict.problems.is_empty() { Err(cover.strict.refusal()) } else { Ok(()) }
    }

    /// `region` is the innermost value around this one that has failures noted.
    fn walk(&mut self, schema: Id, value: Value<'a>, region: Id) {
        let Checker { schema: json, rules } = self.checker;
        for rule in &rules[schema] {
            match (rule, value.kind()) {
                (Rule::Fields(fields), Kind::Object) => self.fields(schema, fields, value, region),
                (&Rule::Unevaluated(Kind::Object, rest), Kind::Object) => {
                    for (_, child) in value.members() {
                        if self.accounts[child.id].listing < Listing::Doubtful {
                            self.enter(child, Listing::Doubtful, Some(rest), region);
                        }
                    }
                }
                (&Rule::Items { prefix, rest }, Kind::Array) => {
                    for (schema, item) in item_schemas(json, prefix, rest).zip(value.items()) {
                        self.enter(item, Listing::Free, Some(schema), region);
                    }
                }
                (&(Rule::Ref(other) | Rule::Also(other)), _) => self.walk(other, value, region),
                (&Rule::Union { branches, only_one: true }, _) => {
                    if let Some(taken) = json.at(branches).items().find(|it| self.strict.passes(it.id, value, false)) {
                        self.walk(taken.id, value, region);
                    }
                }
                (&Rule::Union { branches, .. }, _) => self.choose(json.at(branches), value, region),
                _ => {}
            }
        }
    }

    fn fields(&mut self, schema: Id, fields: &'a Fields, object: Value<'a>, region: Id) {
        let described_by = &mut self.accounts[object.id].described_by;
        if !described_by.contains(&schema) {
            described_by.push(schema);
        }
        let mut likely = 0;
        for (key, value) in object.members() {
            let name = key.text();
            if let Some(found) = fields.position(&name, likely) {
                likely = found + 1;
                let field = &fields.named[found];
                self.named.push((object.id, value.id, field));
                self.enter(value, Listing::Named, field.schema, region);
                continue;
            }
            let pattern = fields.patterns.iter().find(|(pattern, _)| pattern.matches(&name) == Some(true));
            let schema = pattern.map(|(_, schema)| *schema).or(fields.additional);
            let listing = match schema {
                None => Listing::Unlisted,
                Some(_) if fields.named.is_empty() => Listing::Named,
                Some(_) => Listing::Doubtful,
            };
            self.enter(value, listing, schema, region);
        }
    }

    fn enter(&mut self, value: Value<'a>, listing: Listing, schema: Option<Id>, mut region: Id) {
        let known = &mut self.accounts[value.id].listing;
        *known = listing.max(*known);
        if self.notes[value.id].get().failures != Failures::default() {
            region = value.id;
        }
        if let Some(schema) = schema {
            self.walk(schema, value, region);
        }
    }
}
