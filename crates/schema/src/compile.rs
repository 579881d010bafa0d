//! Turns a schema into rules, or refuses it.

use std::ops::Range;

use crate::Invalid;
use crate::host::Pattern;
use crate::json::{Id, Json, Kind, Value};
use crate::reference::{ends, follow, resolve, split_fragment};
use crate::rule::{BOUNDS_HOLD_TEXT, Field, Fields, Rule, Rules, TYPES};

const DIALECTS: [&str; 5] =
    ["draft/2020-12/schema", "draft/2019-09/schema", "draft-07/schema", "draft-06/schema", "draft-04/schema"];

/// The place in the schema, and what is wrong there.
type Compiled<T> = Result<T, (Id, &'static str)>;

/// The rules of each subschema, by its `Id`.
pub(crate) fn compile(json: &Json) -> Result<Vec<Rules>, Invalid> {
    let mut compiler = Compiler {
        rules: json.nodes.iter().map(|_| Rules::new()).collect(),
        is_compiled: vec![false; json.nodes.len()],
        names: vec![(String::new(), 0)],
        references: Vec::new(),
        drafts: Vec::new(),
    };
    let compiled = compiler.schema(json.at(0), "");
    match compiled.and_then(|_| compiler.link(json)).and_then(|()| refuse_bare_fields(json.root(), &compiler.rules)) {
        Ok(()) => Ok(compiler.rules),
        Err((id, message)) => Err(Invalid(json.line(id, None, "schema", message))),
    }
}

/// `{"n": {"type": "number"}}` is a schema that checks nothing, and nobody means it so.
fn refuse_bare_fields(root: Value, rules: &[Rules]) -> Compiled<()> {
    let is_annotation =
        |key: &str| matches!(key, "default" | "$defs" | "definitions" | "if" | "then" | "else" | "contentSchema");
    let is_field = |(key, value): &(Value, Value)| !is_annotation(&key.text()) && value.get("type").is_some();
    let checks_no_field = matches!(rules[0][..], [] | [Rule::Type(_)]);
    match root.members().find(is_field).filter(|_| checks_no_field) {
        Some((_, field)) => Err((field.id, r#"is no keyword; put fields in {"type": "object", "properties": {…}}"#)),
        None => Ok(()),
    }
}

struct Compiler {
    rules: Vec<Rules>,
    is_compiled: Vec<bool>,
    /// What `$id` and `$anchor` have named.
    names: Vec<(String, Id)>,
    references: Vec<Reference>,
    /// The extent of each subschema that has a `$schema`, and whether that is draft 7 or earlier.
    drafts: Vec<(Range<Id>, bool)>,
}

struct Reference {
    owner: Id,
    written: Id,
    resource: String,
}

impl Compiler {
    fn schema(&mut self, schema: Value, base: &str) -> Compiled<Id> {
        if std::mem::replace(&mut self.is_compiled[schema.id], true) {
            return Ok(schema.id);
        }
        self.rules[schema.id] = match schema.kind() {
            Kind::Boolean if schema.is_true() => Rules::new(),
            Kind::Boolean => vec![Rule::Never],
            Kind::Object => self.keywords(schema, base)?,
            _ => return Err((schema.id, "must be a schema: an object, true or false")),
        };
        Ok(schema.id)
    }

    fn optional(&mut self, schema: Option<Value>, base: &str) -> Compiled<Option<Id>> {
        schema.map(|it| self.schema(it, base)).transpose()
    }

    fn list(&mut self, list: Value, base: &str) -> Compiled<Id> {
        for schema in expect(list, Kind::Array)?.items() {
            self.schema(schema, base)?;
        }
        Ok(list.id)
    }

    /// Records an `$id`, and returns the base that it sets.
    fn identify(&mut self, schema: Value, id: Value, base: &str) -> Compiled<String> {
        let id = expect(id, Kind::String)?.text();
        let (uri, anchor) = split_fragment(&id);
        let base = resolve(base, uri);
        self.names.push((name(&base, anchor), schema.id));
        Ok(base)
    }

    fn keywords(&mut self, schema: Value, base: &str) -> Compiled<Rules> {
        if let Some(uri) = schema.get("$schema").filter(|uri| uri.kind() == Kind::String) {
            let is_old = dialect(&uri.text()).is_some_and(|dialect| dialect.starts_with("draft-0"));
            self.drafts.push((schema.id..schema.node().next, is_old));
        }
        let is_only_reference = schema.get("$ref").is_some() && self.is_in_old_draft(schema);
        let own_base = schema.get("$id").filter(|_| !is_only_reference).map(|id| self.identify(schema, id, base));
        let own_base = own_base.transpose()?;
        let base = own_base.as_deref().unwrap_or(base);
        let (mut rules, mut last) = (Rules::new(), Rules::new());
        let mut fields: Option<Box<Fields>> = None;
        for (keyword, value) in schema.members() {
            match &*keyword.text() {
                keyword if is_only_reference && !matches!(keyword, "$ref" | "$schema" | "definitions" | "$defs") => {}
                "type" => rules.insert(0, Rule::Type(types(value)?)),
                keyword @ ("properties" | "required" | "patternProperties" | "additionalProperties") => {
                    self.fields(fields.get_or_insert_default(), keyword, value, base)?;
                }
                "unevaluatedItems" => {
                    last.push(Rule::Unevaluated(Kind::Array, self.schema(value, base)?));
                }
                "unevaluatedProperties" => {
                    last.push(Rule::Unevaluated(Kind::Object, self.schema(value, base)?));
                }
                keyword => match assertion(schema, keyword, value)? {
                    Some(rule) => rules.push(rule),
                    None => self.applicator(schema, keyword, value, base, &mut rules)?,
                },
            }
        }
        rules.extend(fields.map(Rule::Fields));
        rules.append(&mut last);
        Ok(rules)
    }

    /// Up to draft 7, keywords beside a `$ref` are ignored.
    fn is_in_old_draft(&self, schema: Value) -> bool {
        let innermost = self.drafts.iter().rfind(|(extent, _)| extent.contains(&schema.id));
        innermost.is_some_and(|(_, is_old)| *is_old)
    }

    fn fields(&mut self, all: &mut Fields, keyword: &str, value: Value, base: &str) -> Compiled<()> {
        match keyword {
            "properties" => {
                for (count, (key, schema)) in expect(value, Kind::Object)?.members().enumerate() {
                    field(all, key, count).schema = Some(self.schema(schema, base)?);
                }
            }
            "required" => {
                for (count, key) in strings(value)?.items().enumerate() {
                    let known = std::mem::replace(&mut field(all, key, count).is_required, true);
                    all.required += usize::from(!known);
                }
            }
            "patternProperties" => {
                for (key, schema) in expect(value, Kind::Object)?.members() {
                    all.patterns.push((pattern(key)?, self.schema(schema, base)?));
                }
            }
            _ => all.additional = Some(self.schema(value, base)?),
        }
        Ok(())
    }

    /// Keywords that hold subschemas or name them. Unknown ones are annotations.
    fn applicator(
        &mut self,
        schema: Value,
        keyword: &str,
        value: Value,
        base: &str,
        rules: &mut Rules,
    ) -> Compiled<()> {
        let is_list = value.kind() == Kind::Array;
        match keyword {
            "items" if is_list => rules.push(Rule::Items {
                prefix: Some(self.list(value, base)?),
                rest: self.optional(schema.get("additionalItems"), base)?,
            }),
            "items" if schema.get("prefixItems").is_none() => {
                rules.push(Rule::Items { prefix: None, rest: Some(self.schema(value, base)?) })
            }
            "prefixItems" => rules.push(Rule::Items {
                prefix: Some(self.list(value, base)?),
                rest: self.optional(schema.get("items"), base)?,
            }),
            "contains" => rules.push(Rule::Contains {
                schema: self.schema(value, base)?,
                min: schema.get("minContains").map_or(Ok(1), count)?,
                max: schema.get("maxContains").map_or(Ok(usize::MAX), count)?,
            }),
            "propertyNames" => rules.push(Rule::PropertyNames(self.schema(value, base)?)),
            "dependentRequired" | "dependentSchemas" | "dependencies" => {
                for (key, then) in expect(value, Kind::Object)?.members() {
                    let then = match then.kind() {
                        Kind::Array => strings(then)?.id,
                        _ => self.schema(then, base)?,
                    };
                    rules.push(Rule::Dependent { key: key.id, then });
                }
            }
            "allOf" => {
                self.list(value, base)?;
                rules.extend(value.items().map(|member| Rule::Also(member.id)));
            }
            "anyOf" | "oneOf" => {
                rules.push(Rule::Union { branches: self.list(value, base)?, only_one: keyword == "oneOf" })
            }
            "not" => rules.push(Rule::Not(self.schema(value, base)?)),
            "if" => rules.push(Rule::If {
                condition: self.schema(value, base)?,
                then: self.optional(schema.get("then"), base)?,
                otherwise: self.optional(schema.get("else"), base)?,
            }),
            // They may hold an `$id` even where they do not apply.
            "then" | "else" => _ = self.schema(value, base)?,
            "$defs" | "definitions" => {
                for (_, definition) in expect(value, Kind::Object)?.members() {
                    self.schema(definition, base)?;
                }
            }
            "$anchor" | "$dynamicAnchor" => {
                let anchor = expect(value, Kind::String)?.text();
                self.names.push((name(base, &anchor), schema.id));
            }
            "$ref" => self.references.push(Reference {
                owner: schema.id,
                written: expect(value, Kind::String)?.id,
                resource: resolve(base, split_fragment(&value.text()).0),
            }),
            "$dynamicRef" | "$recursiveRef" => {
                return Err((value.id, "dynamic references are not supported; use $ref"));
            }
            "$schema" if dialect(&expect(value, Kind::String)?.text()).is_some() => {}
            "$schema" | "$vocabulary" => {
                return Err((value.id, "custom vocabularies are not supported"));
            }
            _ => {}
        }
        Ok(())
    }

    fn link(&mut self, json: &Json) -> Compiled<()> {
        let mut linked = Vec::new();
        // A target under an unknown keyword is compiled here, and may add references.
        while let Some(reference) = self.references.pop() {
            let target = self.target(json, &reference)?;
            let target = self.schema(target, &reference.resource)?;
            let rules = &mut self.rules[reference.owner];
            let after_type = usize::from(matches!(rules.first(), Some(Rule::Type(_))));
            rules.insert(after_type, Rule::Ref(target));
            linked.push(reference);
        }
        let mut done = vec![false; json.nodes.len()];
        let mut endless = linked.iter();
        match endless.find(|it| !ends(json, &self.rules, it.owner, 0, &mut done)) {
            Some(reference) => Err((reference.written, "leads round in a circle, or too far")),
            None => Ok(()),
        }
    }

    fn target<'a>(&self, json: &'a Json, reference: &Reference) -> Compiled<Value<'a>> {
        let named = |name: &str| {
            let entry = self.names.iter().find(|(known, _)| known == name);
            entry.map(|&(_, id)| json.at(id))
        };
        let remote = "remote references are not supported; copy the schema into $defs";
        let resource = named(&reference.resource).ok_or((reference.written, remote))?;
        let written = json.at(reference.written).text();
        let target = match split_fragment(&written).1 {
            pointer if pointer.starts_with('/') => follow(resource, pointer),
            anchor => named(&name(&reference.resource, anchor)),
        };
        target.ok_or((reference.written, "points to nothing in this schema"))
    }
}

/// The rule for a keyword that holds no subschema.
fn assertion(schema: Value, keyword: &str, value: Value) -> Compiled<Option<Rule>> {
    let size = |of| Ok(Rule::Size { of, limit: count(value)?, is_lower: keyword.starts_with("min") });
    // Draft 4 and OpenAPI 3.0 say `exclusiveMinimum: true` beside `minimum`.
    let flag = |name| schema.get(name).is_some_and(Value::is_true);
    let bound = |is_lower, is_exclusive| {
        let limit = expect(value, Kind::Number)?.number();
        Ok(Rule::Bound { limit, written: value.id, is_lower, is_exclusive, holds_text: flag(BOUNDS_HOLD_TEXT) })
    };
    Ok(Some(match keyword {
        "const" => Rule::Const(value.id),
        "enum" => Rule::Enum(expect(value, Kind::Array)?.id),
        "minimum" => bound(true, flag("exclusiveMinimum"))?,
        "maximum" => bound(false, flag("exclusiveMaximum"))?,
        "exclusiveMinimum" if value.kind() != Kind::Boolean => bound(true, true)?,
        "exclusiveMaximum" if value.kind() != Kind::Boolean => bound(false, true)?,
        "multipleOf" if expect(value, Kind::Number)?.number() > 0.0 => Rule::MultipleOf(value.id),
        "multipleOf" => return Err((value.id, "must be greater than 0")),
        "minLength" | "maxLength" => size(Kind::String)?,
        "minItems" | "maxItems" => size(Kind::Array)?,
        "minProperties" | "maxProperties" => size(Kind::Object)?,
        "pattern" => Rule::Pattern(pattern(value)?, value.id),
        "uniqueItems" if expect(value, Kind::Boolean)?.is_true() => Rule::Unique,
        _ => return Ok(None),
    }))
}

fn name(resource: &str, anchor: &str) -> String {
    if anchor.is_empty() { resource.into() } else { format!("{resource}#{anchor}") }
}

fn dialect(uri: &str) -> Option<&str> {
    let uri = split_fragment(uri).0;
    let rest = uri.strip_prefix("https").or(uri.strip_prefix("http"))?;
    rest.strip_prefix("://json-schema.org/").filter(|dialect| *dialect == "schema" || DIALECTS.contains(dialect))
}

fn field<'a>(fields: &'a mut Fields, key: Value, likely_position: usize) -> &'a mut Field {
    let name = key.text();
    let start = likely_position.min(fields.named.len());
    let position = fields.position(&name, start).unwrap_or_else(|| {
        fields.named.push(Field { name: name.into_owned(), ..Field::default() });
        fields.named.len() - 1
    });
    &mut fields.named[position]
}

