//! Rewrites that apply to every subschema.

use serde_json::{Map, Value};

use crate::formats::Format;
use crate::number::MAX_SAFE_INTEGER;

pub(super) type Object = Map<String, Value>;

pub(super) const COMBINERS: [&str; 3] = ["allOf", "anyOf", "oneOf"];

const STANDARD_FORMATS: &str = include_str!("../../data/standard-formats.txt");

/// Rewrites a schema and then its subschemas. `true` becomes `{}` on the way.
pub(super) fn walk(schema: &mut Value, rewrite: fn(&mut Object)) {
    if *schema == true {
        *schema = Object::new().into();
    }
    let Value::Object(schema) = schema else {
        return;
    };
    rewrite(schema);
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("allOf" | "anyOf" | "oneOf" | "prefixItems", Value::Array(list)) => {
                list.iter_mut().for_each(|it| walk(it, rewrite));
            }
            ("properties" | "patternProperties" | "dependentSchemas" | "$defs", Value::Object(map)) => {
                map.values_mut().for_each(|it| walk(it, rewrite))
            }
            (
                "items"
                | "contains"
                | "additionalProperties"
                | "propertyNames"
                | "not"
                | "if"
                | "then"
                | "else"
                | "unevaluatedProperties"
                | "unevaluatedItems",
                subschema,
            ) => walk(subschema, rewrite),
            _ => {}
        }
    }
}

pub(super) fn set(schema: &mut Object, keyword: &str, value: Value) {
    schema.insert(keyword.into(), value);
}

pub(super) fn list<'a>(schema: &'a Object, keyword: &str) -> &'a [Value] {
    let list = schema.get(keyword).and_then(Value::as_array);
    list.map_or(&[], Vec::as_slice)
}

pub(super) fn has_type(schema: &Object, name: &str) -> bool {
    schema.get("type").is_some_and(|own| own == name) || list(schema, "type").iter().any(|own| own == name)
}

pub(super) fn is_null(schema: &Value) -> bool {
    schema["type"] == "null"
}

/// Adds a line to the description.
pub(super) fn describe(schema: &mut Object, line: &str) {
    let text = match schema.get("description").and_then(Value::as_str) {
        Some(text) => [text, line].join("\n"),
        None => line.to_owned(),
    };
    set(schema, "description", text.into());
}

/// The strings that a schema lists with `const` or `enum`.
pub(super) fn listed_strings(schema: &Value) -> Option<&[Value]> {
    let values = match schema.get("const") {
        Some(only) => std::slice::from_ref(only),
        None => schema["enum"].as_array()?,
    };
    values.iter().all(Value::is_string).then_some(values)
}

/// The range of an integer format. A 64-bit range stops where JavaScript starts to round.
pub(super) fn integer_range(format: &str) -> Option<(i64, i64)> {
    let signed = format.strip_prefix('u').unwrap_or(format);
    let is_signed = signed.len() == format.len();
    let bits = match signed {
        "int8" => 8,
        "int16" => 16,
        // Pointer-sized integers have 32 bits in a browser.
        "int32" | "int" => 32,
        "int64" | "int128" => 60,
        _ => return None,
    };
    let safe = MAX_SAFE_INTEGER as i64;
    let end = 1_i64 << (bits - u8::from(is_signed));
    Some((if is_signed { (-end).max(-safe) } else { 0 }, (end - 1).min(safe)))
}

/// One that says how to write a date or a time goes into the description.
pub(super) fn drop_custom_format(schema: &mut Object) {
    let format = schema.get("format").and_then(Value::as_str);
    let Some(custom) = format.filter(|format| !STANDARD_FORMATS.lines().any(|known| known == *format)) else {
        return;
    };
    if let Some(format) = Format::named(custom) {
        describe(schema, &format!("Written as {format}."));
    }
    schema.remove("format");
}

/// Gives an integer's range as bounds.
pub(super) fn bound_integer(schema: &mut Object) {
    let Some((min, max)) = schema.get("format").and_then(Value::as_str).and_then(integer_range) else {
        return;
    };
    for (keyword, limit) in [("minimum", min), ("maximum", max)] {
        let own = schema.get(keyword).and_then(Value::as_f64);
        if !own.is_some_and(|own| (min as f64..=max as f64).contains(&own)) {
            set(schema, keyword, limit.into());
        }
    }
}

/// Lists an optional field as its plain type: leaving it out says "none" already.
pub(super) fn drop_optional_nulls(schema: &mut Object) {
    let required = list(schema, "required").to_vec();
    let Some(Value::Object(properties)) = schema.get_mut("properties") else {
        return;
    };
    for (name, property) in properties {
        if let Value::Object(property) = property
            && !required.iter().any(|it| it == name)
        {
            drop_null(property);
        }
    }
}

pub(super) fn drop_null(schema: &mut Object) {
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_mut_slice() {
            let only = only.take();
            set(schema, "type", only);
        }
    }
    if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
        branches.retain(|branch| !is_null(branch));
        if let [Value::Object(only)] = branches.as_mut_slice() {
            let only = std::mem::take(only);
            schema.remove("anyOf");
            for (keyword, value) in only {
                schema.entry(keyword).or_insert(value);
            }
        }
    }
}

/// Folds an enum's unit variants into one `enum`, with their docs in the description. Other
/// variants become `anyOf`, which more providers accept and which means the same for serde's enums.
pub(super) fn simplify_union(schema: &mut Object) {
    if schema.contains_key("anyOf") {
        return;
    }
    let Some(Value::Array(branches)) = schema.remove("oneOf") else {
        return;
    };
    let (mut names, mut others, mut units) = (Vec::new(), Vec::new(), Object::new());
    for branch in branches {
        let Some(values) = listed_strings(&branch) else {
            others.push(branch);
            continue;
        };
        if let ([Value::String(name)], Some(docs)) = (values, branch["description"].as_str()) {
            describe(&mut units, &[name, docs].join(": "));
        }
        names.extend_from_slice(values);
    }
    if !names.is_empty() {
        let target = if others.is_empty() {
            if let Some(Value::String(docs)) = units.get("description") {
                describe(schema, docs);
            }
            &mut *schema
        } else {
            &mut units
        };
        set(target, "type", "string".into());
        set(target, "enum", names.into());
        if others.is_empty() {
            return;
        }
        others.insert(0, units.into());
    }
    set(schema, "anyOf", others.into());
}
