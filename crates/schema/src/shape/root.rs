//! Clients want `type: "object"` with `properties` at the root of an input schema, and no union.

use serde_json::Value;

use super::tidy::{COMBINERS, Object, describe, drop_null, is_null, list, listed_strings, set, simplify_union, walk};
use crate::Placement;

pub(super) fn as_object(mut schema: Value) -> (Value, Placement) {
    let mut root = Object::new();
    set(&mut root, "type", "object".into());
    if is_null(&schema) {
        return (root.into(), Placement::Absent);
    }
    if takes_only_objects(&schema) {
        return (schema, Placement::Whole);
    }
    walk(&mut schema, |schema| {
        if schema.get("$ref").is_some_and(|target| target == "#") {
            set(schema, "$ref", "#/properties/value".into());
        }
    });
    if let Some(definitions) = schema.as_object_mut().and_then(|it| it.remove("$defs")) {
        set(&mut root, "$defs", definitions);
    }
    let mut properties = Object::new();
    set(&mut properties, "value", schema);
    set(&mut root, "properties", properties.into());
    set(&mut root, "required", vec![Value::from("value")].into());
    (root.into(), Placement::Wrapped)
}

/// Null aside, since an input is never null. A schema that takes anything counts too.
fn takes_only_objects(schema: &Value) -> bool {
    let Value::Object(object) = schema else {
        return false;
    };
    let is_object = |name: &Value| name == "object" || name == "null";
    match &schema["type"] {
        Value::Array(types) => types.iter().all(is_object),
        Value::Null => (COMBINERS.iter()).all(|keyword| list(object, keyword).iter().all(takes_only_objects)),
        name => is_object(name),
    }
}

/// Lists the fields of all variants side by side, and says in words which go together.
pub(super) fn merge_branches(schema: &mut Value) {
    let Value::Object(schema) = schema else {
        return;
    };
    drop_null(schema);
    simplify_union(schema);
    let mut required = list(schema, "required").to_vec();
    let mut properties = match schema.remove("properties") {
        Some(Value::Object(properties)) => properties,
        _ => Object::new(),
    };
    for keyword in COMBINERS {
        let Some(Value::Array(mut branches)) = schema.remove(keyword) else {
            continue;
        };
        branches.iter_mut().for_each(merge_branches);
        let branches: Vec<&Object> = branches.iter().filter_map(Value::as_object).collect();
        let is_choice = keyword != "allOf";
        if is_choice {
            describe(schema, "Give the fields of one of these:");
        }
        for branch in &branches {
            for (name, property) in fields(branch) {
                merge_property(&mut properties, name, property);
            }
            for name in list(branch, "required") {
                let in_all = branches.iter().all(|it| list(it, "required").contains(name));
                if (in_all || !is_choice) && !required.contains(name) {
                    required.push(name.clone());
                }
            }
            match branch.get("description").and_then(Value::as_str) {
                docs if is_choice => describe(schema, &summary(branch, docs)),
                Some(docs) => describe(schema, docs),
                None => {}
            }
        }
    }
    if let Some(rest) = schema.remove("unevaluatedProperties") {
        set(schema, "additionalProperties", rest);
    }
    if !required.is_empty() {
        set(schema, "required", required.into());
    }
    set(schema, "type", "object".into());
    set(schema, "properties", properties.into());
}

fn fields(schema: &Object) -> impl Iterator<Item = (&String, &Value)> {
    let properties = schema.get("properties").and_then(Value::as_object);
    properties.into_iter().flatten()
}

fn merge_property(properties: &mut Object, name: &str, new: &Value) {
    let Some(known) = properties.get_mut(name) else {
        return set(properties, name, new.clone());
    };
    if known == new {
        return;
    }
    let mut merged = Object::new();
    if let (Some(known), Some(new)) = (listed_strings(known), listed_strings(new)) {
        let mut names = known.to_vec();
        names.extend(new.iter().filter(|name| !known.contains(name)).cloned());
        set(&mut merged, "type", "string".into());
        set(&mut merged, "enum", names.into());
    } else {
        let mut choices = match known.as_object() {
            Some(union) if union.len() == 1 && union.contains_key("anyOf") => list(union, "anyOf").to_vec(),
            _ => vec![known.take()],
        };
        if !choices.contains(new) {
            choices.push(new.clone());
        }
        set(&mut merged, "anyOf", choices.into());
    }
    *known = merged.into();
}

/// Such as `- kind = "card", number, note (optional): Pay by card.`
fn summary(branch: &Object, docs: Option<&str>) -> String {
    let mut parts = Vec::new();
    for (name, property) in fields(branch) {
        match property["const"].as_str() {
            Some(tag) => parts.insert(0, format!("{name} = \"{tag}\"")),
            None if list(branch, "required").iter().any(|it| it == name) => {
                parts.push(name.clone());
            }
            None => parts.push(format!("{name} (optional)")),
        }
    }
    let separator = if docs.is_some() { ": " } else { "" };
    format!("- {}{separator}{}", parts.join(", "), docs.unwrap_or(""))
}
