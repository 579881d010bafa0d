//! Calls with serde types.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::unavailable;
use crate::typed::exact_json;
use crate::{ToolError, ToolInfo};

/// The text of a call's input. `()` stands for no input.
pub(crate) fn input_json(input: &impl Serialize) -> Result<String, ToolError> {
    let json = exact_json(input).map_err(ToolError::invalid_input)?;
    Ok(match json.as_bytes() {
        b"null" => "{}".into(),
        [b'{', ..] => json,
        _ => format!(r#"{{"value":{json}}}"#),
    })
}

impl ToolInfo {
    /// Calls the tool. Pass `&()` for no input. Dropping the future cancels the call.
    ///
    /// # Errors
    ///
    /// As [`call_json`](Self::call_json), and `invalid_output` if the result is not an `O`.
    pub async fn call<O: DeserializeOwned>(&self, input: &impl Serialize) -> Result<O, ToolError> {
        let text = self.call_json(&input_json(input)?).await?;
        // Chromium gives a string result without its quotes, even one that looks like a number.
        let quoted = serde_json::to_string(&text)?;
        serde_json::from_str(&text).or_else(|problem| {
            serde_json::from_str(&quoted).map_err(|_| {
                let message = format!("The tool ran, but its result has another type. {problem}");
                ToolError::new(message).with_code("invalid_output")
            })
        })
    }
}

/// Finds a tool of this origin by name and [calls](ToolInfo::call) it.
///
/// # Errors
///
/// As `ToolInfo::call`, and `unavailable` if no tool has the name.
///
/// ```
/// # async fn example() -> Result<(), webmcp_wasm::ToolError> {
/// let cart: serde_json::Value = webmcp_wasm::call("view_cart", &()).await?;
/// # Ok(()) }
/// ```
pub async fn call<O: DeserializeOwned>(name: &str, input: &impl Serialize) -> Result<O, ToolError> {
    let tools = crate::tools().await.map_err(|error| unavailable(error.message))?;
    match tools.iter().find(|tool| tool.name == name) {
        Some(tool) => tool.call(input).await,
        None => {
            let names: Vec<&str> = tools.iter().map(|tool| tool.name.as_str()).collect();
            let names = names.join(", ");
            Err(unavailable(format!("No tool is named {name}. The tools are: {names}")))
        }
    }
}
