//! What serde would accept although the schema has not checked it.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeMap;
use std::fmt::Debug;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use webmcp_wasm_schema::{Checker, InputSchema, Json};

const UNDER_AN_ALIAS: &str = "input: gives the field quantity under a name that the schema does not list";

macro_rules! types {
    ($($item:item)*) => { $(#[derive(Debug, Deserialize, JsonSchema)] #[allow(dead_code)] $item)* };
}

types! {
    struct Line {
        #[serde(alias = "qty")]
        #[schemars(range(max = 9))]
        quantity: Option<u8>,
        #[serde(default, alias = "code")]
        #[schemars(regex(pattern = "^[A-Z]*$"))]
        sku: String,
        #[serde(default)]
        #[schemars(skip)]
        is_free: bool,
    }

    struct Order { lines: Vec<Line>, by_name: Option<BTreeMap<String, Line>>, next: Option<Box<Order>>, extra: Option<Value> }

    struct Flattened { #[serde(flatten)] line: Line }

    struct WithRest {
        #[serde(alias = "qty")]
        #[schemars(range(max = 9))]
        quantity: Option<u8>,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }

    struct BothFlattened { #[serde(flatten)] line: Line, #[serde(flatten)] rest: BTreeMap<String, Value> }

    struct Exact { sku: String, #[serde(alias = "qty")] #[schemars(range(max = 9))] quantity: u8 }

    #[serde(untagged)]
    enum OrAnything { Lines(Vec<Exact>), Anything(Value) }

    #[serde(tag = "kind")]
    enum Tagged { Add(Line), Tip { #[schemars(range(max = 9))] amount: u8 } }

    struct MaybeTagged { note: Option<String>, #[serde(flatten)] action: Option<Tagged> }

    #[serde(untagged)]
    enum Amount { Small(#[schemars(range(max = 9))] u8), Large(f64), Pair([u8; 2]), List(Vec<u8>), Letter(char), Word(String) }
}

/// The value as `Debug` writes it, or the refusal.
fn outcome<T: JsonSchema + DeserializeOwned + Debug>(input: &str) -> String {
    let schema = InputSchema::of::<T>();
    let (checker, input) = (Checker::new(schema.checked.to_string()).unwrap(), Json::parse(input).unwrap());
    let read = checker.check(&input).and_then(|()| checker.read::<T>(&input, schema.placement));
    read.map_or_else(String::from, |value| format!("{value:?}"))
}

#[test]
fn a_field_that_the_schema_does_not_list_never_reaches_the_value() {
    for (name, value) in [("qty", "200"), ("code", r#""mug""#), ("is_free", "true")] {
        let line = format!(r#"{{"{name}": {value}}}"#);
        let refusal = format!("{name}: is not a known field; use quantity or sku");
        assert_eq!(outcome::<Line>(&line), refusal);
        assert_eq!(outcome::<Flattened>(&line), refusal);
        let nested = format!(r#"{{"lines": [], "next": {{"lines": [{{}}, {line}]}}}}"#);
        assert_eq!(outcome::<Order>(&nested), format!("next.lines[1].{refusal}"));
        let in_map = format!(r#"{{"lines": [], "by_name": {{"a": {line}}}}}"#);
        assert_eq!(outcome::<Order>(&in_map), format!("by_name.a.{refusal}"));
    }
    let tagged = outcome::<Tagged>(r#"{"kind": "Add", "qty": 200}"#);
    assert_eq!(tagged, "qty: is not a known field; use kind, quantity or sku");
}

#[test]
fn a_flattened_map_takes_other_names_but_no_alias() {
    assert_eq!(outcome::<WithRest>(r#"{"qty": 200}"#), UNDER_AN_ALIAS);
    assert_eq!(outcome::<BothFlattened>(r#"{"a": {"b": 1}, "sku": "A", "qty": 200}"#), UNDER_AN_ALIAS);
    assert!(outcome::<BothFlattened>(r#"{"a": {"qty": 200}, "quantity": 2}"#).contains("quantity: Some(2)"));
    assert_eq!(outcome::<WithRest>(r#"{"a": 200}"#), r#"WithRest { quantity: None, rest: {"a": 200} }"#);
}

#[test]
fn fields_that_serde_skips_and_free_values_still_pass() {
    assert!(outcome::<Line>(r#"{"quantity": 2, "why": {"a": 1}}"#).starts_with("Line { quantity: Some(2)"));
    assert!(outcome::<Order>(r#"{"lines": [], "extra": {"qty": 200}}"#).contains("Number(200)"));
}

#[test]
fn the_rules_are_those_of_the_untagged_variant_that_serde_takes() {
    for (value, expected) in [
        ("9", "Small(9)"),
        ("200", "value: must be at most 9"),
        ("256", "Large(256.0)"),
        ("-1", "Large(-1.0)"),
        ("[1, 2, 3]", "List([1, 2, 3])"),
        (r#""ab""#, r#"Word("ab")"#),
    ] {
        assert_eq!(outcome::<Amount>(&format!(r#"{{"value": {value}}}"#)), expected);
    }
}

#[test]
fn a_later_variant_does_not_let_an_alias_into_an_earlier_one() {
    assert_eq!(outcome::<OrAnything>(r#"{"value": [{"sku": "A", "qty": 200}]}"#), UNDER_AN_ALIAS);
    assert!(outcome::<OrAnything>(r#"{"value": [{"sku": "A", "other": 200}]}"#).starts_with("Anything"));
}

#[test]
fn an_optional_flattened_enum_keeps_its_rules() {
    assert_eq!(outcome::<MaybeTagged>(r#"{"kind": "Tip", "amount": 200}"#), "amount: must be at most 9");
    assert!(outcome::<MaybeTagged>(r#"{"kind": "Tip", "amount": 2}"#).contains("amount: 2"));
    assert!(outcome::<MaybeTagged>("{}").contains("action: None"));
}
