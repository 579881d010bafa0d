//! `anyOf` and `oneOf`. When no branch matches, the message is about the branch that the caller
//! meant, judged by types, tags and required fields.

use super::Run;
use super::explain::{Choices, either, extend_unique, must_be};
use crate::json::{Id, Kind, Value};
use crate::rule::{Field, Rule};

/// The most subschemas looked at to judge the branches of one union.
const EFFORT: usize = 10_000;

/// How a value sits with one branch, at a glance.
struct Fit<'a> {
    branch: Id,
    /// The value, or its tag, that rules the branch out, and what would not have.
    clash: Option<(Id, Choices<'a>)>,
    missing: Vec<String>,
    present: usize,
}

impl Fit<'_> {
    fn promise(&self) -> Option<(bool, usize)> {
        self.clash.is_none().then_some((self.missing.is_empty(), self.present))
    }
}

fn best<'f, 'a>(fits: &'f [Fit<'a>]) -> Option<&'f Fit<'a>> {
    fits.iter().rev().max_by_key(|fit| fit.promise()).filter(|fit| fit.clash.is_none())
}

impl<'a> Run<'a> {
    /// The branch that the caller meant, where none matches.
    pub(super) fn meant_branch(&mut self, branches: Id, value: Value) -> Option<Id> {
        let mut fits = Vec::new();
        self.fit_branches(branches, value, &mut fits, &mut { EFFORT });
        best(&fits).map(|fit| fit.branch)
    }

    /// Stops as soon as the verdict is known.
    pub(super) fn count_branches(&mut self, branches: Id, value: Value, only_one: bool, tracks: bool) -> usize {
        let mut matches = 0;
        for branch in self.schema.at(branches).items() {
            matches += usize::from(self.passes(branch.id, value, tracks));
            if !tracks && matches > usize::from(only_one) {
                break;
            }
        }
        matches
    }

    pub(super) fn explain_union(&mut self, branches: Id, value: Value) {
        if self.count_branches(branches, value, false, false) > 0 {
            let message = "matches more than one of its alternatives, and must match exactly one";
            return self.report(value, None, message);
        }
        let mut fits = Vec::new();
        self.fit_branches(branches, value, &mut fits, &mut { EFFORT });
        let Some(best) = best(&fits) else {
            return self.explain_clashes(&fits, value);
        };
        let mut choices = Vec::new();
        for fit in fits.iter().filter(|fit| fit.promise() == best.promise()) {
            extend_unique(&mut choices, vec![format!("{{{}}}", fit.missing.join(", ")).into()]);
        }
        if choices.len() > 1 {
            self.report(value, None, &either("must have the fields ", &choices));
        } else {
            self.check(best.branch, value, false);
        }
    }

    /// A wrong tag lies deeper than a wrong type, and says more.
    fn explain_clashes(&mut self, fits: &[Fit], value: Value) {
        let clashes = || fits.iter().filter_map(|fit| fit.clash.as_ref());
        let deepest = clashes().map(|(id, _)| *id).max().unwrap_or(value.id);
        let mut choices = Vec::new();
        for (_, allowed) in clashes().filter(|(id, _)| *id == deepest) {
            extend_unique(&mut choices, allowed.clone());
        }
        self.report(value.json.at(deepest), None, &must_be(&choices));
    }

    /// A branch that is itself only a union, as in an optional enum, counts as its branches.
    fn fit_branches(&mut self, branches: Id, value: Value, fits: &mut Vec<Fit<'a>>, effort: &mut usize) {
        for branch in self.schema.at(branches).items() {
            let mut branch = branch.id;
            while let [Rule::Ref(target)] = self.rules[branch][..] {
                branch = target;
            }
            if let [Rule::Union { branches, .. }] = self.rules[branch][..]
                && *effort > 0
                && self.count_branches(branches, value, false, false) == 0
            {
                *effort -= 1;
                self.fit_branches(branches, value, fits, effort);
                continue;
            }
            let mut fit = Fit { branch, clash: None, missing: Vec::new(), present: 0 };
            self.glance(branch, value, &mut fit, effort);
            fits.push(fit);
        }
    }

    fn glance(&self, schema: Id, value: Value, fit: &mut Fit<'a>, effort: &mut usize) {
        *effort = effort.saturating_sub(1);
        for rule in &self.rules[schema] {
            match rule {
                _ if fit.clash.is_some() || *effort == 0 => return,
                Rule::Ref(other) | Rule::Also(other) => self.glance(*other, value, fit, effort),
                Rule::Fields(fields) if value.kind() == Kind::Object => {
                    for field in &fields.named {
                        match value.get(&field.name).filter(|child| !self.is_left_out(field, *child)) {
                            Some(child) => {
                                fit.present += 1;
                                let clash = field.schema.and_then(|it| self.wrong_tag(it, child));
                                fit.clash = fit.clash.take().or(clash);
                            }
                            None if field.is_required => fit.missing.push(self.label(field)),
                            None => {}
                        }
                    }
                }
                _ if self.admits(rule, value) => {}
                _ => fit.clash = Some((value.id, self.allowed_by(schema, rule))),
            }
        }
    }

    fn is_left_out(&self, field: &Field, value: Value) -> bool {
        let refuses = |schema: Id| !self.rules[schema].iter().all(|rule| self.admits(rule, value));
        value.kind() == Kind::Null && field.schema.is_some_and(refuses)
    }

    /// The one value that a schema allows, if it is a tag.
    fn tag(&self, schema: Id) -> Option<Value<'a>> {
        self.rules[schema].iter().find_map(|rule| match *rule {
            Rule::Const(only) => Some(self.schema.at(only)),
            Rule::Enum(list) if self.schema.at(list).size() == 1 => Some(self.schema.at(list + 1)),
            _ => None,
        })
    }

    fn wrong_tag(&self, schema: Id, value: Value) -> Option<(Id, Choices<'a>)> {
        let tag = self.tag(schema).filter(|tag| !value.equals(*tag))?;
        Some((value.id, vec![tag.raw().into()]))
    }

    fn label(&self, field: &Field) -> String {
        match field.schema.and_then(|schema| self.tag(schema)) {
            Some(tag) => format!("{} = {}", field.name, tag.raw()),
            None => field.name.clone(),
        }
    }
}
