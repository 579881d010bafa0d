//! Refuses a value that serde read into a field whose rules it was not checked against.

use super::{Cover, Listing};
use crate::check::explain::{Choices, extend_unique, unknown_field};
use crate::json::Id;
use crate::read::Probe;
use crate::rule::Rule;

impl<'a> Cover<'a> {
    pub(super) fn refuse_unlisted(&mut self) {
        for object in 0..self.accounts.len() {
            if self.accounts[object].described_by.is_empty() {
                continue;
            }
            for (_, value) in self.input.at(object).members() {
                let is_read =
                    self.accounts[value.id].listing == Listing::Unlisted && self.notes[value.id].get().is_asked;
                if is_read && !self.strict.has_heard_enough() {
                    self.strict.report(value, None, &unknown_field(&self.names(object)));
                }
            }
        }
    }

    pub(super) fn refuse_aliases(&mut self, probe: Probe) {
        if let Some(field) = self.unlisted_alias(probe) {
            let message = ["gives the field ", field, " under a name that the schema does not list"];
            self.strict.report(self.input.at(0), None, &message.concat());
        } else if let Some((value, field)) = self.listed_alias(probe) {
            let message = ["cannot be used, as the tool would read it as the field ", field];
            self.strict.report(self.input.at(value), None, &message.concat());
        }
    }

    fn unlisted_alias(&self, probe: Probe) -> Option<&'static str> {
        let is_doubtful = |id: Id| self.accounts[id].listing == Listing::Doubtful;
        (0..self.accounts.len()).any(is_doubtful).then(|| probe(&is_doubtful))?.pop()
    }

    /// An alias that is also another field's name. A probe finds only one, so each has its own, once.
    fn listed_alias(&self, probe: Probe) -> Option<(Id, &'static str)> {
        for &(object, value, field) in &self.named {
            let described_by = &self.accounts[object].described_by;
            if field.is_no_alias_in.borrow().contains(described_by) {
                continue;
            }
            let siblings = self.names(object);
            let is_sibling = |name: &&str| *name != field.name && siblings.contains(&(*name).into());
            if let Some(sibling) = probe(&|id| id == value).into_iter().find(is_sibling) {
                return Some((value, sibling));
            }
            field.is_no_alias_in.borrow_mut().push(described_by.clone());
        }
        None
    }

    /// The fields that the schema lists for an object.
    fn names(&self, object: Id) -> Choices<'a> {
        let mut names = Vec::new();
        for &schema in &self.accounts[object].described_by {
            for rule in &self.checker.rules[schema] {
                if let Rule::Fields(fields) = rule {
                    extend_unique(&mut names, fields.named.iter().map(|field| field.name.as_str().into()).collect());
                }
            }
        }
        names
    }
}
