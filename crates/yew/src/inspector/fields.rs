//! From a schema to a form's fields, and from what was typed in them to a tool's input.
//!
//! Only spelling is checked here. Rules are the tool's to enforce, so that the person gets the
//! answer that an agent would.

use std::collections::BTreeMap;

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::js::display;

use super::json;
use super::sys::{Schema, read_as};

/// Deeper objects are typed as JSON.
const DEEPEST_GROUP: usize = 3;
const LARGEST_EXACT_INTEGER: f64 = 9_007_199_254_740_991.0;

/// What has been typed, by [`Field::key`]. A ticked [`Kind::Several`] has one choice's JSON a line.
pub(super) type Draft = BTreeMap<String, String>;

#[derive(PartialEq)]
pub(super) struct Field {
    pub name: String,
    /// The quoted names from the root to here.
    pub key: String,
    pub description: String,
    pub is_required: bool,
    /// The type, limits and default, in words.
    pub summary: String,
    pub kind: Kind,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    Text,
    Date,
    Number,
    One(Vec<Choice>),
    Several(Vec<Choice>),
    Lines,
    Group(Vec<Field>),
    Json { example: &'static str },
}

#[derive(PartialEq)]
pub(super) struct Choice {
    pub json: String,
    pub label: String,
}

/// `None` if the input is more than a list of named fields can say.
pub(super) fn of_input(schema: &Schema) -> Option<Vec<Field>> {
    let fields = of_object(schema, "", DEEPEST_GROUP);
    let takes_any_name = [schema.additional_properties(), schema.pattern_properties()].iter().any(JsValue::is_truthy);
    let is_open = fields.is_empty() && takes_any_name;
    let is_composed =
        [schema.reference(), schema.all_of(), schema.any_of(), schema.one_of()].iter().any(JsValue::is_truthy);
    (!is_open && !is_composed).then_some(fields)
}

fn of_object(schema: &Schema, parent: &str, depth_left: usize) -> Vec<Field> {
    let required: Vec<_> = json::array(&schema.required()).filter_map(|name| name.as_string()).collect();
    let read = |(name, outer): (String, JsValue)| {
        let key = format!("{parent}{}", quoted(&name));
        let outer: Schema = read_as(outer);
        let schema = without_null(&outer);
        let kind = kind_of(&schema, &key, depth_left);
        Field {
            description: outer
                .description()
                .as_string()
                .or_else(|| schema.description().as_string())
                .unwrap_or_default(),
            is_required: required.contains(&name),
            summary: summary(&schema, &kind),
            name,
            key,
            kind,
        }
    };
    json::members(&schema.properties()).into_iter().map(read).collect()
}

/// The `T` of `anyOf: [T, null]`.
fn without_null(schema: &Schema) -> Schema {
    let branches: Vec<_> = json::schemas(&schema.any_of()).collect();
    let is_null = |branch: &Schema| branch.types() == "null";
    match branches.as_slice() {
        [one, other] | [other, one] if is_null(other) => one.clone(),
        _ => schema.clone(),
    }
}

fn type_of(schema: &Schema) -> String {
    let several: Vec<_> =
        json::array(&schema.types()).map(|name| display(&name)).filter(|name| name != "null").collect();
    schema.types().as_string().unwrap_or_else(|| several.join(" or "))
}

fn kind_of(schema: &Schema, key: &str, depth_left: usize) -> Kind {
    if let Some(choices) = choices(schema) {
        return Kind::One(choices);
    }
    let items = read_as(schema.items());
    match type_of(schema).as_str() {
        "string" if schema.format() == "date" => Kind::Date,
        "string" => Kind::Text,
        "number" | "integer" => Kind::Number,
        "boolean" => Kind::One([true, false].map(|value| choice(&value.into(), None)).into()),
        "array" => match choices(&items) {
            Some(choices) => Kind::Several(choices),
            None if type_of(&items) == "string" => Kind::Lines,
            None => Kind::Json { example: "[ … ]" },
        },
        "object" if depth_left > 0 && !json::members(&schema.properties()).is_empty() => {
            Kind::Group(of_object(schema, key, depth_left - 1))
        }
        "object" => Kind::Json { example: r#"{ "name": "value" }"# },
        _ => Kind::Json { example: "" },
    }
}

fn choices(schema: &Schema) -> Option<Vec<Choice>> {
    let constant = |branch: Schema| {
        let value = branch.constant();
        (!value.is_undefined()).then(|| choice(&value, branch.title().as_string()))
    };
    let titled = |branches| json::schemas(&branches).map(constant).collect::<Option<Vec<_>>>();
    let bare = json::array(&schema.enumeration()).map(|value| choice(&value, None)).collect();
    let only = constant(schema.clone()).map(|choice| vec![choice]);
    [titled(schema.any_of()), titled(schema.one_of()), Some(bare), only]
        .into_iter()
        .flatten()
        .find(|choices| !choices.is_empty())
}

fn choice(value: &JsValue, title: Option<String>) -> Choice {
    let json = json::write(value);
    let shown = value.as_string().filter(|text| !text.trim().is_empty()).unwrap_or_else(|| json.clone());
    let label = match title.as_deref().map(str::trim) {
        Some(title) if !title.is_empty() && !title.eq_ignore_ascii_case(&shown) => format!("{title} ({shown})"),
        _ => shown,
    };
    Choice { json, label }
}

fn summary(schema: &Schema, kind: &Kind) -> String {
    let written = |value: JsValue| (!value.is_undefined()).then(|| json::write(&value));
    let range = match (written(schema.minimum()), written(schema.maximum())) {
        (Some(least), Some(most)) => Some(format!("{least} to {most}")),
        (Some(least), None) => Some(format!("from {least}")),
        (None, most) => most.map(|most| format!("up to {most}")),
    };
    let spelling = match kind {
        Kind::Lines => Some("one item a line".into()),
        Kind::Json { .. } => Some("as JSON".into()),
        _ => None,
    };
    let default = written(schema.default_value()).map(|value| format!("default {value}"));
    let parts = [Some(type_of(schema)).filter(|name| !name.is_empty()), range, spelling, default];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn quoted(text: &str) -> String {
    json::write(&text.into())
}

/// The input as JSON text, without the fields that are empty. An error names its field.
pub(super) fn input(fields: &[Field], draft: &Draft) -> Result<String, String> {
    let mut members = Vec::new();
    for field in fields {
        if let Some(value) = field.value(draft).map_err(|problem| format!("{}: {problem}", field.name))? {
            members.push(format!("{}:{value}", quoted(&field.name)));
        }
    }
    Ok(format!("{{{}}}", members.join(",")))
}

/// The draft that gives exactly `input`, or the name of a member that the fields cannot hold.
pub(super) fn draft_of(fields: &[Field], input: &JsValue) -> Result<Draft, String> {
    let mut draft = Draft::new();
    for (name, value) in json::members(input) {
        let field = fields.iter().find(|field| field.name == name).ok_or(&name)?;
        let lines =
            |line: fn(&JsValue) -> String| json::array(&value).map(|item| line(&item)).collect::<Vec<_>>().join("\n");
        let typed = match &field.kind {
            Kind::Group(inner) if value.is_object() && !value.is_array() => {
                draft.extend(draft_of(inner, &value).map_err(|member| format!("{name}.{member}"))?);
                continue;
            }
            // A one-line field drops line breaks.
            Kind::Text | Kind::Date => value.as_string().unwrap_or_default().replace(['\r', '\n'], ""),
            Kind::Lines => lines(|item| item.as_string().unwrap_or_default()),
            Kind::Several(_) => lines(json::write),
            _ => json::write(&value),
        };
        draft.insert(field.key.clone(), typed);
        if field.value(&draft) != Ok(Some(json::write(&value))) {
            return Err(name);
        }
    }
    Ok(draft)
}

impl Field {
    pub fn typed<'a>(&self, draft: &'a Draft) -> &'a str {
        draft.get(&self.key).map_or("", String::as_str)
    }

    fn value(&self, draft: &Draft) -> Result<Option<String>, String> {
        let typed = self.typed(draft);
        let array =
            |items: Vec<String>| (self.is_required || !items.is_empty()).then(|| format!("[{}]", items.join(",")));
        Ok(match &self.kind {
            Kind::Group(fields) => Some(input(fields, draft)?).filter(|object| self.is_required || object != "{}"),
            Kind::Several(choices) => {
                array(choices.iter().filter(|it| it.is_in(typed)).map(|it| it.json.clone()).collect())
            }
            Kind::Lines => array(typed.lines().map(str::trim).filter(|line| !line.is_empty()).map(quoted).collect()),
            Kind::One(choices) => choices.iter().find(|it| it.is_in(typed)).map(|it| it.json.clone()),
            Kind::Text | Kind::Date => (!typed.is_empty()).then(|| quoted(typed)),
            Kind::Number | Kind::Json { .. } if typed.trim().is_empty() => None,
            Kind::Number => Some(number(typed)?),
            Kind::Json { .. } => Some(json::write(&json::parse(typed)?)),
        })
    }
}

impl Choice {
    pub fn is_in(&self, typed: &str) -> bool {
        typed.lines().any(|line| line == self.json)
    }
}

/// A comma is refused, since 1,500 is another number in Paris than in London.
fn number(typed: &str) -> Result<String, String> {
    let digits = typed.trim().replace('\u{2212}', "-");
    let is_decimal = digits.bytes().all(|byte| b"0123456789+-.eE".contains(&byte));
    match JsValue::from(&digits).unchecked_into_f64() {
        number if !is_decimal || number.is_nan() => {
            Err("must be a number such as 1234.5, with no commas, spaces or units".into())
        }
        number if number.abs() > LARGEST_EXACT_INTEGER => Err("is too large to send exactly".into()),
        number => Ok(json::write(&number.into())),
    }
}
