//! A running call, as its tool sees it.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::AbortSignal;
use webmcp_wasm_schema::{Checker, Json};

use crate::caller::{Answer, Asker, Caller};
use crate::definition::Definition;
use crate::error::{ToolError, invalid_input, unavailable};
use crate::input::Input;
use crate::question::{Question, Row};

/// Past this many fields, rows would bury the buttons' context; the input is shown whole instead.
const MOST_ROWS: usize = 200;

pub(crate) struct State {
    pub definition: Rc<Definition>,
    pub checker: Rc<Checker>,
    pub input: Input,
    pub defaults: fn(&Json) -> Vec<Row>,
    /// The handler has begun.
    pub has_started: Cell<bool>,
}

impl State {
    /// Nothing is ever cut short: the person must be able to see all that they approve.
    fn complete(&self, question: &mut Question) -> Result<(), ToolError> {
        question.tool.clone_from(&self.definition.name);
        if !std::mem::take(&mut question.shows_input) {
            return Ok(());
        }
        if question.message.is_empty() {
            question.message.clone_from(&self.definition.description);
        }
        // A tool that asks only in mid-run has not been held to this yet.
        self.checker.refuse_unnamed(&self.input.json).map_err(invalid_input)?;
        let input = self.input.shown()?;
        let rows: Vec<_> = input.leaves().take(MOST_ROWS + 1).collect();
        if rows.len() > MOST_ROWS {
            question.details.push(("JSON".into(), input.text().into()));
        } else {
            question.details.extend(rows);
        }
        question.details.extend((self.defaults)(&input));
        Ok(())
    }

    fn asker(&self) -> Asker<'_> {
        let Definition { title, name, .. } = &*self.definition;
        Asker { label: title.as_ref().unwrap_or(name), has_started: self.has_started.get() }
    }
}

/// A table of methods would link the dialog into apps that never ask.
#[cfg(target_arch = "wasm32")]
pub(crate) type AnyCaller = crate::browser::caller::BrowserCaller;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) type AnyCaller = dyn Caller;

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
    pub(crate) state: Rc<State>,
    pub(crate) caller: Rc<AnyCaller>,
}

impl Call {
    /// Whether the caller has given up. A handler is never stopped from outside, so that it is not
    /// cut off between two writes.
    pub fn is_cancelled(&self) -> bool {
        self.caller.is_cancelled()
    }

    /// Completes when the caller gives up.
    pub async fn cancelled(&self) {
        self.caller.cancelled().await;
    }

    /// The call's signal, to hand to `fetch`. `None` outside a browser.
    pub fn signal(&self) -> Option<AbortSignal> {
        self.caller.signal()
    }

    /// Runs `interaction` once no other call is talking to the person. It may itself ask again, or
    /// [`confirm`](Self::confirm).
    ///
    /// # Errors
    ///
    /// `cancelled`, if the caller gives up first.
    pub async fn request_user_interaction<T>(&self, interaction: impl AsyncFnOnce() -> T) -> Result<T, ToolError> {
        let _turn = self.caller.take_turn().await?;
        self.ensure_wanted()?;
        Ok(interaction().await)
    }

    /// Asks the person in mid-run.
    ///
    /// # Errors
    ///
    /// `declined` unless they say yes, `cancelled`, or `unavailable` if the tool is unregistered first.
    pub async fn confirm(&self, question: impl Into<Question>) -> Result<(), ToolError> {
        self.ask(question.into()).await
    }

    async fn ask(&self, mut question: Question) -> Result<(), ToolError> {
        self.ensure_wanted()?;
        self.state.complete(&mut question)?;
        let answer = self.caller.ask(question, self.state.asker()).await;
        self.ensure_wanted()?;
        match answer {
            Answer::Yes => Ok(()),
            Answer::No => Err(declined("The person declined. Do not try again unless they ask.")),
            Answer::NotShown => Err(self.unasked()),
        }
    }

    pub(crate) fn unasked(&self) -> ToolError {
        if !self.caller.is_withdrawn() {
            return declined("This needs the person's approval, and they could not be asked.");
        }
        let effect = if self.state.has_started.get() { "It stopped at its question" } else { "Nothing ran" };
        unavailable(format!("The tool was removed or changed before the person answered. {effect}."))
    }

    pub(crate) fn ensure_wanted(&self) -> Result<(), ToolError> {
        if self.is_cancelled() {
            return Err(ToolError::cancelled());
        }
        Ok(())
    }
}

fn declined(reason: &str) -> ToolError {
    ToolError::new(reason).with_code("declined")
}
