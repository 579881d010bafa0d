//! Schemas from Zod, ArkType and the like, through the interface at <https://standardschema.dev>.

use js_sys::{Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm::values::{display, field, items, record, resolve};

use crate::type_error;

const MOST_ISSUES: usize = 20;

/// A schema's `~standard` property.
pub struct StandardSchema(JsValue);

impl StandardSchema {
    pub fn of(schema: &JsValue) -> Option<Self> {
        Some(Self(field(schema, "~standard"))).filter(|it| it.0.is_object())
    }

    /// `side` is "input" or "output".
    pub fn json_schema(&self, side: &str) -> Result<JsValue, JsValue> {
        let converter = field(&self.0, "jsonSchema");
        let convert: Function = field(&converter, side).dyn_into().map_err(|_| {
            let fix = "Schema cannot give its JSON Schema. Use Zod 4.2 or later, or pass JSON Schema";
            type_error(&[side, fix])
        })?;
        let schema = convert.call1(&converter, &record(&[("target", &"draft-2020-12".into())]))?;
        // Some model providers refuse `$schema`.
        let copy = Object::assign(&Object::new(), schema.unchecked_ref::<Object>());
        Reflect::delete_property(&copy, &"$schema".into())?;
        Ok(copy.into())
    }

    /// Applies what JSON Schema cannot say: refinements, defaults and transforms.
    pub async fn validate(&self, input: &JsValue) -> Result<JsValue, ToolError> {
        let validate: Function = field(&self.0, "validate").unchecked_into();
        let result = resolve(validate.call1(&self.0, input)).await;
        let result = result.map_err(ToolError::from_js)?;
        let issues = field(&result, "issues");
        if issues.is_falsy() {
            return Ok(field(&result, "value"));
        }
        let lines: Vec<String> = items(issues).take(MOST_ISSUES).map(describe).collect();
        Err(ToolError::invalid_input(lines.join("\n")))
    }
}

fn describe(issue: JsValue) -> String {
    let mut path = String::new();
    for step in items(field(&issue, "path")) {
        let key = if step.is_object() { field(&step, "key") } else { step };
        let (before, after) = match key.as_f64() {
            Some(_) => ("[", "]"),
            None if path.is_empty() => ("", ""),
            None => (".", ""),
        };
        path.extend([before, &display(&key), after]);
    }
    let place = if path.is_empty() { "input" } else { &path };
    [place, &display(&field(&issue, "message"))].join(": ")
}
