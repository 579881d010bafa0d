//! Values of a field that are known only at run time.

use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::definition::{Narrowing, Schema};
use crate::tool::Tool;

const BRANCHES: [&str; 3] = ["anyOf", "oneOf", "allOf"];
const NONE_NOW: &str = "There is nothing to choose from at present.";

impl Tool {
    /// Limits a field to `values`, in the schema that a model reads and in the check. In a hook, new
    /// values register the tool again.
    ///
    /// `field` is the name as it is listed: `filter.project` for a nested one, and `value` for an input
    /// that is no struct. For a list, it is the items that are limited. Registering fails if there is
    /// no such field.
    ///
    /// ```
    /// use webmcp_wasm::{Tool, plain, testing::Agent};
    ///
    /// #[derive(serde::Deserialize, schemars::JsonSchema)]
    /// struct Open {
    ///     project: String,
    /// }
    ///
    /// let open = Tool::new("open", "Open a project.", plain(|it: Open| Ok(it.project))).choices("project", ["Home", "Work"]);
    /// let refusal = Agent::approved().call(&open, &serde_json::json!({"project": "Garden"})).unwrap_err();
    /// assert_eq!(refusal.code(), "invalid_input");
    /// ```
    pub fn choices(mut self, field: impl Into<String>, values: impl IntoIterator<Item = impl Serialize>) -> Self {
        let values = values.into_iter().map(|value| serde_json::to_value(value).map_err(|error| error.to_string()));
        self.definition.narrowings.push(Rc::new(Choices { field: field.into(), values: values.collect() }));
        self
    }
}

#[derive(PartialEq)]
struct Choices {
    field: String,
    values: Result<Vec<Value>, String>,
}

impl Narrowing for Choices {
    fn apply(&self, schema: Schema) -> Result<Schema, String> {
        let mut values = self.values.clone()?;
        // Some model APIs refuse an `enum` that repeats a value.
        let mut seen = BTreeSet::new();
        values.retain(|value| seen.insert(value.to_string()));
        let listed = schema.listed.unwrap_or_default();
        let checked = self.edit(schema.checked.as_ref().unwrap_or(&listed), &|field| enforce(field, &values))?;
        let listed = self.edit(&listed, &|field| list(field, &values))?;
        Ok(Schema { listed: Some(listed), checked: Some(checked), ..schema })
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

type Edit<'a> = &'a dyn Fn(&mut Map<String, Value>);

impl Choices {
    fn edit(&self, schema: &str, edit: Edit) -> Result<String, String> {
        let mut schema = serde_json::from_str(schema).map_err(|error| error.to_string())?;
        if edit_at(&mut schema, Some(&self.field), edit) == 0 {
            return Err(format!("It has no field {:?} to give choices for.", self.field));
        }
        Ok(schema.to_string())
    }
}

/// Edits the field at `path` in every variant that has it, and counts them.
fn edit_at(schema: &mut Value, path: Option<&str>, edit: Edit) -> usize {
    let Value::Object(schema) = schema else { return 0 };
    if schema.get("type").is_some_and(|kind| kind == "null") {
        return 0;
    }
    let mut count = 0;
    for (keyword, inner) in schema.iter_mut() {
        count += match (keyword.as_str(), inner, path) {
            ("items", items, _) => edit_at(items, path, edit),
            (keyword, Value::Array(branches), _) if BRANCHES.contains(&keyword) => {
                branches.iter_mut().map(|branch| edit_at(branch, path, edit)).sum()
            }
            ("properties", Value::Object(fields), Some(path)) => match (fields.get_mut(path), path.split_once('.')) {
                (Some(field), _) => edit_at(field, None, edit),
                (None, Some((name, rest))) => fields.get_mut(name).map_or(0, |field| edit_at(field, Some(rest), edit)),
                (None, None) => 0,
            },
            _ => 0,
        };
    }
    if path.is_none() && count == 0 {
        edit(schema);
        return 1;
    }
    count
}

fn enforce(field: &mut Map<String, Value>, values: &[Value]) {
    let takes_null = field.get("type").and_then(Value::as_array).is_some_and(|kinds| kinds.contains(&"null".into()));
    let values = values.iter().cloned().chain(takes_null.then_some(Value::Null));
    field.insert("enum".into(), values.collect());
}

/// Model APIs refuse an empty `enum`, so that is said in words.
fn list(field: &mut Map<String, Value>, values: &[Value]) {
    if values.is_empty() {
        let said = field.get("description").and_then(Value::as_str).unwrap_or_default();
        let description = format!("{said} {NONE_NOW}").trim_start().to_owned();
        field.insert("description".into(), description.into());
    } else {
        field.insert("enum".into(), values.into());
    }
}
