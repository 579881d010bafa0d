//! Calls a tool under plain `cargo test`, through the same checks and consent as in a browser.
//!
//! ```
//! use serde_json::json;
//! use webmcp_wasm::{Tool, testing::Agent};
//!
//! let tool = Tool::new("pay", "Pay an amount.", async |cents: u32, _| Ok(cents)).consequential();
//! let input = json!({"value": 500});
//! assert_eq!(Agent::declined().call(&tool, &input).unwrap_err().code(), "declined");
//! assert_eq!(Agent::approved().call(&tool, &input), Ok(json!(500)));
//! ```

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::task::{Poll, Waker};

use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::JsValue;
use webmcp_wasm_schema::Json;

use crate::caller::{Answer, Asker, Caller, Line};
use crate::client::typed::input_json;
use crate::error::invalid_input;
use crate::input::Input;
use crate::pipeline::Pipeline;
use crate::steps::Output;
use crate::{Question, Task, Tool, ToolError};

/// A stand-in for an agent and the person that it works for. It calls typed tools only, since a
/// `JsValue` cannot exist outside a browser.
#[derive(Clone)]
pub struct Agent(Rc<Person>);

#[derive(Default)]
struct Person {
    approves: bool,
    questions: RefCell<Vec<Question>>,
    is_cancelled: Cell<bool>,
    waiting: RefCell<Vec<Waker>>,
}

impl Agent {
    /// An agent whose person says yes to everything.
    pub fn approved() -> Self {
        Self(Rc::new(Person { approves: true, ..Person::default() }))
    }

    /// An agent whose person says no to everything.
    pub fn declined() -> Self {
        Self(Rc::default())
    }

    /// Calls `tool` and waits for it. Pass `&()` for no input.
    ///
    /// # Errors
    ///
    /// The error that an agent would get.
    ///
    /// ```
    /// # use webmcp_wasm::{Tool, testing::Agent};
    /// let tool = Tool::new("echo", "Repeat.", async |byte: u8, _| Ok(byte));
    /// let error = Agent::approved().call(&tool, &256).unwrap_err();
    /// assert_eq!(error.message(), "value: must be at most 255");
    /// ```
    pub fn call(&self, tool: &Tool, input: &impl Serialize) -> Result<Value, ToolError> {
        pollster::block_on(self.call_async(tool, input))
    }

    /// As [`call`](Self::call), for a test that has its own executor.
    ///
    /// # Errors
    ///
    /// As for `call`.
    pub async fn call_async(&self, tool: &Tool, input: &impl Serialize) -> Result<Value, ToolError> {
        let (pipeline, _) = Pipeline::new(tool.definition.clone(), tool.steps.clone())?;
        let json = Json::parse(input_json(input)?).map_err(invalid_input)?;
        match pipeline.run(Input { json, value: JsValue::UNDEFINED }, self.0.clone()).await? {
            Output::Json(text) => Ok(serde_json::from_str(&text)?),
            Output::Js(_) => Err(ToolError::new("An untyped tool needs a browser.")),
        }
    }

    /// Cancels this agent's calls, now and from now on.
    pub fn cancel(&self) {
        self.0.is_cancelled.set(true);
        self.0.waiting.take().into_iter().for_each(Waker::wake);
    }

    /// What the person has been asked so far.
    pub fn questions(&self) -> Vec<Question> {
        self.0.questions.borrow().clone()
    }
}

impl Caller for Person {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.get()
    }

    fn cancelled(&self) -> Task<'_, ()> {
        Box::pin(std::future::poll_fn(|context| {
            if self.is_cancelled.get() {
                return Poll::Ready(());
            }
            self.waiting.borrow_mut().push(context.waker().clone());
            Poll::Pending
        }))
    }

    fn is_withdrawn(&self) -> bool {
        false
    }

    fn signal(&self) -> Option<web_sys::AbortSignal> {
        None
    }

    fn take_turn(&self) -> Task<'_, Result<Box<dyn Any>, ToolError>> {
        Box::pin(async { Ok(Box::new(()) as Box<dyn Any>) })
    }

    fn turn_to_ask<'a>(&'a self, _: &'a Line) -> Task<'a, Option<Box<dyn Any>>> {
        Box::pin(async { self.take_turn().await.ok() })
    }

    fn ask<'a>(&'a self, question: Question, _: Asker<'a>) -> Task<'a, Answer> {
        self.questions.borrow_mut().push(question);
        let answer = if self.approves { Answer::Yes } else { Answer::No };
        Box::pin(async { answer })
    }
}
