//! Choices that are known only at run time. `browser.rs` looks at what is listed.
#![cfg(not(target_arch = "wasm32"))]

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use webmcp_wasm::testing::Agent;
use webmcp_wasm::{Tool, ToolInput, plain};

#[allow(dead_code)]
#[derive(Deserialize, JsonSchema)]
struct Task {
    project: Option<String>,
    tags: Option<Vec<String>>,
    owner: Option<Owner>,
    helpers: Option<Vec<Owner>>,
    place: Option<Place>,
}

#[allow(dead_code)]
#[derive(Deserialize, JsonSchema)]
struct Owner {
    id: u32,
}

#[allow(dead_code)]
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind")]
enum Place {
    Desk { room: String },
    Shelf { room: String },
    Away,
}

fn tool<I: ToolInput>() -> Tool {
    Tool::new("add", "Add.", plain(|_: I| Ok(())))
}

fn refusal(tool: &Tool, input: Value) -> Option<String> {
    Agent::approved().call(tool, &input).err().map(|error| format!("{}: {error}", error.code()))
}

#[test]
fn a_field_takes_only_its_choices_wherever_it_sits() {
    let tool = tool::<Task>()
        .choices("project", ["Home", "Work", "Home"])
        .choices("tags", ["red"])
        .choices("owner.id", [7, 8])
        .choices("helpers.id", [9])
        .choices("place.room", ["Attic"]);
    let good = json!({
        "project": "Work", "tags": ["red"], "owner": {"id": 8}, "helpers": [{"id": 9}],
        "place": {"kind": "Shelf", "room": "Attic"},
    });
    for input in [good, json!({}), json!({"project": null, "place": {"kind": "Away"}})] {
        assert_eq!(refusal(&tool, input), None);
    }
    for (input, message) in [
        (json!({"project": "Garden"}), r#"project: must be "Home", "Work" or null"#),
        (json!({"tags": ["red", "blue"]}), r#"tags[1]: must be "red""#),
        (json!({"owner": {"id": 9}}), "owner.id: must be 7 or 8"),
        (json!({"helpers": [{"id": 7}]}), "helpers[0].id: must be 9"),
        (json!({"place": {"kind": "Desk", "room": "Hall"}}), r#"place.room: must be "Attic""#),
        (json!({"place": {"kind": "Shelf", "room": "Hall"}}), r#"place.room: must be "Attic""#),
    ] {
        assert_eq!(refusal(&tool, input), Some(format!("invalid_input: {message}")));
    }
}

#[test]
fn with_no_choices_no_value_passes() {
    let tool = tool::<String>().choices("value", [""; 0]);
    assert_eq!(refusal(&tool, json!("Home")).unwrap(), "invalid_input: value: has no allowed value; leave it out");
}

#[test]
fn choices_for_a_field_that_is_not_there_are_refused_at_once() {
    for field in ["porject", "owner.name", "project.name"] {
        let error = tool::<Task>().choices(field, ["Home"]).register().unwrap_err();
        assert!(error.to_string().ends_with(&format!("It has no field {field:?} to give choices for.")), "{error}");
    }
}

#[test]
fn only_other_choices_make_another_listing() {
    let with = |projects: &[&str]| tool::<Task>().choices("project", projects);
    assert!(with(&["Home"]).is_listed_as(&with(&["Home"])));
    assert!(!with(&["Home"]).is_listed_as(&with(&["Home", "Work"])));
}
