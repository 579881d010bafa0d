//! The lengths that Chrome recommends, past which a model starts to lose the thread.

use wasm_bindgen::JsValue;
use webmcp_wasm::ToolInfo;
use webmcp_wasm_dom::js::{field, text};

use super::json;

const NAME: usize = 30;
const DESCRIPTION: usize = 500;
const PARAMETER: usize = 150;
const RESULT: usize = 1500;
const DEEPEST: usize = 32;

pub(super) fn on_tool(tool: &ToolInfo) -> Vec<String> {
    let mut advice = Vec::new();
    advice.extend(too_long("The name", &tool.name, NAME));
    advice.extend(too_long("The description", &tool.description, DESCRIPTION));
    on_schema(&json::schema(tool.input_schema.as_deref()), &mut Vec::new(), DEEPEST, &mut advice);
    advice
}

pub(super) fn on_result(result: &str) -> Option<String> {
    too_long("The result", result, RESULT)
}

fn on_schema(schema: &JsValue, path: &mut Vec<String>, depth_left: usize, advice: &mut Vec<String>) {
    if !schema.is_object() || depth_left == 0 {
        return;
    }
    if let Some(description) = text(schema, "description").filter(|_| !path.is_empty()) {
        advice.extend(too_long(&format!("The description of {}", path.join(".")), &description, PARAMETER));
    }
    for keyword in ["properties", "patternProperties", "$defs", "definitions"] {
        for (name, inner) in json::members(&field(schema, keyword)) {
            path.push(name);
            on_schema(&inner, path, depth_left - 1, advice);
            path.pop();
        }
    }
    for keyword in ["items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf"] {
        for inner in json::list(schema, keyword).chain([field(schema, keyword)]) {
            on_schema(&inner, path, depth_left - 1, advice);
        }
    }
}

fn too_long(what: &str, text: &str, most: usize) -> Option<String> {
    let length = text.chars().count();
    (length > most).then(|| format!("{what} has {length} characters; Chrome recommends at most {most}."))
}
