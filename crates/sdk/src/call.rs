//! A running call, as its tool sees it.

use std::any::Any;
use std::rc::Rc;

use web_sys::AbortSignal;
use webmcp_wasm_schema::Json;

use crate::definition::Definition;
use crate::error::invalid_input;
use crate::pipeline::Input;
use crate::{Question, Task, ToolError};

/// The agent and the person behind a call: a browser's, or a test's.
pub(crate) trait Caller {
    fn is_cancelled(&self) -> bool;
    fn cancelled(&self) -> Task<'_, ()>;
    fn signal(&self) -> Option<AbortSignal>;
    /// The person's attention is this call's until the returned value is dropped.
    fn take_turn(&self) -> Task<'_, Result<Box<dyn Any>, ToolError>>;
    /// `label` is the tool's name for people.
    fn ask<'a>(&'a self, question: Question, label: &'a str) -> Task<'a, Answer>;
}

/// A table of methods would link the dialog into apps that never ask.
#[cfg(target_arch = "wasm32")]
pub(crate) type AnyCaller = crate::browser::caller::BrowserCaller;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) type AnyCaller = dyn Caller;

pub(crate) enum Answer {
    Yes,
    No,
    NotShown,
}

/// A handler's second argument: cancellation, and ways to turn to the person.
///
/// ```
/// use webmcp_wasm::{Call, Tool};
///
/// Tool::new("refund", "Refund an amount.", async |cents: u32, call: Call| {
///     if cents > 5000 {
///         call.confirm("Refund more than $50?").await?;
///     }
///     Ok("Refunded.")
/// });
/// ```
#[derive(Clone)]
pub struct Call {
    pub(crate) definition: Rc<Definition>,
    pub(crate) input: Rc<Input>,
    pub(crate) caller: Rc<AnyCaller>,
}

impl Call {
    /// Whether the caller has given up. A handler is never stopped from outside, so that it is not
    /// cut off between two writes.
    ///
    /// ```
    /// # async fn example(call: webmcp_wasm::Call) {
    /// while !call.is_cancelled() {
    ///     // Fetch the next page.
    /// }
    /// # }
    /// ```
    pub fn is_cancelled(&self) -> bool {
        self.caller.is_cancelled()
    }

    /// Completes when the caller gives up.
    ///
    /// ```
    /// # async fn example(call: webmcp_wasm::Call, work: impl Future<Output = ()>) {
    /// futures_lite::future::or(work, call.cancelled()).await;
    /// # }
    /// ```
    pub async fn cancelled(&self) {
        self.caller.cancelled().await;
    }

    /// The call's signal, to hand to `fetch`. `None` outside a browser.
    ///
    /// ```
    /// # fn example(call: webmcp_wasm::Call) {
    /// let signal: Option<web_sys::AbortSignal> = call.signal();
    /// # }
    /// ```
    pub fn signal(&self) -> Option<AbortSignal> {
        self.caller.signal()
    }

    /// Runs `interaction` once no other call is talking to the person. It may itself ask again, or
    /// [`confirm`](Self::confirm).
    ///
    /// # Errors
    ///
    /// `cancelled`, if the caller gives up first.
    ///
    /// ```
    /// # async fn pick_size() -> String { String::new() }
    /// # async fn example(call: webmcp_wasm::Call) -> Result<(), webmcp_wasm::ToolError> {
    /// let size = call.request_user_interaction(async || pick_size().await).await?;
    /// # Ok(()) }
    /// ```
    pub async fn request_user_interaction<T>(&self, interaction: impl AsyncFnOnce() -> T) -> Result<T, ToolError> {
        let _turn = self.caller.take_turn().await?;
        self.ensure_wanted()?;
        Ok(interaction().await)
    }

    /// Asks the person in mid-run.
    ///
    /// # Errors
    ///
    /// `declined` unless they say yes, or `cancelled`.
    ///
    /// ```
    /// # async fn example(call: webmcp_wasm::Call) -> Result<(), webmcp_wasm::ToolError> {
    /// call.confirm("Replace the saved address?").await?;
    /// # Ok(()) }
    /// ```
    pub async fn confirm(&self, question: impl Into<Question>) -> Result<(), ToolError> {
        self.ask(question.into()).await
    }

    pub(crate) async fn ask(&self, mut question: Question) -> Result<(), ToolError> {
        let tool = &*self.definition;
        self.ensure_wanted()?;
        let whole = self.input.json.is_abridged().then(|| Json::from_js(&self.input.value));
        let whole = whole.transpose().map_err(invalid_input)?;
        question.complete(&tool.name, &tool.description, whole.as_ref().unwrap_or(&self.input.json));
        drop(whole);
        let label = tool.title.as_ref().unwrap_or(&tool.name);
        let answer = self.caller.ask(question, label).await;
        self.ensure_wanted()?;
        let reason = match answer {
            Answer::Yes => return Ok(()),
            Answer::No => "The person declined. Do not try again unless they ask.",
            Answer::NotShown => "This needs the person's approval, and they could not be asked.",
        };
        Err(ToolError::new(reason).with_code("declined"))
    }

    pub(crate) fn ensure_wanted(&self) -> Result<(), ToolError> {
        if self.is_cancelled() {
            return Err(ToolError::cancelled());
        }
        Ok(())
    }
}
