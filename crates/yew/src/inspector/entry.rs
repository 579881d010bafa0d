//! One call in the log.

use std::rc::Rc;

use futures::future::AbortHandle;
use web_sys::Window;
use yew::AttrValue;

use super::sys::{Content, ToolResult, read_as};
use super::{advice, json};

#[derive(Clone, Default)]
pub(super) struct Entry {
    pub number: usize,
    pub tool: String,
    pub started_at: f64,
    pub input: Option<String>,
    pub ending: Option<Ending>,
    /// What the tool threw.
    pub cause: Option<String>,
    /// Present if the inspector made the call.
    pub own: Option<Rc<OwnCall>>,
    /// Present if it was seen from the tool's side.
    pub run: Option<Rc<Run>>,
    pub was_activated: bool,
    pub was_recorded: bool,
}

pub(super) struct OwnCall {
    /// Which card it came from, as frames may each have a tool of one name.
    pub card: AttrValue,
    /// The tool's. A frame that takes another's place does not inherit its results.
    pub window: Option<Window>,
    pub abort: AbortHandle,
}

/// A call as its tool got it.
pub(super) struct Run {
    pub tool: String,
    /// A form's cannot be seen.
    pub input: Option<String>,
    pub is_in_frame: bool,
    pub started_at: f64,
}

#[derive(Clone)]
pub(super) struct Ending {
    /// `ok`, or the error's code.
    pub outcome: String,
    pub text: String,
    pub advice: Option<String>,
    pub duration_ms: f64,
}

impl Ending {
    pub fn new(outcome: &str, text: &str, duration_ms: f64) -> Self {
        Self { outcome: outcome.into(), text: json::for_reading(text), advice: advice::on_result(text), duration_ms }
    }

    /// `text` is the JSON of a result or of an error result.
    pub fn of_result(text: &str, duration_ms: f64) -> Self {
        let result: ToolResult = read_as(json::parse(text).unwrap_or_default());
        if result.is_error().as_bool() != Some(true) {
            return Self::new("ok", text, duration_ms);
        }
        let message =
            json::array(&result.content()).next().and_then(|part| read_as::<Content>(part).text().as_string());
        let code = result.code().as_string();
        Self::new(code.as_deref().unwrap_or("failed"), message.as_deref().unwrap_or(text), duration_ms)
    }
}

/// Entries are replaced and never changed, so one is equal only to itself.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Entry {
    pub fn is_running(&self) -> bool {
        (self.own.is_some() || self.run.is_some()) && self.ending.is_none()
    }

    /// The person waits for it, so it stays in the log.
    pub fn is_awaited(&self) -> bool {
        self.own.is_some() && self.ending.is_none()
    }

    /// The client calls every rejection `unavailable`, such as a form's refusal of its input. Only an SDK tool means it.
    pub fn outcome(&self) -> Option<&str> {
        let outcome = self.ending.as_ref()?.outcome.as_str();
        Some(if outcome == "unavailable" && self.own.is_some() && !self.was_recorded { "rejected" } else { outcome })
    }

    /// The SDK records a cancelled call once the tool has stopped, which is after the caller left.
    pub fn awaits_record(&self) -> bool {
        !self.was_recorded && self.ending.as_ref().is_none_or(|ending| ending.outcome == "cancelled")
    }
}
