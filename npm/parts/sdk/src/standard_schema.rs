//! Schemas from Zod, ArkType and the like, through the interface at <https://standardschema.dev>.

use js_sys::Object;
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js::{display, field, items};
use webmcp_wasm_dom::wait::resolve;

use crate::sys::{Standard, Wrapped};

const MOST_ISSUES: usize = 20;

/// The input as the schema makes it, with its defaults and transforms, or the schema's own messages.
pub async fn validate(schema: &Standard, input: &JsValue, is_wrapped: bool) -> Result<JsValue, ToolError> {
    let own = if is_wrapped { &input.unchecked_ref::<Wrapped>().value() } else { input };
    let result = resolve(schema.validate(own)).await.map_err(ToolError::from_js)?;
    let issues = field(&result, "issues");
    if issues.is_falsy() {
        let value = field(&result, "value");
        return Ok(if is_wrapped { wrap(&value) } else { value });
    }
    let root = if is_wrapped { "value" } else { "" };
    let lines: Vec<String> = items(issues).take(MOST_ISSUES).map(|issue| describe(root, &issue)).collect();
    Err(ToolError::invalid_input(lines.join("\n")))
}

fn wrap(value: &JsValue) -> JsValue {
    let wrapped: Wrapped = Object::new().unchecked_into();
    wrapped.set_value(value);
    wrapped.into()
}

fn describe(root: &str, issue: &JsValue) -> String {
    let mut path = root.to_owned();
    for step in items(field(issue, "path")) {
        let key = if step.is_object() { field(&step, "key") } else { step };
        let (before, after) = match key.as_f64() {
            Some(_) => ("[", "]"),
            None if path.is_empty() => ("", ""),
            None => (".", ""),
        };
        path.extend([before, &display(&key), after]);
    }
    let place = if path.is_empty() { "input" } else { &path };
    [place, &display(&field(issue, "message"))].join(": ")
}
