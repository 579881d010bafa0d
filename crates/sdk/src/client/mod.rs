//! The calling side: what an in-page assistant or an inspector needs.

pub(crate) mod changes;
mod frames;
pub(crate) mod live;
#[cfg(feature = "typed")]
pub(crate) mod typed;

use js_sys::JSON;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortController, Window};
use webmcp_wasm_dom::IN_BROWSER;
use webmcp_wasm_dom::js::{field, items, record, strings};
use webmcp_wasm_dom::wait::resolve;
use webmcp_wasm_schema::stringify;

use crate::browser::{self, sys::ListedTool};
use crate::error::unavailable;
use crate::{Annotations, Error, ToolError};

/// A tool as it is listed, whoever registered it.
///
/// ```
/// # async fn example() -> Result<(), webmcp_wasm::Error> {
/// for tool in webmcp_wasm::tools().await? {
///     println!("{}: {}", tool.name, tool.description);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ToolInfo {
    /// The name that agents call it by.
    pub name: String,
    /// The name for people, or empty.
    pub title: String,
    /// What it does.
    pub description: String,
    /// The origin of the frame that has it.
    pub origin: String,
    /// The input's JSON Schema, as text.
    pub input_schema: Option<String>,
    /// The result's JSON Schema, as text.
    pub output_schema: Option<String>,
    /// What it says about its effects.
    pub annotations: Annotations,
    listed: ListedTool,
}

impl ToolInfo {
    fn read(listed: JsValue) -> Self {
        let listed: ListedTool = listed.unchecked_into();
        let words = |words: JsValue| words.as_string().unwrap_or_default();
        let schema = |schema: JsValue| match schema {
            schema if schema.is_object() => stringify(&schema).ok(),
            // Before Chrome 155 a schema was listed as text.
            schema => schema.as_string(),
        };
        let mut annotations = Annotations::default();
        let hints = listed.annotations();
        for (name, on) in annotations.by_name() {
            *on = field(&hints, name).is_truthy();
        }
        Self {
            name: words(listed.name()),
            title: words(listed.title()),
            description: words(listed.description()),
            origin: words(listed.origin()),
            input_schema: schema(listed.input_schema()),
            output_schema: schema(listed.output_schema()),
            annotations,
            listed,
        }
    }

    /// The window of the frame that has it, where the API says.
    pub fn window(&self) -> Option<Window> {
        self.listed.window().or_else(|| self.listed.source())
    }

    /// Calls the tool with the text of a JSON object, and gives the text of its result. Dropping
    /// the future cancels the call.
    ///
    /// # Errors
    ///
    /// The tool's error result, or `unavailable` if the browser could not complete the call.
    pub async fn call_json(&self, input: &str) -> Result<String, ToolError> {
        let context = browser::context().ok_or_else(|| unavailable(Error::no_api().message))?;
        let input = JSON::parse(input).ok().filter(JsValue::is_object);
        let input = input.ok_or_else(|| ToolError::invalid_input("input: must be a JSON object"))?;
        let cancel = AbortOnDrop(AbortController::new().map_err(ToolError::from_js)?);
        let options = record(&[("signal", &cancel.0.signal())]);
        let result = resolve(context.execute_tool(&self.listed, &input, &options)).await;
        let result = result.map_err(|thrown| unavailable(Error::from_js(thrown).message))?;
        let text = result.as_string().unwrap_or_else(|| "null".into());
        let parsed = text.contains("\"isError\"").then(|| JSON::parse(&text).ok());
        match parsed.flatten().as_ref().and_then(ToolError::from_result) {
            Some(error) => Err(error),
            None => Ok(text),
        }
    }
}

/// The browser's own `Tool` object.
impl AsRef<JsValue> for ToolInfo {
    fn as_ref(&self) -> &JsValue {
        &self.listed
    }
}

/// Aborting a call that has finished does nothing.
struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// The tools of this origin, sorted by name. Outside a browser there are none.
///
/// # Errors
///
/// If the page has no API, or may not use it.
pub async fn tools() -> Result<Vec<ToolInfo>, Error> {
    tools_from(&[]).await
}

/// As [`tools`], plus those that frames of `origins` expose to this one.
///
/// # Errors
///
/// As `tools`, and for an origin that is not secure.
pub async fn tools_from(origins: &[&str]) -> Result<Vec<ToolInfo>, Error> {
    if !IN_BROWSER {
        return Ok(Vec::new());
    }
    let context = browser::context().ok_or_else(Error::no_api)?;
    let options = record(&[("fromOrigins", &strings(origins))]);
    let listed = resolve(context.get_tools(&options)).await;
    let listed = listed.map_err(Error::from_js)?;
    Ok(items(listed).map(ToolInfo::read).collect())
}
