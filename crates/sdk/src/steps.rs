//! A tool's code: what reads its input, what asks, and what runs.

use std::any::{Any, TypeId};
use std::rc::Rc;
use std::task::Poll;

use wasm_bindgen::JsValue;
use webmcp_wasm_schema::{Checker, Json, Placement};

use crate::Task;
use crate::call::Call;
use crate::error::ToolError;
use crate::input::Input;
use crate::question::{Question, Row};

pub(crate) enum Output {
    #[cfg(feature = "typed")]
    Json(String),
    Js(JsValue),
}

/// What one step hands to the next.
pub(crate) type Handed = Box<dyn Any>;
pub(crate) type OwnCheck = Rc<dyn Fn(JsValue) -> Task<'static, Result<JsValue, ToolError>>>;
pub(crate) type Step<T> = Rc<dyn Fn(Handed, Call) -> Task<'static, Result<T, ToolError>>>;
type Enter = Rc<dyn Fn(&mut dyn FnMut())>;
type Finish = Box<dyn FnOnce(Option<ToolError>) -> Task<'static, ()>>;

/// How a checked input becomes the handler's value.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    pub read: fn(&Input, &Checker, Placement) -> Result<Handed, ToolError>,
    /// What reading fills in for the fields that were left out.
    pub defaults: fn(&Json) -> Vec<Row>,
}

/// A tool's code, with its types erased.
#[derive(Clone)]
pub(crate) struct Steps {
    /// Judges the input in the schema's place, and gives the value to go on with.
    pub own_check: Option<OwnCheck>,
    pub reader: Reader,
    /// A step like the others, so that only an app that has one links the dialog.
    pub consent: Option<Step<Handed>>,
    pub run: Step<Output>,
    pub observers: Vec<Rc<dyn Fn() -> Finish>>,
}

impl Steps {
    /// Also returns the type that `run` is handed.
    pub fn new<P: 'static, O: 'static>(
        reader: Reader,
        run: impl AsyncFn(P, Call) -> Result<O, ToolError> + 'static,
        write: fn(O) -> Result<Output, ToolError>,
    ) -> (TypeId, Self) {
        let run = step(async move |handed, call| write(run(handed, call).await?));
        (TypeId::of::<P>(), Self { own_check: None, reader, consent: None, run, observers: Vec::new() })
    }

    pub fn ask_prepared<I: 'static, P: 'static>(
        &mut self,
        prepare: impl AsyncFn(I, Call) -> Result<(Question, P), ToolError> + 'static,
    ) {
        self.consent = Some(step(async move |input, call: Call| {
            let (question, prepared) = prepare(input, call.clone()).await?;
            call.confirm(question).await?;
            Ok(Box::new(prepared) as Handed)
        }));
    }

    /// Unless the question is prepared.
    pub fn ask_about_input(&mut self) {
        self.consent.get_or_insert(Rc::new(|input, call| {
            Box::pin(async move { call.confirm(Question::default().with_input()).await.map(|()| input) })
        }));
    }

    /// Has `enter` take each turn of the tool's own code, so that a framework can set up its context.
    pub fn run_within(&mut self, enter: Enter) {
        self.consent = self.consent.take().map(|consent| within(consent, enter.clone()));
        self.run = within(self.run.clone(), enter);
    }
}

fn within<T: 'static>(step: Step<T>, enter: Enter) -> Step<T> {
    Rc::new(move |handed, call| {
        let (mut task, enter) = (step(handed, call), enter.clone());
        Box::pin(std::future::poll_fn(move |context| {
            let mut state = Poll::Pending;
            enter(&mut || state = task.as_mut().poll(context));
            state
        }))
    })
}

fn step<I: 'static, O>(code: impl AsyncFn(I, Call) -> Result<O, ToolError> + 'static) -> Step<O> {
    let code = Rc::new(code);
    Rc::new(move |handed, call| {
        let code = code.clone();
        // Only steps with the same `Definition::prepared` replace each other.
        Box::pin(async move { code(*handed.downcast().map_err(|_| ToolError::cancelled())?, call).await })
    })
}
