//! What serde would accept although the schema has not checked it.
#![cfg(not(target_arch = "wasm32"))]
#![allow(unreachable_patterns, reason = "an alias hides a field's name on purpose")]

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::net::Ipv4Addr;

use fastrand::Rng;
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

    #[serde(untagged)]
    enum Host { Address(Ipv4Addr), Name(#[schemars(length(max = 5))] String) }

    #[serde(untagged)]
    enum Route {
        Direct { to: Ipv4Addr, hops: Option<u8> },
        Named { to: String, #[serde(alias = "hops")] #[schemars(range(max = 9))] tries: Option<u8> },
    }

    #[serde(tag = "kind")]
    enum Command { Ping { host: Host, shape: Option<Shape> } }

    struct Point { #[schemars(range(max = 9))] x: u8, y: u8 }

    #[serde(untagged)]
    enum Shape { Labelled { label: Amount, side: u8 }, Point(Point), List(Vec<u8>), Other { label: Amount } }

    #[serde(untagged)]
    enum Shapes { List(Vec<Shape>) }

    #[serde(untagged)]
    enum Filter {
        All { all: Vec<Filter> },
        Any { any: Vec<Filter> },
        Between { #[schemars(regex(pattern = "^[a-z]+$"))] key: String, is: Host, to: Host },
        Is { #[schemars(regex(pattern = "^[a-z]+$"))] key: String, is: Host },
    }

    #[serde(untagged)]
    enum Sized {
        Pair(#[schemars(length(equal = 2))] Vec<u8>),
        Size(#[schemars(extend("enum" = ["S"]))] String),
        Few { #[serde(alias = "count")] #[schemars(range(max = 9))] few: u8 },
        Many { count: u8 },
        Anything(Value),
    }

    #[serde(untagged)]
    enum Optional { Both { #[serde(alias = "count")] few: u8, other: u8 }, Many { count: u8 } }

    #[serde(tag = "kind")]
    enum Mixed {
        Add { #[schemars(range(max = 9))] count: u8 },
        Remove { count: u8 },
        #[serde(untagged)]
        Plain { count: u8 },
    }

    struct Described { #[schemars(with = "Amount")] amount: Value, action: Option<Tagged> }

    struct Hiding { #[serde(alias = "total")] #[schemars(range(max = 9))] tip: Option<u8>, total: Option<u8> }

    struct Total { total: Option<u8> }

    #[serde(tag = "kind")]
    enum Payment { Cash, Card { #[serde(alias = "total")] #[schemars(range(max = 9))] tip: Option<u8> } }

    struct Bill { #[serde(flatten)] payment: Payment, #[serde(flatten)] total: Total }
}

/// The value as `Debug` writes it, or the refusal.
fn outcome<T: JsonSchema + DeserializeOwned + Debug>(input: &str) -> String {
    reader::<T>()(input)
}

/// As `outcome`, for several calls of one tool.
fn reader<T: JsonSchema + DeserializeOwned + Debug>() -> impl Fn(&str) -> String {
    let schema = InputSchema::of::<T>();
    let checker = Checker::new(schema.checked.to_string()).unwrap();
    move |input| {
        let input = Json::parse(input).unwrap();
        let read = checker.check(&input).and_then(|()| checker.read::<T>(&input, schema.placement));
        read.map_or_else(String::from, |value| format!("{value:?}"))
    }
}

fn assert_wrapped<T: JsonSchema + DeserializeOwned + Debug>(cases: &[(&str, &str)]) {
    let read = reader::<T>();
    for (value, expected) in cases {
        assert_eq!(read(&format!(r#"{{"value": {value}}}"#)), *expected, "{value}");
    }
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
    assert_wrapped::<Amount>(&[
        ("9", "Small(9)"),
        ("200", "value: must be at most 9"),
        ("256", "Large(256.0)"),
        ("-1", "Large(-1.0)"),
        ("[1, 2, 3]", "List([1, 2, 3])"),
        (r#""ab""#, r#"Word("ab")"#),
    ]);
}

#[test]
fn a_later_variant_does_not_let_an_alias_into_an_earlier_one() {
    let aliased = outcome::<OrAnything>(r#"{"value": [{"sku": "A", "qty": 200}]}"#);
    assert!(aliased.starts_with("value[0].quantity: is required"), "{aliased}");
    assert!(outcome::<OrAnything>(r#"{"value": [{"sku": "A", "other": 200}]}"#).starts_with("Anything"));
}

#[test]
fn an_optional_flattened_enum_keeps_its_rules() {
    assert_eq!(outcome::<MaybeTagged>(r#"{"kind": "Tip", "amount": 200}"#), "amount: must be at most 9");
    assert!(outcome::<MaybeTagged>(r#"{"kind": "Tip", "amount": 2}"#).contains("amount: 2"));
    assert!(outcome::<MaybeTagged>("{}").contains("action: None"));
}

#[test]
fn a_value_that_a_parser_passes_on_is_held_to_the_next_variant() {
    assert_wrapped::<Vec<Host>>(&[
        (r#"["10.0.0.1", "local"]"#, r#"[Address(10.0.0.1), Name("local")]"#),
        (r#"["10.0.0.1", "10.0.0.256"]"#, "value[1]: must have at most 5 characters"),
    ]);
    let ping = |host| outcome::<Command>(&format!(r#"{{"kind": "Ping", "host": "{host}"}}"#));
    assert_eq!(ping("10.0.0.1"), "Ping { host: Address(10.0.0.1), shape: None }");
    assert_eq!(ping("local"), r#"Ping { host: Name("local"), shape: None }"#);
    assert_eq!(ping("localhost"), "host: must have at most 5 characters");
}

#[test]
fn the_next_variant_takes_no_unchecked_alias_and_keeps_its_own_fields() {
    let read = reader::<Route>();
    assert_eq!(read(r#"{"to": "10.0.0.1", "hops": 200}"#), "Direct { to: 10.0.0.1, hops: Some(200) }");
    assert_eq!(read(r#"{"to": "local", "hops": 200}"#), "hops: must be at most 9");
    assert_eq!(read(r#"{"to": "local", "tries": 2}"#), r#"Named { to: "local", tries: Some(2) }"#);
}

#[test]
fn an_earlier_variant_that_takes_more_than_its_schema_keeps_its_rules() {
    assert_wrapped::<Sized>(&[
        ("[1, 2, 3]", "value: must have at most 2 items"),
        (r#""XL""#, r#"value: must be "S""#),
        (r#"{"count": 200}"#, "value.few: is required, and must be an integer"),
        ("true", "Anything(Bool(true))"),
    ]);
    assert_wrapped::<Shape>(&[("[200, 1]", "value[0]: must be at most 9"), ("[200, 1, 1]", "List([200, 1, 1])")]);
}

#[test]
fn failures_elsewhere_in_what_serde_buffers_hide_nothing() {
    let ping = outcome::<Command>(r#"{"kind": "Ping", "host": "local", "shape": [200, 1]}"#);
    assert_eq!(ping, "shape[0]: must be at most 9");
    assert_wrapped::<Shapes>(&[
        (r#"[{"label": 300}, [200, 1]]"#, "value[1][0]: must be at most 9"),
        (r#"[{"label": 1}]"#, "List([Other { label: Small(1) }])"),
    ]);
}

#[test]
fn variants_that_serde_passes_over_impose_nothing() {
    assert_eq!(outcome::<Optional>(r#"{"count": 200}"#), "Many { count: 200 }");
    assert_eq!(outcome::<Mixed>(r#"{"kind": "Remove", "count": 200}"#), "Remove { count: 200 }");
    let filter = outcome::<Filter>(r#"{"any": [{"all": []}, {"key": "to", "is": "A 1"}]}"#);
    assert_eq!(filter, r#"Any { any: [All { all: [] }, Is { key: "to", is: Name("A 1") }] }"#);
    assert!(outcome::<Described>(r#"{"amount": [1, 2], "action": null}"#).starts_with("Described"));
    assert_eq!(outcome::<Mixed>(r#"{"count": 200}"#), "Plain { count: 200 }");
}

#[test]
fn an_alias_that_is_the_name_of_another_field_is_refused() {
    let refusal = "total: cannot be used, as the tool would read it as the field tip";
    let read = reader::<Hiding>();
    assert_eq!(read(r#"{"tip": 2}"#), "Hiding { tip: Some(2), total: None }");
    assert_eq!([read(r#"{"total": 200}"#), read(r#"{"total": 200}"#)], [refusal; 2]);

    let read = reader::<Bill>();
    assert!(read(r#"{"kind": "Cash", "total": 200}"#).contains("total: Some(200)"));
    assert_eq!(read(r#"{"kind": "Card", "total": 200}"#), refusal);
}

types! {
    struct Digit(#[schemars(range(max = 9))] u8);

    struct Short(#[schemars(length(max = 2))] String);

    struct Pair { a: Digit, #[serde(alias = "d")] b: Option<Short> }

    #[serde(untagged)]
    enum Leaf { Address(Ipv4Addr), Short(Short), Pair(Pair), Numbers(Vec<u8>), Number(u8) }

    #[serde(tag = "k")]
    enum Kinds { #[serde(alias = "y")] X { a: Digit }, Z { a: Leaf, b: Option<Leaf> } }

    #[serde(untagged)]
    enum Tangle {
        Kinds(Kinds),
        Routed { a: Ipv4Addr, c: u8 },
        Nested { a: Leaf, #[serde(alias = "c")] b: Digit },
        Flat { d: Box<Tangle>, #[serde(flatten)] rest: BTreeMap<String, Leaf> },
        Leaf(Leaf),
        List(Vec<Tangle>),
        Anything(Value),
    }
}

fn tangled(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 2 } else { 7 }) {
        0 => rng.choice([1, 200]).into(),
        1 => rng.choice(["10.0.0.1", "ab", "long"]).into(),
        2 | 3 => (0..rng.u8(1..4)).map(|_| tangled(rng, depth - 1)).collect(),
        _ => {
            let keys = rng.choose_multiple(["a", "a", "b", "c", "d", "k"], 3).into_iter().skip(rng.usize(..2));
            let value = |key, rng: &mut Rng| match key {
                "k" => rng.choice(["X", "y", "Z"]).into(),
                _ => tangled(rng, depth - 1),
            };
            keys.map(|key| (key, value(key, rng))).collect()
        }
    }
}

#[test]
fn no_input_gets_past_a_limit_in_a_tangle_of_untagged_enums() {
    let (read, mut limited) = (reader::<Tangle>(), 0);
    for seed in 0..4000 {
        let input = serde_json::json!({"value": tangled(&mut Rng::with_seed(seed), 1 + seed as u8 % 3)}).to_string();
        let outcome = read(&input);
        let broken = ["Digit(200", "Short(\"long", "Short(\"10."];
        assert!(!broken.iter().any(|it| outcome.contains(it)), "{input} gave {outcome}");
        limited += usize::from(outcome.contains("Digit(1") || outcome.contains("Short(\"ab"));
    }
    assert!(limited > 100, "only {limited} inputs reached a limit");
}
