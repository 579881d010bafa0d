//! The rules that look inside arrays and objects.

use super::Run;
use crate::json::{Id, Json, Kind, Value, sorted};
use crate::rule::Fields;

impl Run<'_> {
    pub(super) fn fields(&mut self, fields: &Fields, object: Value, tracks: bool) -> bool {
        let (mut valid, mut required, mut likely) = (true, 0, 0);
        for (position, (key, value)) in object.members().enumerate() {
            let name = key.text();
            let mut is_known = false;
            if let Some(found) = fields.position(&name, likely) {
                let field = &fields.named[found];
                likely = found + 1;
                required += usize::from(field.is_required);
                if let Some(schema) = field.schema {
                    is_known = true;
                    valid &= self.check(schema, value, false);
                }
            }
            for (pattern, schema) in &fields.patterns {
                if self.matches(pattern, &name) {
                    is_known = true;
                    valid &= self.check(*schema, value, false);
                }
            }
            if !is_known && let Some(schema) = fields.additional {
                is_known = true;
                if self.explains && self.allows_nothing(schema) {
                    valid = false;
                    self.explain_unknown_field(fields, value);
                } else {
                    valid &= self.check(schema, value, false);
                }
            }
            if !valid && self.has_heard_enough() {
                return false;
            }
            if tracks && is_known {
                self.evaluated.push(position);
            }
        }
        valid && required >= fields.required
    }

    pub(super) fn dependent(&mut self, key: Id, then: Id, object: Value, tracks: bool) -> bool {
        let has = |key: Value| object.get(&key.text()).is_some();
        let then = self.schema.at(then);
        match then.kind() {
            _ if !has(self.schema.at(key)) => true,
            Kind::Array => then.items().all(has),
            _ => self.check(then.id, object, tracks),
        }
    }

    pub(super) fn items(&mut self, prefix: Option<Id>, rest: Option<Id>, array: Value, tracks: bool) -> bool {
        let mut valid = true;
        for (position, (schema, item)) in item_schemas(self.schema, prefix, rest).zip(array.items()).enumerate() {
            valid &= self.check(schema, item, false);
            if !valid && self.has_heard_enough() {
                break;
            }
            if tracks {
                self.evaluated.push(position);
            }
        }
        valid
    }

    pub(super) fn count_matches(&mut self, schema: Id, array: Value, tracks: bool) -> usize {
        let mut count = 0;
        for (position, item) in array.items().enumerate() {
            if self.passes(schema, item, false) {
                count += 1;
                if tracks {
                    self.evaluated.push(position);
                }
            }
        }
        count
    }

    /// Checks the children that no rule has evaluated since `mark`.
    pub(super) fn unevaluated(&mut self, schema: Id, parent: Value, mark: usize) -> bool {
        let mut is_evaluated = vec![false; parent.size()];
        for &position in &self.evaluated[mark..] {
            is_evaluated[position] = true;
        }
        let keys = usize::from(parent.kind() == Kind::Object);
        let mut children = parent.items();
        let mut valid = true;
        for (position, is_evaluated) in is_evaluated.into_iter().enumerate() {
            if let Some(child) = children.nth(keys)
                && !is_evaluated
            {
                valid &= self.check(schema, child, false);
                self.evaluated.push(position);
            }
            if !valid && self.has_heard_enough() {
                break;
            }
        }
        valid
    }
}

/// The subschema of each item in turn.
#[inline(always)]
pub(super) fn item_schemas(json: &Json, prefix: Option<Id>, rest: Option<Id>) -> impl Iterator<Item = Id> {
    let mut prefix = prefix.map(|list| json.at(list).items());
    std::iter::from_fn(move || prefix.as_mut().and_then(Iterator::next).map(|schema| schema.id).or(rest))
}

/// An item that equals an earlier one.
pub(super) fn first_repeat(array: Value) -> Option<Value> {
    let all = sorted(array.items().map(Value::canonical).collect());
    let repeated = &all.windows(2).find(|pair| pair[0] == pair[1])?[0];
    let mut equal = array.items().filter(|item| item.canonical() == *repeated);
    equal.nth(1)
}
