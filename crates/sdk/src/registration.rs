//! A tool's presence in `document.modelContext`.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use js_sys::{Array, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortController, AbortSignal};

use crate::browser::sys::ModelContext;
use crate::browser::values::{object, strings};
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
    shared: Rc<Shared>,
    until: Option<AbortSignal>,
    /// `None` where there is no API.
    listing: Option<Listing>,
    is_forgotten: bool,
}

struct Listing {
    controller: AbortController,
    /// Never rejects: it gives `undefined`, or what the browser refused with.
    verdict: Promise,
}

struct Shared {
    /// Emptied on drop, so that what the handler captured does not wait for the garbage collector.
    pipeline: RefCell<Option<Rc<Pipeline>>>,
    is_awaited: Cell<bool>,
}

thread_local! {
    static UNSETTLED: RefCell<Vec<Promise>> = const { RefCell::new(Vec::new()) };
    static WAITING: Cell<usize> = const { Cell::new(0) };
}

/// Waits until the browser lists every tool that has been registered so far.
pub(crate) async fn settled() {
    for verdict in UNSETTLED.with_borrow(Vec::clone) {
        let _ = JsFuture::from(verdict).await;
    }
}

impl Registration {
    pub(crate) fn new(tool: Tool, until: Option<AbortSignal>) -> Result<Self, Error> {
        let (pipeline, input_schema) = Pipeline::new(tool)?;
        let pipeline = Rc::new(pipeline);
        let shared = Rc::new(Shared { pipeline: RefCell::new(Some(pipeline.clone())), is_awaited: Cell::new(false) });
        let listing = browser::context()
            .map(|context| list(&context, &pipeline, input_schema, &shared, until.as_ref()))
            .transpose()
            .map_err(Error::from_js)?;
        Ok(Self { shared, until, listing, is_forgotten: false })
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
        self.shared.is_awaited.set(true);
        let verdict = self.listing.as_ref().map(|it| it.verdict.clone());
        async move {
            match verdict {
                Some(verdict) => match JsFuture::from(verdict).await {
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
        let pipeline = self.shared.pipeline.borrow().clone();
        match pipeline.filter(|it| *it.definition == tool.definition) {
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
        self.is_forgotten = true;
    }

    fn unregister(&mut self) {
        if let Some(listing) = &self.listing {
            listing.controller.abort();
        }
        drop(self.shared.pipeline.take());
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if !self.is_forgotten {
            self.unregister();
        }
    }
}

impl fmt::Debug for Registration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Registration")
    }
}

fn list(
    context: &ModelContext,
    pipeline: &Pipeline,
    input_schema: Option<String>,
    shared: &Rc<Shared>,
    until: Option<&AbortSignal>,
) -> Result<Listing, JsValue> {
    let definition = &pipeline.definition;
    let parse = |text: Option<String>| text.map_or(Ok(JsValue::UNDEFINED), |it| JSON::parse(&it));
    let mut annotations = definition.annotations;
    let annotations = annotations.by_name().map(|(name, on)| (name, (*on).into()));
    let for_calls = shared.clone();
    let execute = Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(move |input, options| {
        let pipeline = for_calls.pipeline.borrow().clone();
        browser::execute::start(pipeline, input, options)
    });
    let tool = object(&[
        ("name", definition.name.as_str().into()),
        ("title", definition.title.as_deref().into()),
        ("description", definition.description.as_str().into()),
        ("inputSchema", parse(input_schema)?),
        ("outputSchema", parse(definition.output.make().listed)?),
        ("annotations", object(&annotations)),
        ("execute", execute.into_js_value()),
    ]);
    let controller = AbortController::new()?;
    let signal = match until {
        Some(until) => AbortSignal::any(&Array::of2(until, &controller.signal())),
        None => controller.signal(),
    };
    let options = object(&[("signal", signal.clone().into()), ("exposedTo", strings(&definition.exposed_to))]);
    // Early versions of the API returned no promise.
    let registered = Promise::resolve(&context.register_tool(&tool, &options)?);
    let (shared, name) = (shared.clone(), definition.name.clone());
    let verdict = future_to_promise(async move {
        let refusal = JsFuture::from(registered).await.err();
        if WAITING.replace(WAITING.get() - 1) == 1 {
            UNSETTLED.take();
        }
        if let Some(refusal) = &refusal
            && !(shared.is_awaited.get() || signal.aborted())
        {
            let message = ["webmcp: could not register ", &name].concat();
            web_sys::console::error_2(&message.into(), refusal);
        }
        Ok(refusal.unwrap_or_default())
    });
    WAITING.set(WAITING.get() + 1);
    UNSETTLED.with_borrow_mut(|all| all.push(verdict.clone()));
    Ok(Listing { controller, verdict })
}
