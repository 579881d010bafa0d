//! Schemas from Rust types. What schemars emits by default has broken real clients, so every schema
//! passes through here.

mod root;
mod tidy;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use crate::Placement;
pub(crate) use tidy::integer_range;

/// The two schemas of an input type.
///
/// ```
/// #[derive(schemars::JsonSchema)]
/// struct Search {
///     query: Option<String>,
/// }
///
/// let schema = webmcp_wasm_schema::InputSchema::of::<Search>();
/// assert_eq!(schema.listed["properties"]["query"]["type"], "string");
/// assert_eq!(schema.checked["properties"]["query"]["type"][1], "null");
/// ```
#[derive(Clone, Debug)]
pub struct InputSchema {
    /// What a model reads.
    pub listed: Value,
    /// What input is checked against. It is exact where `listed` is simplified, and each untagged
    /// variant has a `title`.
    pub checked: Value,
    /// Where the value is in an input that passed.
    pub placement: Placement,
}

impl InputSchema {
    /// The schemas of `T` as serde reads it.
    ///
    /// ```
    /// let schema = webmcp_wasm_schema::InputSchema::of::<()>();
    /// assert_eq!(schema.listed, serde_json::json!({"type": "object", "properties": {}}));
    /// ```
    pub fn of<T: JsonSchema>() -> Self {
        Self::from_type(SchemaGenerator::into_root_schema_for::<T>)
    }

    fn from_type(describe: Describe) -> Self {
        let titled = SchemaSettings::draft2020_12().with(|it| it.untagged_enum_variant_titles = true);
        let (checked, placement) = root::as_object(generate(titled, describe));
        let (mut listed, _) = root::as_object(generate(SchemaSettings::draft2020_12(), describe));
        tidy::walk(&mut listed, tidy::drop_custom_format);
        tidy::walk(&mut listed, tidy::drop_optional_nulls);
        tidy::walk(&mut listed, tidy::simplify_union);
        root::merge_branches(&mut listed);
        Self { listed, checked, placement }
    }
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
