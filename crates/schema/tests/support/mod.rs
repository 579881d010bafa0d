use serde_json::Value;
use webmcp_wasm_schema::{Checker, Json};

/// The problems with `input`, or an empty string.
pub fn problems(schema: &Value, input: &Value) -> String {
    let checker = Checker::new(schema.to_string()).unwrap_or_else(|refusal| panic!("{schema}: {refusal}"));
    let verdict = checker.check(&Json::parse(input.to_string()).unwrap());
    let message = verdict.as_ref().err().map(ToString::to_string).unwrap_or_default();
    assert_eq!(verdict.is_ok(), message.is_empty(), "{input} failed {schema} without a reason");
    message
}
