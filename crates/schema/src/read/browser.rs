//! Reads with serde-wasm-bindgen, which takes JavaScript's own types where JSON has none.

use js_sys::{Array, BigInt, Map, Object, Reflect};
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Deserializer;
use wasm_bindgen::{JsCast, JsValue};

use super::refusal::Refusal;
use crate::json::{Json, Kind, Value};
use crate::rule::{Fields, Rule};
use crate::shape::INTEGER_KEYS;
use crate::{Checker, Invalid, Placement};

/// What serde-wasm-bindgen needs a JSON value to be.
#[derive(Clone, Copy, PartialEq)]
enum Need {
    Itself,
    /// For a 128-bit integer.
    BigInt,
    /// For integer keys.
    Map,
}

pub(super) fn deserialize<T: DeserializeOwned>(
    checker: &Checker,
    json: &Json,
    value: &JsValue,
    placement: Placement,
) -> Result<Result<T, Refusal>, Invalid> {
    let own = Deserializer::from(own_value(checker, json, value, placement)?);
    Ok(serde_path_to_error::deserialize(own).map_err(|error| refusal(error, placement)))
}

fn refusal(error: serde_path_to_error::Error<serde_wasm_bindgen::Error>, placement: Placement) -> Refusal {
    let message = error.inner().to_string();
    Refusal::new(error.path(), placement, message.trim_start_matches("Error: ").into())
}

fn own_value(checker: &Checker, json: &Json, value: &JsValue, placement: Placement) -> Result<JsValue, Invalid> {
    let mut input = value.clone();
    if !checker.is_plain.get_or_init(|| is_plain(checker)) {
        let whole = json.is_abridged().then(|| Json::from_js(value)).transpose()?;
        let json = whole.as_ref().unwrap_or(json);
        input = convert(json.root(), &needs(checker, json));
    }
    Ok(match placement {
        Placement::Whole => input,
        Placement::Wrapped => Reflect::get(&input, &"value".into()).unwrap_or_default(),
        Placement::Absent => JsValue::NULL,
    })
}

fn is_plain(checker: &Checker) -> bool {
    // A field such as `constructor` would be found on the prototype when it is left out.
    let inherited = Object::new();
    let is_inherited = |name: &str| JsValue::from(name).js_in(&inherited);
    let is_special = |rule: &Rule| match rule {
        Rule::Fields(fields) => {
            has_integer_keys(checker, fields) || fields.named.iter().any(|it| is_inherited(&it.name))
        }
        _ => false,
    };
    !(checker.schema.text().contains("int128\"") || checker.rules.iter().flatten().any(is_special))
}

fn has_integer_keys(checker: &Checker, fields: &Fields) -> bool {
    // In `patternProperties`, a schema's key is its pattern.
    let is_integer = |(_, schema): &(_, usize)| INTEGER_KEYS.contains(&&*checker.schema.at(schema - 1).text());
    fields.named.is_empty() && fields.patterns.iter().any(is_integer)
}

fn needs(checker: &Checker, json: &Json) -> Vec<Need> {
    let mut needs = vec![Need::Itself; json.nodes.len()];
    checker.survey(json, &mut |described| {
        if described.format().is_some_and(|format| format.ends_with("int128")) {
            needs[described.value.id] = Need::BigInt;
        } else if described.fields().next().is_some_and(|fields| has_integer_keys(checker, fields)) {
            needs[described.value.id] = Need::Map;
        }
    });
    needs
}

fn convert(value: Value, needs: &[Need]) -> JsValue {
    match (value.kind(), needs[value.id]) {
        (Kind::Null, _) => JsValue::NULL,
        (Kind::Boolean, _) => value.is_true().into(),
        (Kind::Number, Need::BigInt) => BigInt::from(value.number() as i64).into(),
        (Kind::Number, _) => value.number().into(),
        (Kind::String, _) => (*value.text()).into(),
        (Kind::Array, _) => value.items().map(|item| convert(item, needs)).collect::<Array>().into(),
        (Kind::Object, Need::Map) => {
            let map = Map::new();
            for (key, child) in value.members() {
                map.set(&integer_key(&key.text()), &convert(child, needs));
            }
            map.into()
        }
        (Kind::Object, _) => {
            let object = Object::create(JsValue::NULL.unchecked_ref::<Object>());
            for (key, child) in value.members() {
                let _ = Reflect::set(&object, &convert(key, needs), &convert(child, needs));
            }
            object.into()
        }
    }
}

/// A key is text, so a long one has not been rounded.
fn integer_key(key: &str) -> JsValue {
    match (key.parse::<i64>(), key.parse::<u64>()) {
        (Ok(small), _) if small.unsigned_abs() <= crate::number::MAX_SAFE_INTEGER => (small as f64).into(),
        (Ok(large), _) => large.into(),
        (_, Ok(large)) => large.into(),
        _ => key.into(),
    }
}
