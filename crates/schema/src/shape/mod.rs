//! Schemas from Rust types. What schemars emits by default has broken real clients, so every schema
//! passes through here.

mod aliases;
mod close;
mod overlap;
mod parts;
mod root;
mod tidy;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::json::Kind;
use crate::path::push_key;
use crate::{Checker, Invalid, Json, Placement};

/// The patterns that schemars gives for a map's integer keys.
pub(crate) const INTEGER_KEYS: [&str; 2] = [r"^\d+$", r"^-?\d+$"];

/// The two schemas of an input type.
///
/// ```
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Search {
///     query: Option<String>,
/// }
///
/// let schema = webmcp_wasm_schema::InputSchema::of::<Search>().unwrap();
/// assert_eq!(schema.listed["properties"]["query"]["type"], "string");
/// assert_eq!(schema.checked["properties"]["query"]["type"][1], "null");
/// ```
#[derive(Clone, Debug)]
pub struct InputSchema {
    /// What a model reads.
    pub listed: Value,
    /// What input is checked against. It is exact where `listed` is simplified, and its structs take
    /// no other fields.
    pub checked: Value,
    /// Where the value is in an input that passed.
    pub placement: Placement,
}

impl InputSchema {
    /// The schemas of `T` as serde reads it.
    ///
    /// # Errors
    ///
    /// If serde could get round one of the type's limits. The message names the fix.
    pub fn of<T: JsonSchema + DeserializeOwned>() -> Result<Self, Invalid> {
        Self::from_type(SchemaGenerator::into_root_schema_for::<T>, aliases::parse::<T>)
    }

    fn from_type(describe: Describe, parse: aliases::Parse) -> Result<Self, Invalid> {
        let (mut checked, placement) = spread(describe);
        let loophole = overlap::find_loophole(&checked, &checked, "");
        if let Some(loophole) = loophole.or_else(|| aliases::find_clash(&checked, placement, parse)) {
            return Err(Invalid(loophole));
        }
        close(&mut checked, placement);
        let (mut listed, _) = root::as_object(generate(SchemaSettings::draft2020_12(), describe));
        tidy::walk(&mut listed, tidy::drop_custom_format);
        tidy::walk(&mut listed, tidy::drop_optional_nulls);
        tidy::walk(&mut listed, tidy::simplify_union);
        root::merge_branches(&mut listed);
        Ok(Self { listed, checked, placement })
    }
}

fn spread(describe: Describe) -> (Value, Placement) {
    let titled = SchemaSettings::draft2020_12().with(|it| it.untagged_enum_variant_titles = true);
    let (mut schema, placement) = root::as_object(generate(titled, describe));
    tidy::walk(&mut schema, close::spread_fields);
    (schema, placement)
}

fn close(schema: &mut Value, placement: Placement) {
    match schema.as_object_mut() {
        // Some clients make up an argument for a tool that takes none.
        _ if placement == Placement::Absent => return,
        Some(any) if any.keys().all(|keyword| keyword == "description") => {
            tidy::set(any, "additionalProperties", true.into());
        }
        _ => {}
    }
    tidy::walk(schema, close::close_struct);
    tidy::walk(schema, close::bound_text);
}

/// The place and value of each default that reading `input` as a `T` would now fill in, as far as
/// schemars knows them.
///
/// ```
/// #[derive(schemars::JsonSchema)]
/// struct Tip {
///     #[serde(default)]
///     cents: u32,
/// }
///
/// let input = webmcp_wasm_schema::Json::parse("{}").unwrap();
/// assert_eq!(webmcp_wasm_schema::defaults::<Tip>(&input), [("cents".into(), "0".into())]);
/// ```
pub fn defaults<T: JsonSchema>(input: &Json) -> Vec<(String, String)> {
    find_defaults(SchemaGenerator::into_root_schema_for::<T>, input)
}

/// The schema is made afresh, since a default such as today's date changes.
fn find_defaults(describe: Describe, input: &Json) -> Vec<(String, String)> {
    let (mut schema, placement) = spread(describe);
    close(&mut schema, placement);
    let Ok(checker) = Checker::new(serde_json::to_string(&schema).unwrap_or_default()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    checker.survey(input, &mut |object| {
        let is_left_out = |name| object.value.kind() == Kind::Object && object.value.get(name).is_none();
        for field in object.named().filter(|field| is_left_out(&field.name)) {
            let default = field.schema.and_then(|schema| checker.schema.at(schema).get("default"));
            if let Some(default) = default.filter(|default| default.kind() != Kind::Null) {
                let mut place = input.path(object.value.id, usize::MAX);
                push_key(&mut place, &field.name, usize::MAX);
                found.push((place, default.shown()));
            }
        }
    });
    found
}

/// The schema of `T` as serde writes it, or `None` if that says nothing, as for `()` and `Value`.
///
/// ```
/// let schema = webmcp_wasm_schema::output_schema::<Option<bool>>();
/// assert_eq!(schema, Some(serde_json::json!({"type": ["boolean", "null"]})));
/// ```
pub fn output_schema<T: JsonSchema>() -> Option<Value> {
    shape_output(SchemaGenerator::into_root_schema_for::<T>)
}

fn shape_output(describe: Describe) -> Option<Value> {
    let mut schema = generate(SchemaSettings::draft2020_12().for_serialize(), describe);
    tidy::walk(&mut schema, tidy::drop_custom_format);
    tidy::walk(&mut schema, tidy::simplify_union);
    let says_nothing = schema.as_object()?.is_empty() || tidy::is_null(&schema);
    (!says_nothing).then_some(schema)
}

type Describe = fn(SchemaGenerator) -> Schema;

fn generate(mut settings: SchemaSettings, describe: Describe) -> Value {
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = describe(settings.into_generator());
    schema.remove("title");
    let mut schema = schema.to_value();
    tidy::walk(&mut schema, tidy::bound_integer);
    schema
}
