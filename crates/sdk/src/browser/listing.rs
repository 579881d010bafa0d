//! A tool's entry in `document.modelContext`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, JSON};
use wasm_bindgen::JsValue;
use web_sys::{AbortController, AbortSignal};
use webmcp_wasm_polyfill::page::{self, js};

use super::sys::ModelContext;
use super::values::{promise, record, resolve, strings};
use crate::pipeline::Pipeline;

pub(crate) struct Listing {
    shared: Rc<Shared>,
    controller: AbortController,
    /// A promise that never rejects: it gives `undefined`, or what the browser refused with.
    verdict: JsValue,
}

/// All that the browser's `execute` holds, and so all that waits for the garbage collector.
struct Shared {
    /// Emptied when the tool is unregistered or refused.
    pipeline: RefCell<Option<Rc<Pipeline>>>,
    is_awaited: Cell<bool>,
}

thread_local! {
    static UNSETTLED: RefCell<Vec<JsValue>> = const { RefCell::new(Vec::new()) };
    static WAITING: Cell<usize> = const { Cell::new(0) };
}

/// Waits until the browser lists every tool that has been registered so far.
pub(crate) async fn settled() {
    for verdict in UNSETTLED.with_borrow(Vec::clone) {
        let _ = resolve(Ok(verdict)).await;
    }
}

impl Listing {
    pub fn new(
        context: &ModelContext,
        pipeline: &Rc<Pipeline>,
        input_schema: Option<String>,
        until: Option<&AbortSignal>,
    ) -> Result<Self, JsValue> {
        let definition = &pipeline.definition;
        let parse = |text: Option<String>| text.map_or(Ok(JsValue::UNDEFINED), |it| JSON::parse(&it));
        let (input_schema, output_schema) = (parse(input_schema)?, parse(definition.output.make().listed)?);
        let annotations = record(&[]);
        for (name, is_on) in { definition.annotations }.by_name() {
            js::set_field(&annotations, name, &(*is_on).into());
        }
        let shared = Rc::new(Shared { pipeline: RefCell::new(Some(pipeline.clone())), is_awaited: Cell::new(false) });
        let for_calls = shared.clone();
        let execute = js::function(move |input, options| {
            let pipeline = for_calls.pipeline.borrow().clone();
            super::execute::start(pipeline, input, options)
        });
        let tool = record(&[
            ("name", &definition.name.as_str().into()),
            ("title", &definition.title.as_deref().into()),
            ("description", &definition.description.as_str().into()),
            ("inputSchema", &input_schema),
            ("outputSchema", &output_schema),
            ("annotations", &annotations),
            ("execute", &execute),
        ]);
        let controller = AbortController::new()?;
        let mut signal = controller.signal();
        if let Some(until) = until {
            signal = AbortSignal::any(&Array::of2(until, &signal));
            let shared = Rc::downgrade(&shared);
            page::listen(&signal, "abort", &js::callback(move |_| drop(shared.upgrade().map(|it| it.pipeline.take()))));
        }
        let options = record(&[("signal", &signal), ("exposedTo", &strings(&definition.exposed_to))]);
        let registered = context.register_tool(&tool, &options)?;
        let verdict = verdict(registered, shared.clone(), signal, definition.name.clone());
        Ok(Self { shared, controller, verdict })
    }

    /// The caller will read the promise, so a refusal stays out of the console.
    pub fn claim_verdict(&self) -> JsValue {
        self.shared.is_awaited.set(true);
        self.verdict.clone()
    }

    pub fn remove(&self) {
        self.controller.abort();
        self.shared.pipeline.take();
    }
}

fn verdict(registered: JsValue, shared: Rc<Shared>, signal: AbortSignal, name: String) -> JsValue {
    let verdict = promise(Box::pin(async move {
        let refusal = resolve(Ok(registered)).await.err();
        if WAITING.replace(WAITING.get() - 1) == 1 {
            UNSETTLED.take();
        }
        if let Some(refusal) = &refusal {
            shared.pipeline.take();
            if !(shared.is_awaited.get() || signal.aborted()) {
                web_sys::console::error_2(&["webmcp: could not register ", &name].concat().into(), refusal);
            }
        }
        Ok(refusal.unwrap_or_default())
    }));
    WAITING.set(WAITING.get() + 1);
    UNSETTLED.with_borrow_mut(|all| all.push(verdict.clone()));
    verdict
}
