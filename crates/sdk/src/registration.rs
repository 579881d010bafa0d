//! A tool's presence in `document.modelContext`.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AbortSignal};
use webmcp_wasm_polyfill::page::{self, js};

use crate::browser::sys::ModelContext;
use crate::browser::values::{promise, record, resolve, strings};
use crate::browser::{self, IN_BROWSER};
use crate::pipeline::Pipeline;
use crate::{Error, Tool};

/// Keeps a tool registered. Dropping it unregisters the tool; calls that have started still finish.
///
/// ```
/// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
/// let registration = tool.register()?;
/// drop(registration);
/// # Ok::<(), webmcp_wasm::Error>(())
/// ```
#[must_use = "dropping a Registration unregisters its tool; keep it, or call `forget`"]
pub struct Registration {
    pipeline: Option<Rc<Pipeline>>,
    until: Option<AbortSignal>,
    /// `None` where there is no API.
    listing: Option<Listing>,
}

struct Listing {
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

impl Registration {
    pub(crate) fn new(tool: Tool, until: Option<AbortSignal>) -> Result<Self, Error> {
        let (pipeline, input_schema) = Pipeline::new(tool)?;
        let pipeline = Rc::new(pipeline);
        let listing = browser::context().map(|context| list(&context, &pipeline, input_schema, until.as_ref()));
        Ok(Self { listing: listing.transpose().map_err(Error::from_js)?, pipeline: Some(pipeline), until })
    }

    /// Completes when agents can see the tool. If nobody awaits this, a refusal goes to the console.
    ///
    /// # Errors
    ///
    /// What the browser refused: a name that is malformed or in use, say, or an insecure page.
    ///
    /// ```
    /// # async fn example(tool: webmcp_wasm::Tool) -> Result<(), webmcp_wasm::Error> {
    /// let registration = tool.register()?;
    /// registration.ready().await?;
    /// # Ok(()) }
    /// ```
    pub fn ready(&self) -> impl Future<Output = Result<(), Error>> + use<> {
        let verdict = self.listing.as_ref().map(|listing| {
            listing.shared.is_awaited.set(true);
            listing.verdict.clone()
        });
        async move {
            match verdict {
                Some(verdict) => match resolve(Ok(verdict)).await {
                    Ok(nothing) if nothing.is_undefined() => Ok(()),
                    Ok(thrown) | Err(thrown) => Err(Error::from_js(thrown)),
                },
                None if IN_BROWSER => Err(Error::no_api()),
                None => Ok(()),
            }
        }
    }

    /// Puts `tool` in this one's place. If it [is listed the same](Tool::is_listed_as), only the
    /// code changes and no `toolchange` fires.
    ///
    /// # Errors
    ///
    /// As [`Tool::register`]. The old tool is gone by then.
    ///
    /// ```
    /// let count = |n: u8| webmcp_wasm::Tool::new("count", "Count.", async move |(): (), _| Ok(n));
    /// let mut registration = count(1).register()?;
    /// registration.replace(count(2))?;
    /// # Ok::<(), webmcp_wasm::Error>(())
    /// ```
    pub fn replace(&mut self, tool: Tool) -> Result<(), Error> {
        match self.pipeline.as_ref().filter(|it| *it.definition == tool.definition) {
            Some(pipeline) => drop(pipeline.steps.replace(tool.steps)),
            None => {
                self.unregister();
                *self = Self::new(tool, self.until.clone())?;
            }
        }
        Ok(())
    }

    /// Leaves the tool registered for the life of the page.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.register()?.forget();
    /// # Ok::<(), webmcp_wasm::Error>(())
    /// ```
    pub fn forget(mut self) {
        self.listing = None;
    }

    fn unregister(&mut self) {
        if let Some(listing) = &self.listing {
            listing.controller.abort();
            listing.shared.pipeline.take();
        }
        self.pipeline = None;
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.unregister();
    }
}

impl fmt::Debug for Registration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Registration")
    }
}

fn list(
    context: &ModelContext,
    pipeline: &Rc<Pipeline>,
    input_schema: Option<String>,
    until: Option<&AbortSignal>,
) -> Result<Listing, JsValue> {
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
        browser::execute::start(pipeline, input, options)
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
    Ok(Listing { shared, controller, verdict })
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
