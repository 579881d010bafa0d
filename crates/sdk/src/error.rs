//! The two kinds of failure: a call's, which a model reads, and the API's, which a developer reads.

use std::borrow::Cow;
use std::fmt;

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use webmcp_wasm_dom::js::{field, record, set_field, text};
use webmcp_wasm_schema::Invalid;

/// Why a call failed, in words for the model: say what to try next.
///
/// `?` converts any ordinary error, `String` or `&str`, using its `Display` text and that of each
/// of its causes.
///
/// ```
/// use webmcp_wasm::ToolError;
///
/// fn quantity(text: &str) -> Result<u8, ToolError> {
///     Ok(text.parse()?)
/// }
/// assert_eq!(quantity("two").unwrap_err().code(), "failed");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolError {
    code: Cow<'static, str>,
    message: String,
}

impl ToolError {
    /// An error with the code `failed`.
    pub fn new(message: impl Into<String>) -> Self {
        Self { code: "failed".into(), message: message.into() }
    }

    /// An error with the code `invalid_input`, for a rule that a schema cannot express.
    pub fn invalid_input(message: impl Into<String>) -> Self {
        Self::new(message).with_code("invalid_input")
    }

    /// Sets the code that programs match on.
    ///
    /// ```
    /// let error = webmcp_wasm::ToolError::new("Only 2 are left.").with_code("out_of_stock");
    /// assert_eq!(error.code(), "out_of_stock");
    /// ```
    #[must_use]
    pub fn with_code(mut self, code: impl Into<Cow<'static, str>>) -> Self {
        self.code = code.into();
        self
    }

    /// The message and string `code` of something that JavaScript threw, without its stack.
    pub fn from_js(thrown: JsValue) -> Self {
        let message = thrown.as_string().or_else(|| text(&thrown, "message"));
        let message = message.filter(|message| !message.is_empty());
        let error = Self::new(message.unwrap_or_else(|| "The tool failed.".into()));
        match text(&thrown, "code") {
            Some(code) => error.with_code(code),
            None => error,
        }
    }

    /// The code: `failed`, `invalid_input`, `declined`, `cancelled`, `interrupted`, `invalid_output`,
    /// `crashed`, `unavailable`, or the tool's own.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The text that the model reads.
    pub fn message(&self) -> &str {
        &self.message
    }

    #[doc(hidden)]
    pub fn cancelled() -> Self {
        Self::new("The call was cancelled.").with_code("cancelled")
    }

    /// An `Error` with this message and `code`, for JavaScript to catch.
    pub fn to_thrown(&self) -> JsValue {
        let thrown = js_sys::Error::new(self.message());
        set_field(&thrown, "code", &self.code().into());
        thrown.into()
    }

    /// The error result that MCP clients understand.
    pub(crate) fn to_result(&self) -> JsValue {
        let part = record(&[("type", &"text".into()), ("text", &self.message().into())]);
        record(&[("isError", &JsValue::TRUE), ("code", &self.code().into()), ("content", &Array::of1(&part))])
    }

    /// The error in a result, if it is an error result.
    pub(crate) fn from_result(result: &JsValue) -> Option<Self> {
        if field(result, "isError").as_bool() != Some(true) {
            return None;
        }
        let first = field(&field(result, "content"), "0");
        Some(Self::from_js(record(&[("message", &field(&first, "text")), ("code", &field(result, "code"))])))
    }
}

pub(crate) fn invalid_input(problems: Invalid) -> ToolError {
    ToolError::invalid_input(problems)
}

/// The message says that the tool ran, or an agent would repeat the action.
pub(crate) fn invalid_output(cause: &str) -> ToolError {
    ToolError::new(format!("The tool ran, but its result cannot be sent as JSON: {cause}")).with_code("invalid_output")
}

pub(crate) fn interrupted() -> ToolError {
    let message = "The call was cancelled after the tool began, and it may have done its work. Check before retrying.";
    ToolError::new(message).with_code("interrupted")
}

pub(crate) fn unavailable(cause: impl Into<String>) -> ToolError {
    ToolError::new(cause).with_code("unavailable")
}

// `ToolError` must not implement `Error` itself, or this would overlap with `From<T> for T`.
impl<E: Into<Box<dyn std::error::Error>>> From<E> for ToolError {
    fn from(error: E) -> Self {
        let error = error.into();
        let mut message = error.to_string();
        for cause in std::iter::successors(error.source(), |cause| cause.source()) {
            // Some errors print their cause themselves.
            let cause = cause.to_string();
            if !message.ends_with(&cause) {
                message = format!("{message}: {cause}");
            }
        }
        Self::new(message)
    }
}

impl fmt::Display for ToolError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Why tools could not be registered or listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    name: Cow<'static, str>,
    pub(crate) message: String,
}

impl Error {
    /// `TypeError` for a refused schema, `NotSupportedError` where the page has no API, and
    /// otherwise the name that the browser gave, such as `InvalidStateError` for a name in use.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn new(name: &'static str, message: String) -> Self {
        let name = name.into();
        Self { name, message }
    }

    pub(crate) fn no_api() -> Self {
        let message = "This page has no document.modelContext. It needs HTTPS or localhost.";
        Self::new("NotSupportedError", message.into())
    }

    pub(crate) fn from_js(thrown: JsValue) -> Self {
        Self {
            name: text(&thrown, "name").map_or("Error".into(), Cow::Owned),
            message: ToolError::from_js(thrown).message,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        if error.name == "TypeError" {
            return js_sys::TypeError::new(&error.message).into();
        }
        web_sys::DomException::new_with_message_and_name(&error.message, &error.name)
            .map_or_else(|thrown| thrown, JsCast::unchecked_into)
    }
}
