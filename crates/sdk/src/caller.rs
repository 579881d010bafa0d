//! The agent and the person behind a call: a browser's, or a test's.

use std::any::Any;
use std::cell::RefCell;

use wasm_bindgen::JsValue;
use web_sys::AbortSignal;

use crate::Task;
use crate::error::ToolError;
use crate::question::Question;

pub(crate) trait Caller {
    fn is_cancelled(&self) -> bool;
    fn cancelled(&self) -> Task<'_, ()>;
    /// Whether the tool has been unregistered.
    fn is_withdrawn(&self) -> bool;
    fn signal(&self) -> Option<AbortSignal>;
    /// The person's attention is this call's until the returned value is dropped.
    fn take_turn(&self) -> Task<'_, Result<Box<dyn Any>, ToolError>>;
    /// As `take_turn`, once the calls ahead in `line` have ended, since they change what there is to
    /// ask. `None` if the call is cancelled or its tool withdrawn first.
    fn turn_to_ask<'a>(&'a self, line: &'a Line) -> Task<'a, Option<Box<dyn Any>>>;
    fn ask<'a>(&'a self, question: Question, asker: Asker<'a>) -> Task<'a, Answer>;
}

/// The calls of one consequential tool: a promise of the last one's end.
pub(crate) type Line = RefCell<JsValue>;

pub(crate) struct Asker<'a> {
    /// The tool's title, or else its name.
    pub label: &'a str,
    /// The handler has begun.
    pub has_started: bool,
}

pub(crate) enum Answer {
    Yes,
    No,
    NotShown,
}
