//! Check the input, ask the person, run. The same code serves a browser and `cargo test`.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsValue;
use webmcp_wasm_schema::{Abridger, Checker, Placement};

use crate::call::{AnyCaller, Call, State};
#[cfg(target_arch = "wasm32")]
use crate::caller::Caller;
use crate::caller::Line;
use crate::definition::Definition;
use crate::error::{Error, ToolError, interrupted, invalid_input};
use crate::input::Input;
use crate::steps::{Handed, Output, Reader, Step, Steps};

pub(crate) struct Pipeline {
    pub definition: Rc<Definition>,
    pub steps: RefCell<Steps>,
    checker: Rc<Checker>,
    placement: Placement,
    abridger: OnceCell<Abridger>,
    line: Line,
}

impl Pipeline {
    /// Also returns the input schema to list.
    pub fn new(definition: Definition, steps: Steps) -> Result<(Self, Option<String>), Error> {
        let unenforceable = |problem: String| {
            Error::new("TypeError", format!("The input schema of {} cannot be enforced. {problem}", definition.name))
        };
        let schema = definition.input_schema().map_err(unenforceable)?;
        let checker = match Checker::new(schema.checked.or_else(|| schema.listed.clone()).unwrap_or_default()) {
            // Such a schema only describes, so it need not be one that could decide.
            Err(_) if steps.own_check.is_some() => Checker::new(r#"{"additionalProperties": true}"#),
            compiled => compiled,
        };
        let pipeline = Self {
            checker: Rc::new(checker.map_err(|problem| unenforceable(problem.into()))?),
            definition: Rc::new(definition),
            steps: RefCell::new(steps),
            placement: schema.placement,
            abridger: OnceCell::new(),
            line: Line::default(),
        };
        Ok((pipeline, schema.listed))
    }

    pub fn input_from_js(&self, value: JsValue) -> Result<Input, ToolError> {
        let abridger = self.abridger.get_or_init(|| Abridger::new(&self.checker));
        Ok(Input { json: abridger.parse(&value).map_err(invalid_input)?, value })
    }

    pub async fn run(&self, input: Input, caller: Rc<AnyCaller>) -> Result<Output, ToolError> {
        let unless_cancelled = |error| if caller.is_cancelled() { ToolError::cancelled() } else { error };
        let input = self.admit(input).await.map_err(unless_cancelled)?;
        let Reader { read, defaults } = self.steps.borrow().reader;
        let handed = read(&input, &self.checker, self.placement).map_err(unless_cancelled)?;
        let (definition, checker) = (self.definition.clone(), self.checker.clone());
        let state = State { definition, checker, input, defaults, has_started: Cell::new(false) };
        let call = Call { state: Rc::new(state), caller: caller.clone() };
        let (run, handed) = self.approve(handed, &call).await.map_err(unless_cancelled)?;
        call.state.has_started.set(true);
        run(handed, call).await.map_err(|error| if caller.is_cancelled() { interrupted() } else { error })
    }

    async fn admit(&self, input: Input) -> Result<Input, ToolError> {
        let mut input = input.without_nulls(&self.checker)?;
        let own_check = self.steps.borrow().own_check.clone();
        match own_check {
            Some(check) => input.value = check(input.value).await?,
            None => self.checker.check(&input.json).map_err(invalid_input)?,
        }
        if self.definition.annotations.consequential {
            self.checker.refuse_unnamed(&input.json).map_err(invalid_input)?;
        }
        Ok(input)
    }

    /// The handler to run, with its value. It is taken together with the code that asks, when the
    /// call's turn has come, so that no later render changes what a yes does.
    async fn approve(&self, handed: Handed, call: &Call) -> Result<(Step<Output>, Handed), ToolError> {
        call.ensure_wanted()?;
        let mut _turn = None;
        if self.definition.annotations.consequential {
            _turn = Some(call.caller.turn_to_ask(&self.line).await.ok_or_else(|| call.unasked())?);
        }
        let Steps { consent, run, .. } = self.steps.borrow().clone();
        match consent {
            Some(consent) => Ok((run, consent(handed, call.clone()).await?)),
            None => Ok((run, handed)),
        }
    }
}
