//! Holds a value to the rules of the untagged variant that serde took. That should be the first
//! whose types fit, after one failure for each before it. Where serde failed more or less often, a
//! parser has disagreed with its schema, and the value must suit each variant that may have it.

use super::{Cover, Listing};
use crate::check::containers::item_schemas;
use crate::json::{Id, Kind, Value};
use crate::rule::{Fields, Rule};

pub(super) struct Choice<'a> {
    variants: Value<'a>,
    first_fit: Id,
    value: Value<'a>,
    region: Id,
}

impl<'a> Cover<'a> {
    pub(super) fn choose(&mut self, variants: Value<'a>, value: Value<'a>, region: Id) {
        let judge = &mut self.judges.likely;
        let mut is_uncertain = false;
        let first_fit = variants.items().find(|variant| {
            judge.has_passed_over = false;
            let fits = judge.passes(variant.id, value, false);
            is_uncertain |= !fits && judge.has_passed_over;
            fits
        });
        if let Some(first_fit) = first_fit.filter(|it| self.strict.check(it.id, value, false)) {
            if !self.is_weighing {
                self.accounts[region].foreseen += attempts_before(first_fit, variants, value);
                self.accounts[region].is_uncertain |= is_uncertain;
            }
            self.choices.push(Choice { variants, first_fit: first_fit.id, value, region });
            self.walk(first_fit.id, value, region);
        }
    }

    pub(super) fn weigh_other_variants(&mut self) {
        self.is_weighing = true;
        while let Some(choice) = self.choices.pop() {
            let (region, seen) = (&self.accounts[choice.region], self.notes[choice.region].get().failures);
            let is_exact = !region.is_uncertain && seen.refusals == 0 && seen.mismatches == region.foreseen;
            if !is_exact && self.is_new(choice.variants.id, choice.value) {
                self.weigh(choice);
            }
        }
    }

    fn is_new(&mut self, schema: Id, value: Value) -> bool {
        let weighed = &mut self.accounts[value.id].weighed;
        let is_new = !weighed.contains(&schema) && !self.strict.has_heard_enough();
        weighed.extend(is_new.then_some(schema));
        is_new
    }

    fn weigh(&mut self, Choice { variants, first_fit, value, region }: Choice<'a>) {
        let (seen, foreseen) = (self.notes[region].get().failures, self.accounts[region].foreseen);
        let has_stopped_early = seen.mismatches + seen.refusals < foreseen
            && attempts_before(variants.json.at(first_fit), variants, value) > 0;
        let mut further = seen.refusals + seen.mismatches.saturating_sub(foreseen);
        let mut rivals = vec![first_fit];
        for variant in variants.items().filter(|variant| variant.id != first_fit) {
            let is_later = variant.id > first_fit;
            let Some(first_rule) = self.checker.rules[variant.id].first().filter(|_| !is_later || further > 0) else {
                continue;
            };
            further -= usize::from(is_later && is_untagged(variant));
            let has_type = !matches!(first_rule, Rule::Type(_)) || self.strict.admits(first_rule, value);
            if (has_stopped_early && !is_later && has_type) || self.judges.types.passes(variant.id, value, false) {
                rivals.push(variant.id);
            } else {
                self.hold_to_limits(variant.id, value);
            }
        }
        if rivals.len() > 1 {
            for variant in rivals {
                if self.strict.check(variant, value, false) {
                    self.hold_to_limits(variant, value);
                    self.walk(variant, value, region);
                }
            }
        }
    }

    /// Applies the limits that `value` would meet in any way that serde could read it as `schema`.
    fn hold_to_limits(&mut self, schema: Id, value: Value) {
        if !self.is_new(schema, value) {
            return;
        }
        if !self.judges.limits.passes(schema, value, false) {
            self.strict.check(schema, value, false);
        }
        let json = &self.checker.schema;
        for rule in &self.checker.rules[schema] {
            match (rule, value.kind()) {
                (Rule::Fields(fields), Kind::Object) => self.hold_fields(fields, value),
                // serde reads a struct from an array too, in an order that the schema does not give.
                (Rule::Fields(fields), Kind::Array) => {
                    for schema in fields.named.iter().filter_map(|field| field.schema) {
                        value.items().for_each(|item| self.hold_to_limits(schema, item));
                    }
                }
                (&Rule::Items { prefix, rest }, Kind::Array) => {
                    for (schema, item) in item_schemas(json, prefix, rest).zip(value.items()) {
                        self.hold_to_limits(schema, item);
                    }
                }
                (&(Rule::Ref(other) | Rule::Also(other)), _) => self.hold_to_limits(other, value),
                (&Rule::Union { branches, only_one }, _) => {
                    let branches = || json.at(branches).items().map(|branch| branch.id);
                    let tagged = branches().find(|&it| only_one && self.judges.types.passes(it, value, false));
                    for branch in branches().filter(|&it| tagged.is_none_or(|tagged| it == tagged)) {
                        self.hold_to_limits(branch, value);
                    }
                }
                _ => {}
            }
        }
    }

    fn hold_fields(&mut self, fields: &Fields, object: Value) {
        let absent: Vec<_> = fields.named.iter().filter(|field| object.get(&field.name).is_none()).collect();
        for (key, value) in object.members() {
            let name = key.text();
            let lists_it = |rule: &Rule| matches!(rule, Rule::Fields(other) if other.position(&name, 0).is_some());
            let own = fields.position(&name, 0).and_then(|found| fields.named[found].schema);
            if own.is_none() && self.checker.rules.iter().flatten().any(lists_it) {
                // A name that another variant lists may be an alias in this one.
                absent.iter().filter_map(|field| field.schema).for_each(|schema| self.hold_to_limits(schema, value));
            } else if own.is_none() && self.accounts[value.id].listing != Listing::Unlisted {
                self.accounts[value.id].listing = Listing::Doubtful;
            }
            let patterned = fields.patterns.iter().map(|(_, schema)| *schema);
            for schema in own.or(fields.additional).into_iter().chain(patterned) {
                self.hold_to_limits(schema, value);
            }
        }
    }
}

/// See [`InputSchema::checked`](crate::InputSchema::checked).
fn is_untagged(variant: Value) -> bool {
    variant.get("title").is_some()
}

/// serde tries all tagged variants at once and then each untagged one. For an `Option` it tries
/// nothing, unless that is flattened, when `{}` stands for none.
fn attempts_before(taken: Value, variants: Value, value: Value) -> usize {
    if !is_untagged(taken) && (taken.has_children() || value.kind() != Kind::Object) {
        return 0;
    }
    let earlier = variants.items().take_while(|variant| variant.id < taken.id);
    earlier.filter(|&variant| is_untagged(variant) || variant.id == variants.id + 1).count()
}
