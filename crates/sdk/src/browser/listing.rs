//! A tool's entry in `document.modelContext`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, JSON, Reflect, Symbol};
use wasm_bindgen::JsValue;
use web_sys::{AbortController, AbortSignal};
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::{record, strings};
use webmcp_wasm_dom::wait::{promise, resolve};

use super::execute;
use super::sys::ModelContext;
use crate::pipeline::Pipeline;

pub(crate) struct Listing {
    controller: AbortController,
    /// A promise that never rejects: it gives `undefined`, or what the browser refused with.
    verdict: JsValue,
    is_awaited: Rc<Cell<bool>>,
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
        let (input_schema, output_schema) =
            (parse(input_schema)?, parse(definition.output.make().ok().and_then(|it| it.listed))?);
        let annotations = record(&[]);
        for (name, is_on) in { definition.annotations }.by_name() {
            js::set_field(&annotations, name, &(*is_on).into());
        }
        let controller = AbortController::new()?;
        let mut signal = controller.signal();
        if let Some(until) = until {
            signal = AbortSignal::any(&Array::of2(until, &signal));
        }
        let tool = record(&[
            ("name", &definition.name.as_str().into()),
            ("title", &definition.title.as_deref().into()),
            ("description", &definition.description.as_str().into()),
            ("inputSchema", &input_schema),
            ("outputSchema", &output_schema),
            ("annotations", &annotations),
            ("execute", &execute::function(pipeline.clone(), &signal)),
        ]);
        // `unregisterTool` calls this, as it goes round the signal.
        let to_abort = controller.clone();
        Reflect::set(&tool, &Symbol::for_("webmcp.withdrawn"), &js::callback(move |_| to_abort.abort()))?;
        let options = record(&[("signal", &signal), ("exposedTo", &strings(&definition.exposed_to))]);
        let registered = context.register_tool(&tool, &options)?;
        let is_awaited = Rc::new(Cell::new(false));
        let (is_heard, to_abort, name) = (is_awaited.clone(), controller.clone(), definition.name.clone());
        let verdict = verdict(registered, move |refusal| {
            if !(is_heard.get() || signal.aborted()) {
                web_sys::console::error_2(&format!("webmcp: could not register {name}").into(), refusal);
            }
            to_abort.abort();
        });
        Ok(Self { controller, verdict, is_awaited })
    }

    /// The caller will read the promise, so a refusal stays out of the console.
    pub fn claim_verdict(&self) -> JsValue {
        self.is_awaited.set(true);
        self.verdict.clone()
    }

    pub fn remove(&self) {
        self.controller.abort();
    }
}

fn verdict(registered: JsValue, on_refusal: impl FnOnce(&JsValue) + 'static) -> JsValue {
    let verdict = promise(Box::pin(async move {
        let refusal = resolve(Ok(registered)).await.err();
        if WAITING.replace(WAITING.get() - 1) == 1 {
            UNSETTLED.take();
        }
        if let Some(refusal) = &refusal {
            on_refusal(refusal);
        }
        Ok(refusal.unwrap_or_default())
    }));
    WAITING.set(WAITING.get() + 1);
    UNSETTLED.with_borrow_mut(|all| all.push(verdict.clone()));
    verdict
}
