//! A tool's entry in `document.modelContext`.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, JSON, Reflect, Symbol};
use wasm_bindgen::JsValue;
use web_sys::{AbortController, AbortSignal};
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::{record, strings};

use crate::browser::sys::ModelContext;
use crate::browser::verdicts;
use crate::execute;
use crate::pipeline::Pipeline;

pub(crate) struct Listing {
    controller: AbortController,
    /// A promise that never rejects: it gives `undefined`, or what the browser refused with.
    verdict: JsValue,
    is_awaited: Rc<Cell<bool>>,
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
        let verdict = verdicts::follow(registered, move |refusal| {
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
