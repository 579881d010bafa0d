//! Check the input, ask the person, run. The same code serves a browser and `cargo test`.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsValue;
use webmcp_wasm_schema::{Abridger, Checker, Json, Placement};

use crate::call::AnyCaller;
use crate::definition::Definition;
use crate::error::invalid_input;
use crate::{Call, Error, Question, Task, Tool, ToolError};

pub(crate) struct Input {
    pub json: Json,
    /// `undefined` outside a browser.
    pub value: JsValue,
}

pub(crate) enum Output {
    #[cfg(feature = "typed")]
    Json(String),
    Js(JsValue),
}

/// What one step hands to the next.
pub(crate) type Handed = Box<dyn Any>;
pub(crate) type Read = fn(&Input, &Checker, Placement) -> Result<Handed, ToolError>;
type Step<T> = Rc<dyn Fn(Handed, Call) -> Task<'static, Result<T, ToolError>>>;
type Finish = Box<dyn FnOnce(Option<ToolError>) -> Task<'static, ()>>;

/// A tool's code, with its types erased.
#[derive(Clone)]
pub(crate) struct Steps {
    read: Read,
    /// A step like the others, so that only an app that has one links the dialog.
    consent: Option<Step<Handed>>,
    run: Step<Output>,
    pub observers: Vec<Rc<dyn Fn() -> Finish>>,
}

impl Steps {
    /// Also returns the type that `run` is handed.
    pub fn new<P: 'static, O: 'static>(
        read: Read,
        run: impl AsyncFn(P, Call) -> Result<O, ToolError> + 'static,
        write: fn(O) -> Result<Output, ToolError>,
    ) -> (TypeId, Self) {
        let run = step(async move |handed, call| write(run(handed, call).await?));
        (TypeId::of::<P>(), Self { read, consent: None, run, observers: Vec::new() })
    }

    pub fn ask_prepared<I: 'static, P: 'static>(
        &mut self,
        prepare: impl AsyncFn(I, Call) -> Result<(Question, P), ToolError> + 'static,
    ) {
        self.consent = Some(step(async move |input, call: Call| {
            let (question, prepared) = prepare(input, call.clone()).await?;
            call.ask(question).await?;
            Ok(Box::new(prepared) as Handed)
        }));
    }

    /// Unless the question is prepared.
    pub fn ask_about_input(&mut self) {
        self.consent.get_or_insert(Rc::new(|input, call| {
            Box::pin(async move { call.ask(Question::default().with_input()).await.map(|()| input) })
        }));
    }
}

fn step<I: 'static, O>(code: impl AsyncFn(I, Call) -> Result<O, ToolError> + 'static) -> Step<O> {
    let code = Rc::new(code);
    Rc::new(move |handed, call| {
        let code = code.clone();
        // Only steps with the same `Definition::prepared` replace each other.
        Box::pin(async move { code(*handed.downcast().map_err(|_| ToolError::cancelled())?, call).await })
    })
}

pub(crate) struct Pipeline {
    pub definition: Rc<Definition>,
    pub steps: RefCell<Steps>,
    checker: Checker,
    placement: Placement,
    abridger: OnceCell<Abridger>,
}

impl Pipeline {
    /// Also returns the input schema to list.
    pub fn new(tool: Tool) -> Result<(Self, Option<String>), Error> {
        let Tool { definition, steps } = tool;
        let schema = definition.input.make();
        let checked = schema.checked.or_else(|| schema.listed.clone());
        let checker = Checker::new(checked.unwrap_or_default()).map_err(|problem| {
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

    pub fn input_from_js(&self, value: JsValue) -> Result<Input, ToolError> {
        let abridger = self.abridger.get_or_init(|| Abridger::new(&self.checker));
        Ok(Input { json: abridger.parse(&value).map_err(invalid_input)?, value })
    }

    pub async fn run(&self, input: Input, caller: Rc<AnyCaller>) -> Result<Output, ToolError> {
        self.checker.check(&input.json).map_err(invalid_input)?;
        let call = Call { definition: self.definition.clone(), input: Rc::new(input), caller };
        call.ensure_wanted()?;
        let (read, consent) = (self.steps.borrow().read, self.steps.borrow().consent.clone());
        let mut handed = read(&call.input, &self.checker, self.placement)?;
        if let Some(consent) = consent {
            handed = consent(handed, call.clone()).await?;
        }
        // Looked up again, since a component may have rendered while the person was reading.
        let run = self.steps.borrow().run.clone();
        run(handed, call).await
    }
}
