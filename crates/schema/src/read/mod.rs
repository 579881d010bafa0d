//! From a checked input to a Rust value.

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod browser;
mod refusal;

use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
use self::browser::deserialize;
use self::refusal::Refusal;
use crate::formats::Format;
use crate::json::{Json, Kind};
use crate::{Checker, Invalid, Placement};

const MOST_HINTS: usize = 20;

impl Checker {
    /// Reads an input that has passed [`check`](Self::check) against its type's
    /// [`InputSchema::checked`](crate::InputSchema::checked). In a browser, serde-wasm-bindgen reads
    /// `value`; elsewhere, serde_json reads the same input from `json`.
    ///
    /// # Errors
    ///
    /// What the type's `Deserialize` refused, and in which field.
    ///
    /// ```
    /// use wasm_bindgen::JsValue;
    /// use webmcp_wasm_schema::{Checker, InputSchema, Json};
    ///
    /// let schema = InputSchema::of::<Vec<u8>>()?;
    /// let json = Json::parse(r#"{"value": [1, 2]}"#)?;
    /// let list: Vec<u8> = Checker::new(schema.checked.to_string())?.read(&json, &JsValue::UNDEFINED, schema.placement)?;
    /// assert_eq!(list, [1, 2]);
    /// # Ok::<(), webmcp_wasm_schema::Invalid>(())
    /// ```
    pub fn read<T: DeserializeOwned>(&self, json: &Json, value: &JsValue, placement: Placement) -> Result<T, Invalid> {
        deserialize(self, json, value, placement)?.map_err(|refusal| self.explain_refusal(json, refusal))
    }

    /// A parser's own words, such as "trailing input", do not say which form it wants.
    fn explain_refusal(&self, input: &Json, Refusal { place, message }: Refusal) -> Invalid {
        let mut lines = vec![format!("{}: {message}", if place.is_empty() { "input" } else { &place })];
        let Some(refused) = input.find(&place) else {
            return Invalid(lines.concat());
        };
        self.survey(input, &mut |described| {
            let value = described.value;
            let is_inside = (refused.id..refused.node().next).contains(&value.id) && value.kind() == Kind::String;
            let Some(format) = described.format().and_then(|name| Format::named(&name)).filter(|_| is_inside) else {
                return;
            };
            if value.id == refused.id {
                lines[0] = format!("{place}: must be {format} ({message})");
            } else if lines.len() < MOST_HINTS && !format.looks_like(&value.text()) {
                lines.push(input.line(value.id, None, "input", &format!("must be {format}")));
            }
        });
        Invalid(lines.join("\n"))
    }
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
fn deserialize<T: DeserializeOwned>(
    _: &Checker,
    json: &Json,
    _: &JsValue,
    placement: Placement,
) -> Result<Result<T, Refusal>, Invalid> {
    let mut input: serde_json::Value =
        serde_json::from_str(json.text()).map_err(|it| Invalid(format!("input: {it}")))?;
    let own = match placement {
        Placement::Whole => input,
        Placement::Wrapped => input["value"].take(),
        Placement::Absent => serde_json::Value::Null,
    };
    Ok(serde_path_to_error::deserialize(own).map_err(|it| Refusal::new(it.path(), placement, it.inner().to_string())))
}
