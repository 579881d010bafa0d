//! Check the input, ask the person, run. The same code serves a browser and `cargo test`.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsValue;
use webmcp_wasm_schema::{Abridger, Checker, Invalid, Json, Placement};

use crate::call::Caller;
use crate::tool::{Definition, SchemaSource};
use crate::{Call, Error, Question, Task, Tool, ToolError};

pub(crate) struct Input {
    pub json: Json,
    /// `json` lacks long text that `value` has.
    pub is_abridged: bool,
    #[cfg_attr(not(feature = "typed"), expect(dead_code))]
    pub placement: Placement,
    #[cfg_attr(not(feature = "typed"), expect(dead_code))]
    pub checker: Rc<Checker>,
    /// `undefined` outside a browser.
    pub value: JsValue,
}

pub(crate) enum Output {
    #[cfg(feature = "typed")]
    Json(String),
    Js(JsValue),
}

type Step<T> = Task<'static, Result<T, ToolError>>;
type Prepared = (Option<Question>, Box<dyn Any>);
type Run = dyn Fn(Box<dyn Any>, Call) -> Step<Output>;
pub(crate) type Finish = Box<dyn FnOnce(Option<ToolError>) -> Task<'static, ()>>;

/// A tool's code, with its types erased.
#[derive(Clone)]
pub(crate) struct Steps {
    prepare: Rc<dyn Fn(Call) -> Step<Prepared>>,
    run: Rc<Run>,
    pub observers: Vec<Rc<dyn Fn() -> Finish>>,
}

impl Steps {
    pub fn new<P: 'static, O: 'static>(
        prepare: impl AsyncFn(Call) -> Result<(Option<Question>, P), ToolError> + 'static,
        run: impl AsyncFn(P, Call) -> Result<O, ToolError> + 'static,
        write: fn(O) -> Result<Output, ToolError>,
    ) -> (TypeId, Self) {
        let (prepare, run) = (Rc::new(prepare), Rc::new(run));
        let steps = Self {
            prepare: Rc::new(move |call| {
                let prepare = prepare.clone();
                Box::pin(async move {
                    let (question, prepared) = prepare(call).await?;
                    Ok((question, Box::new(prepared) as Box<dyn Any>))
                })
            }),
            run: Rc::new(move |prepared, call| {
                let run = run.clone();
                Box::pin(async move {
                    // Only steps with the same `Definition::prepared` replace each other.
                    let prepared = prepared.downcast().map_err(|_| ToolError::cancelled())?;
                    write(run(*prepared, call).await?)
                })
            }),
            observers: Vec::new(),
        };
        (TypeId::of::<P>(), steps)
    }
}

pub(crate) struct Pipeline {
    pub definition: Rc<Definition>,
    pub steps: RefCell<Steps>,
    checker: Rc<Checker>,
    placement: Placement,
    abridger: OnceCell<Abridger>,
}

impl Pipeline {
    /// Also returns the input schema to list.
    pub fn new(tool: Tool) -> Result<(Self, Option<String>), Error> {
        let Tool { definition, steps } = tool;
        let schema = definition.input.make();
        let checked = schema.checked.or_else(|| schema.listed.clone());
        let checker = Checker::new(checked.unwrap_or_default()).map(Rc::new).map_err(|problem| {
            let message = ["The input schema of ", &definition.name, " cannot be enforced. ", &String::from(problem)];
            Error::new("TypeError", message.concat())
        })?;
        let pipeline = Self {
            definition: Rc::new(definition),
            steps: RefCell::new(steps),
            checker,
            placement: schema.placement,
            abridger: OnceCell::new(),
        };
        Ok((pipeline, schema.listed))
    }

    pub fn input(&self, json: Json) -> Input {
        let (placement, checker) = (self.placement, self.checker.clone());
        Input { json, is_abridged: false, placement, checker, value: JsValue::UNDEFINED }
    }

    pub fn input_from_js(&self, value: JsValue) -> Result<Input, ToolError> {
        // A typed tool reads its input from the JSON, and so needs all of it.
        let is_untyped = matches!(self.definition.input, SchemaSource::Text(_));
        let abridge = || self.abridger.get_or_init(|| Abridger::new(&self.checker)).abridge(&value);
        let shorter = if is_untyped { abridge() } else { None };
        let json = Json::from_js(shorter.as_ref().unwrap_or(&value)).map_err(invalid_input)?;
        Ok(Input { is_abridged: shorter.is_some(), value, ..self.input(json) })
    }

    pub async fn run(&self, input: Input, caller: Rc<dyn Caller>) -> Result<Output, ToolError> {
        self.checker.check(&input.json).map_err(invalid_input)?;
        let call = Call { definition: self.definition.clone(), input: Rc::new(input), caller };
        call.ensure_wanted()?;
        let prepare = self.steps.borrow().prepare.clone();
        let (question, prepared) = prepare(call.clone()).await?;
        if self.definition.annotations.consequential {
            let question = question.unwrap_or_else(|| Question::default().with_input());
            call.ask(question).await?;
        }
        // Looked up again, since a component may have rendered while the person was reading.
        let run = self.steps.borrow().run.clone();
        run(prepared, call).await
    }
}

pub(crate) fn invalid_input(problems: Invalid) -> ToolError {
    ToolError::invalid_input(problems)
}

/// The message says that the tool ran, or an agent would repeat the action.
pub(crate) fn invalid_output(cause: &str) -> ToolError {
    let message = ["The tool ran, but its result cannot be sent as JSON: ", cause];
    ToolError::new(message.concat()).with_code("invalid_output")
}
