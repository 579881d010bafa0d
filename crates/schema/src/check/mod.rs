//! Checks a value against compiled rules. Where a failure is no problem in itself, as in one branch
//! of a union, checking is quiet and stops at the first.

mod containers;
mod explain;
mod nulls;
mod survey;
mod union;
mod unnamed;

use std::cmp::Ordering;

use crate::host::Pattern;
use crate::json::{Id, Json, Kind, Value};
use crate::number::compare_written;
use crate::rule::{INTEGER, Rule, Rules};
use crate::{Invalid, compile, parse};

const MAX_SCHEMA_DEPTH: usize = 200;
/// Subschemas open at once, well inside the smallest stack that a browser gives.
const MAX_NESTING: usize = 600;
const MAX_PROBLEMS: usize = 20;

/// A JSON Schema, ready to check values.
pub struct Checker {
    pub(crate) schema: Json,
    pub(crate) rules: Vec<Rules>,
    /// Whether serde-wasm-bindgen can read this schema's inputs as they are.
    #[cfg(all(feature = "typed", target_arch = "wasm32", target_os = "unknown"))]
    pub(crate) is_plain: std::cell::OnceCell<bool>,
}

impl Checker {
    /// Compiles a schema of draft 2020-12, in which draft 7's spellings are understood too.
    ///
    /// # Errors
    ///
    /// If the schema is malformed or cannot be enforced in full: it has a remote or dynamic
    /// reference, or a custom vocabulary.
    pub fn new(schema: impl Into<String>) -> Result<Self, Invalid> {
        let schema = parse::parse(schema.into(), MAX_SCHEMA_DEPTH, "schema")?;
        let rules = compile::compile(&schema)?;
        Ok(Self {
            schema,
            rules,
            #[cfg(all(feature = "typed", target_arch = "wasm32", target_os = "unknown"))]
            is_plain: std::cell::OnceCell::new(),
        })
    }

    /// Checks a value.
    ///
    /// # Errors
    ///
    /// The first twenty problems, each with its field, the rule and what is allowed.
    ///
    /// ```
    /// use webmcp_wasm_schema::{Checker, Json};
    ///
    /// let checker = Checker::new(r#"{"required": ["sku"]}"#).unwrap();
    /// let invalid = checker.check(&Json::parse("{}").unwrap()).unwrap_err();
    /// assert_eq!(invalid.to_string(), "sku: is required");
    /// ```
    pub fn check(&self, input: &Json) -> Result<(), Invalid> {
        let mut run = self.run();
        if run.check(0, input.at(0), false) && !run.gave_up { Ok(()) } else { Err(run.refusal()) }
    }

    fn run(&self) -> Run<'_> {
        Run {
            schema: &self.schema,
            rules: &self.rules,
            explains: true,
            problems: Vec::new(),
            evaluated: Vec::new(),
            verdicts: Vec::new(),
            nesting: 0,
            gave_up: false,
        }
    }
}

struct Run<'a> {
    schema: &'a Json,
    rules: &'a [Rules],
    explains: bool,
    problems: Vec<String>,
    /// Positions of the children that rules have evaluated, kept while `tracks` is passed down.
    evaluated: Vec<usize>,
    /// For each input value, what `$ref` targets made of it. Without these, a recursive union or
    /// `allOf` takes exponential time.
    verdicts: Vec<Vec<Verdict>>,
    nesting: usize,
    /// No verdict was reached somewhere, which not even `not` may turn into a pass.
    gave_up: bool,
}

/// What a `$ref`'s target made of one value.
struct Verdict {
    target: Id,
    is_valid: bool,
    is_explained: bool,
    /// The children that it evaluated, if that was tracked.
    evaluated: Option<Box<[usize]>>,
}

impl<'a> Run<'a> {
    fn refusal(mut self) -> Invalid {
        if self.gave_up {
            return Invalid("input: is too deeply nested or too long to check".into());
        }
        if let Some(one_too_many) = self.problems.get_mut(MAX_PROBLEMS) {
            *one_too_many = "There are more problems than these.".into();
        }
        Invalid(self.problems.join("\n"))
    }

    /// `tracks` says that an enclosing schema wants to know which children were evaluated.
    fn check(&mut self, schema: Id, value: Value, tracks: bool) -> bool {
        self.gave_up |= self.nesting == MAX_NESTING;
        if self.gave_up {
            return false;
        }
        let rules = self.rules[schema].as_slice();
        let tracks_here = tracks || matches!(rules, [.., Rule::Unevaluated(..)]);
        let mark = self.evaluated.len();
        let mut valid = true;
        self.nesting += 1;
        for rule in rules {
            let holds = match *rule {
                Rule::Unevaluated(kind, rest) => !valid || value.kind() != kind || self.unevaluated(rest, value, mark),
                _ => self.apply(rule, value, tracks_here),
            };
            if !holds {
                valid = false;
                if self.explains {
                    self.explain(schema, rule, value);
                }
                if self.has_heard_enough() || matches!(rule, Rule::Type(_)) {
                    break;
                }
            }
        }
        self.nesting -= 1;
        if tracks_here && !(tracks && valid) {
            self.evaluated.truncate(mark);
        }
        valid
    }