fn expect(value: Value, kind: Kind) -> Compiled<Value> {
    let message = match kind {
        _ if value.kind() == kind => return Ok(value),
        Kind::Number => "must be a number",
        Kind::String => "must be a string",
        Kind::Array => "must be an array",
        Kind::Object => "must be an object",
        Kind::Boolean | Kind::Null => "must be true or false",
    };
    Err((value.id, message))
}

fn strings(list: Value) -> Compiled<Value> {
    for item in expect(list, Kind::Array)?.items() {
        expect(item, Kind::String)?;
    }
    Ok(list)
}

fn count(value: Value) -> Compiled<usize> {
    let number = expect(value, Kind::Number)?.number();
    if number < 0.0 || !value.decimal().is_integer() {
        return Err((value.id, "must be a whole number, 0 or more"));
    }
    Ok(number as usize)
}

fn types(value: Value) -> Compiled<u8> {
    let bit = |name: Value| {
        let text = expect(name, Kind::String)?.text();
        let position = TYPES.iter().position(|(known, _)| *known == text);
        let unknown = "must be null, boolean, number, integer, string, array or object";
        position.map(|at| 1 << at).ok_or((name.id, unknown))
    };
    match value.kind() {
        Kind::Array => value.items().try_fold(0, |all, name| Ok(all | bit(name)?)),
        _ => bit(value),
    }
}

fn pattern(source: Value) -> Compiled<Pattern> {
    let text = expect(source, Kind::String)?.text();
    // Unicode mode forbids needless escapes such as `\_`, which many real patterns have.
    let pattern = Pattern::compile(&text, "u").or_else(|| {
        let means_another_thing = |pair: &[u8]| matches!(pair, [b'\\', b'p' | b'P' | b'A' | b'z' | b'Z']);
        let is_foreign = text.as_bytes().windows(2).any(means_another_thing);
        Pattern::compile(&text, "").filter(|_| !is_foreign)
    });
    pattern.ok_or((source.id, "must be a JavaScript regular expression"))
}
