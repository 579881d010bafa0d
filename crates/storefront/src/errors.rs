//! The failures that have a code of their own.

use webmcp_wasm::ToolError;

/// The error code of a change that was sent and got no answer.
pub const UNCONFIRMED: &str = "unconfirmed";

pub fn unsupported(job: &str) -> ToolError {
    ToolError::new(format!("This shop gives its tools no way to {job}.")).with_code("unsupported")
}

pub fn refused(words: impl Into<String>) -> ToolError {
    ToolError::new(words).with_code("refused")
}

pub fn unconfirmed(cause: impl Into<String>) -> ToolError {
    ToolError::new(cause).with_code(UNCONFIRMED)
}

pub fn unavailable(cause: impl Into<String>) -> ToolError {
    ToolError::new(cause).with_code("unavailable")
}

pub fn not_found(message: String) -> ToolError {
    ToolError::new(message).with_code("not_found")
}

pub fn cannot_act(reason: &str) -> ToolError {
    ToolError::new(format!("The element cannot act: {reason}. Nothing was submitted or pressed."))
        .with_code("cannot_act")
}

pub fn changed_after_yes() -> ToolError {
    ToolError::new("What would be sent changed after the person was asked. Nothing was sent.").with_code("changed")
}