    /// Whether to stop, given that something has failed.
    fn has_heard_enough(&self) -> bool {
        !self.explains || self.problems.len() > MAX_PROBLEMS
    }

    /// Checks a subschema whose failure is not in itself a problem.
    fn passes(&mut self, schema: Id, value: Value, tracks: bool) -> bool {
        let explains = std::mem::replace(&mut self.explains, false);
        let valid = self.check(schema, value, tracks);
        self.explains = explains;
        valid
    }

    #[inline(always)]
    fn apply(&mut self, rule: &Rule, value: Value, tracks: bool) -> bool {
        match (rule, value.kind()) {
            (Rule::Never | Rule::Type(_) | Rule::Const(_) | Rule::Enum(_), _) => self.admits(rule, value),
            (&Rule::Bound { limit, is_lower, is_exclusive, .. }, Kind::Number) => match value.number() {
                number if number == limit => !is_exclusive,
                number => (number > limit) == is_lower,
            },
            (&Rule::Bound { written, is_lower, is_exclusive, holds_text: true, .. }, Kind::String) => {
                match compare_written(&value.text(), self.schema.at(written).raw()) {
                    Some(Ordering::Equal) => !is_exclusive,
                    order => order.is_some_and(|order| order.is_gt() == is_lower),
                }
            }
            (&Rule::MultipleOf(step), Kind::Number) => {
                let step = self.schema.at(step).decimal();
                value.decimal().is_multiple_of(step)
            }
            (&Rule::Size { of, limit, is_lower }, kind) if of == kind => {
                if is_lower {
                    value.size() >= limit
                } else {
                    // Nothing has more characters or children than bytes.
                    value.node().end - value.node().start <= limit || value.size() <= limit
                }
            }
            (Rule::Pattern(pattern, _), Kind::String) => self.matches(pattern, &value.text()),
            (Rule::Fields(fields), Kind::Object) => self.fields(fields, value, tracks),
            (&Rule::PropertyNames(names), Kind::Object) => {
                value.members().all(|(key, _)| self.passes(names, key, false))
            }
            (&Rule::Dependent { key, then }, Kind::Object) => self.dependent(key, then, value, tracks),
            (&Rule::Items { prefix, rest }, Kind::Array) => self.items(prefix, rest, value, tracks),
            (&Rule::Contains { schema, min, max }, Kind::Array) => {
                (min..=max).contains(&self.count_matches(schema, value, tracks))
            }
            (Rule::Unique, Kind::Array) => containers::first_repeat(value).is_none(),
            (&Rule::Also(schema), _) => self.check(schema, value, tracks),
            (&Rule::Ref(target), _) => self.reference(target, value, tracks),
            (&Rule::Union { branches, only_one }, _) => {
                let matches = self.count_branches(branches, value, only_one, tracks);
                matches == 1 || (matches > 1 && !only_one)
            }
            (&Rule::Not(schema), _) => !self.passes(schema, value, false),
            (&Rule::If { condition, then, otherwise }, _) => {
                let holds = self.passes(condition, value, tracks);
                let branch = if holds { then } else { otherwise };
                branch.is_none_or(|branch| self.check(branch, value, tracks))
            }
            _ => true,
        }
    }

    /// The rules that say what a value is, rather than how large it is or what it holds.
    #[inline(always)]
    fn admits(&self, rule: &Rule, value: Value) -> bool {
        match *rule {
            Rule::Never => false,
            Rule::Type(types) => {
                let is_integer = || value.kind() == Kind::Number && value.decimal().is_integer();
                types & (1 << value.kind() as u8) != 0 || (types & INTEGER != 0 && is_integer())
            }
            Rule::Const(only) => value.equals(self.schema.at(only)),
            Rule::Enum(list) => self.schema.at(list).items().any(|it| value.equals(it)),
            _ => true,
        }
    }

    fn matches(&mut self, pattern: &Pattern, text: &str) -> bool {
        let verdict = pattern.matches(text);
        self.gave_up |= verdict.is_none();
        verdict == Some(true)
    }

    fn reference(&mut self, target: Id, value: Value, tracks: bool) -> bool {
        self.verdicts.resize_with(value.json.nodes.len(), Vec::new);
        let suffices = |known: &&Verdict| match known.is_valid {
            _ if known.target != target => false,
            true => !tracks || known.evaluated.is_some(),
            false => !self.explains || known.is_explained,
        };
        if let Some(known) = self.verdicts[value.id].iter().find(suffices) {
            if tracks && let Some(evaluated) = &known.evaluated {
                self.evaluated.extend_from_slice(evaluated);
            }
            return known.is_valid;
        }
        let mark = self.evaluated.len();
        let is_valid = self.check(target, value, tracks);
        // Each position once, or references that share a target would double the list at each step.
        let evaluated = tracks.then(|| {
            let mut is_listed = vec![false; value.size()];
            self.evaluated[mark..].iter().copied().filter(|&at| !std::mem::replace(&mut is_listed[at], true)).collect()
        });
        self.verdicts[value.id].push(Verdict { target, is_valid, is_explained: self.explains, evaluated });
        is_valid
    }
}
