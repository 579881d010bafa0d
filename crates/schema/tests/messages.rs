//! What a model is told about bad input, and a developer about a bad schema.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use serde_json::{Value, json};
use support::problems;
use webmcp_wasm_schema::{Checker, Json};

fn assert_messages(cases: &[(Value, Value, &str)]) {
    for (schema, input, message) in cases {
        assert_eq!(problems(schema, input), *message, "{input} against {schema}");
    }
}

#[test]
fn a_message_names_the_field_the_rule_and_what_is_allowed() {
    let lines = json!({"properties": {"lines": {"items": {"properties": {"quantity": {"maximum": 99}}}}}});
    assert_messages(&[
        (lines, json!({"lines": [{}, {"quantity": 100}]}), "lines[1].quantity: must be at most 99"),
        (json!({"type": "integer", "minimum": 9}), json!(1.5), "input: must be an integer"),
        (json!({"type": "string", "enum": ["S", "M"]}), json!(1), r#"input: must be "S" or "M""#),
        (json!({"exclusiveMinimum": 0}), json!(0), "input: must be greater than 0"),
        (json!({"multipleOf": 0.01}), json!(19.99), ""),
        (json!({"multipleOf": 0.01}), json!(19.995), "input: must be a multiple of 0.01"),
        (json!({"maxLength": 1}), json!("😀😀"), "input: must have at most 1 character"),
        (json!({"minItems": 2}), json!([1]), "input: must have at least 2 items"),
        (json!({"pattern": r"^\_\d$"}), json!("x"), r"input: must match the pattern ^\_\d$"),
        (json!({"uniqueItems": true}), json!([1, 2, 1.0]), "[2]: repeats an earlier item; items must be unique"),
        (json!({"contains": {"const": 1}}), json!([2]), r#"input: must have at least 1 item matching {"const":1}"#),
        (json!({"dependentRequired": {"a": ["b"]}}), json!({"a": 1}), "b: is required when a is given"),
        (json!({"unevaluatedProperties": false}), json!({"a\nb": 1}), "a b: is not allowed here; leave it out"),
        (
            json!({"required": ["size"], "properties": {"size": {"oneOf": [{"const": "S"}, {"const": "M"}]}}}),
            json!({}),
            r#"size: is required, and must be "S" or "M""#,
        ),
    ]);
}

#[test]
fn a_union_speaks_of_the_branch_that_was_meant() {
    let variant = |tag, field: &str| json!({"type": "object", "properties": {"kind": {"const": tag}, field: {"type": "string"}}, "required": ["kind", field]});
    let union =
        || json!({"anyOf": [{"oneOf": [variant("card", "number"), variant("bank", "iban")]}, {"type": "null"}]});
    assert_messages(&[
        (union(), json!({"kind": "bank", "iban": 1}), "iban: must be a string"),
        (union(), json!({"kind": "bank"}), "iban: is required, and must be a string"),
        (union(), json!({"kind": "cash"}), r#"kind: must be "card" or "bank""#),
        (union(), json!({}), r#"input: must have the fields {kind = "card", number} or {iban, kind = "bank"}"#),
        (union(), json!(1), "input: must be an object or null"),
    ]);
}

#[test]
fn older_spellings_are_enforced() {
    let named = json!({"definitions": {"n": {"$id": "#n", "type": "number"}}, "items": {"$ref": "#n"}});
    assert_messages(&[
        (named, json!(["x"]), "[0]: must be a number"),
        (json!({"items": [{}], "additionalItems": false}), json!([1, 2]), "[1]: is not allowed here; leave it out"),
        (json!({"dependencies": {"a": ["b"]}}), json!({"a": 1}), "b: is required when a is given"),
        (json!({"dependencies": {"a": {"required": ["b"]}}}), json!({"a": 1}), "b: is required"),
        (json!({"minimum": 1, "exclusiveMinimum": true}), json!(1), "input: must be greater than 1"),
        (
            json!({"$schema": "http://json-schema.org/draft-07/schema#", "type": "null"}),
            json!(1),
            "input: must be null",
        ),
    ]);
}

#[test]
fn a_schema_that_cannot_be_enforced_is_refused() {
    for (schema, reason) in [
        (json!({"$ref": "https://example.com/a.json"}), "$ref: remote references"),
        (json!({"$ref": "#/$defs/a"}), "$ref: points to nothing"),
        (json!({"anyOf": [{"$ref": "#"}]}), "anyOf[0].$ref: leads round in a circle"),
        (json!({"$dynamicRef": "#a"}), "$dynamicRef: dynamic references"),
        (json!({"$schema": "https://example.com/dialect"}), "$schema: custom vocabularies"),
        (json!({"n": {"type": "number"}}), "n: is no keyword; put fields in"),
        (json!({"type": "object", "n": {"type": "number"}}), "n: is no keyword"),
        (json!({"type": "int"}), "type: must be null, boolean"),
        (json!({"properties": {"a": {"required": true}}}), "properties.a.required: must be an array"),
        (json!({"properties": {"a": "string"}}), "properties.a: must be a schema"),
        (json!({"maxLength": -1}), "maxLength: must be a whole number"),
        (json!({"multipleOf": 0}), "multipleOf: must be greater than 0"),
        (json!({"pattern": r"\Aa\z"}), "pattern: must be a JavaScript regular expression"),
    ] {
        let refusal = Checker::new(schema.to_string()).err().unwrap().to_string();
        assert!(refusal.starts_with(reason), "{schema}: {refusal}");
    }
}

#[test]
fn a_message_stays_short_whatever_the_input() {
    let message = problems(&json!({"items": {"type": "string"}}), &json!(vec![0; 100_000]));
    assert_eq!(message.lines().count(), 21);
    assert!(message.ends_with("There are more problems than these."));
    assert!(problems(&json!({"additionalProperties": false}), &json!({"k".repeat(10_000): 1})).len() < 200);
    let values: Vec<_> = (0..1000).collect();
    assert!(problems(&json!({"enum": values}), &json!(-1)).ends_with("49 or one of 950 more in the schema"));
}

/// Each of these would not finish if it took exponential or quadratic time.
#[test]
fn hard_inputs_finish() {
    let branch = |tag| json!({"properties": {"inner": {"$ref": "#"}, "op": {"const": tag}}});
    let tree = (0..60).fold(json!({"op": "c"}), |inner, _| json!({"inner": inner, "op": "b"}));
    let message = problems(&json!({"oneOf": [branch("a"), branch("b")]}), &tree);
    assert!(message.ends_with(r#"inner.op: must be "a" or "b""#), "{message}");
    let distinct: Value = (0..100_000).map(|id| json!({"id": id})).collect();
    assert_eq!(problems(&json!({"uniqueItems": true}), &distinct), "");
}

#[test]
fn giving_up_is_never_a_pass() {
    let padded = (0..20).fold(json!({"items": {"$ref": "#/not"}}), |inner, _| json!({"allOf": [inner]}));
    let deep = (0..60).fold(json!([]), |inner, _| json!([inner]));
    assert_eq!(problems(&json!({"not": padded}), &deep), "input: is too deeply nested or too long to check");
}

#[test]
fn escapes_and_key_order_do_not_change_a_value() {
    let checker = Checker::new(r#"{"const": {"a": "😀/", "b": [1, -0]}}"#).unwrap();
    assert_eq!(checker.check(&Json::parse(r#"{"b": [1.0, 0], "\u0061": "\ud83d\ude00\/"}"#).unwrap()), Ok(()));
}

#[test]
fn keywords_beside_a_reference_are_ignored_up_to_draft_7() {
    let schema = |draft: &str| {
        json!({
            "$schema": format!("http://json-schema.org/{draft}/schema#"),
            "$ref": "#/definitions/tip",
            "required": ["never"],
            "definitions": {"tip": {"properties": {"n": {"$ref": "#n", "maximum": 1}}}, "n": {"$id": "#n", "maximum": 9}},
        })
    };
    for draft in ["draft-04", "draft-06", "draft-07"] {
        assert_messages(&[
            (schema(draft), json!({"n": 5}), ""),
            (schema(draft), json!({"n": 10}), "n: must be at most 9"),
        ]);
    }
    assert_messages(&[(schema("draft/2019-09"), json!({"n": 5}), "n: must be at most 1\nnever: is required")]);
}

/// As `hard_inputs_finish`.
#[test]
fn a_subtype_that_repeats_a_recursive_field_finishes() {
    let chain = |leaf| (0..60).fold(json!({"n": leaf}), |next, _| json!({"next": next}));
    for next in [json!({"$ref": "#"}), json!({"$ref": "#", "unevaluatedProperties": false})] {
        let base = json!({"properties": {"next": next, "n": {"type": "integer"}}});
        let schema =
            json!({"allOf": [{"$ref": "#/$defs/base"}, {"properties": {"next": next}}], "$defs": {"base": base}});
        assert_eq!(problems(&schema, &chain(json!(1))), "");
        assert_eq!(problems(&schema, &chain(json!("x"))), "next.".repeat(60) + "n: must be an integer");
    }
}

#[test]
fn null_is_left_out_only_where_a_named_field_cannot_be_null() {
    let text = json!({"type": "string"});
    let flat = json!({"properties": {"day": text, "note": {"type": ["string", "null"]}, "any": {}}});
    let variant =
        |tag, field: &str| json!({"properties": {"kind": {"const": tag}, field: {"type": ["string", "null"]}}});
    let lists = json!({"properties": {"lines": {"items": {"$ref": "#/$defs/a"}}}, "$defs": {"a": flat}});
    let one_of = json!({"properties": {"a": text, "b": text}, "oneOf": [{"required": ["a"]}, {"required": ["b"]}]});
    let untagged = ["a", "b"].map(|name| json!({"properties": {name: text}, "required": [name]}));
    for (schema, input, kept) in [
        (
            &flat,
            json!({"day": null, "note": null, "any": null, "x": null}),
            json!({"note": null, "any": null, "x": null}),
        ),
        (&lists, json!({"lines": [null, {"day": null}]}), json!({"lines": [null, {}]})),
        (&one_of, json!({"a": null, "b": "x"}), json!({"b": "x"})),
        (&json!({"anyOf": untagged}), json!({"a": null, "b": "x"}), json!({"b": "x"})),
        (&json!({"allOf": [{"properties": {"a": {}}}, {"properties": {"a": text}}]}), json!({"a": null}), json!({})),
        (
            &json!({"oneOf": [variant("card", "number"), variant("bank", "iban")]}),
            json!({"kind": "bank", "number": null, "iban": null}),
            json!({"kind": "bank", "iban": null}),
        ),
    ] {
        let left = Checker::new(schema.to_string()).unwrap().without_nulls(&Json::parse(input.to_string()).unwrap());
        assert_eq!(left, Some(kept.to_string()), "{input} against {schema}");
    }
}

#[test]
fn a_field_is_unnamed_unless_the_schema_says_that_it_takes_more() {
    let (amount, total) = (json!({"amount": {}}), json!({"amount": 1, "Total": 0}));
    let stray = "Total: is not a known field; use amount";
    let tagged = |tag, field: &str| json!({"properties": {"kind": {"const": tag}, field: {}}});
    for (schema, input, message) in [
        (json!({"properties": amount}), total.clone(), stray),
        (json!({"required": ["amount"]}), total.clone(), stray),
        (json!({"type": "object"}), json!({"a": 1}), "a: is not a known field; this object takes none"),
        (
            json!({"properties": {"to": {"items": {"properties": amount}}}}),
            json!({"to": [total]}),
            &format!("to[0].{stray}"),
        ),
        (
            json!({"oneOf": [tagged(1, "a"), tagged(2, "b")]}),
            json!({"kind": 1, "b": 0}),
            "b: is not a known field; use a or kind",
        ),
        (json!({"allOf": [{"properties": amount}, {"properties": {"Total": {}}}]}), total.clone(), ""),
        (json!({"properties": amount, "additionalProperties": true}), total.clone(), ""),
        (json!({"properties": amount, "patternProperties": {"^T": {}}}), total.clone(), ""),
        (json!({"properties": amount, "unevaluatedProperties": {}}), total.clone(), ""),
        (json!({"properties": {"free": {"type": "object"}}}), json!({"free": total}), ""),
    ] {
        let verdict =
            Checker::new(schema.to_string()).unwrap().refuse_unnamed(&Json::parse(input.to_string()).unwrap());
        assert_eq!(verdict.err().map(String::from).unwrap_or_default(), message, "{input} against {schema}");
    }
}

#[test]
fn input_past_a_limit_is_refused_and_the_limit_named() {
    use webmcp_wasm_schema::{Json, MAX_BYTES, MAX_DEPTH, MAX_VALUES};

    let refusal = |text: String| Json::parse(text).err().map(String::from).unwrap_or_default();
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert_eq!(refusal(nested(MAX_DEPTH)), "");
    assert_eq!(refusal(nested(MAX_DEPTH + 1)), "input: must be nested at most 64 levels deep");
    assert_eq!(refusal(format!("\"{}\"", "x".repeat(MAX_BYTES))), "input: must be at most 16777216 bytes of JSON");
    assert_eq!(refusal(format!("[{}0]", "0,".repeat(MAX_VALUES))), "input: must hold at most 1000000 values and keys");
    assert_eq!(refusal("{oops}".into()), "input: is not valid JSON (at byte 1)");
}
