//! The handle that keeps a tool registered.

use std::fmt;
use std::rc::Rc;

use web_sys::AbortSignal;
use webmcp_wasm_dom::IN_BROWSER;
use webmcp_wasm_dom::wait::resolve;

use crate::browser;
use crate::listing::Listing;
use crate::pipeline::Pipeline;
use crate::{Error, Tool};

/// Keeps a tool registered. Dropping it unregisters the tool and closes its question, if one is
/// open. A handler that has begun still finishes.
#[must_use = "dropping a Registration unregisters its tool; keep it, or call `forget`"]
pub struct Registration {
    pipeline: Option<Rc<Pipeline>>,
    until: Option<AbortSignal>,
    /// `None` where there is no API.
    listing: Option<Listing>,
}

impl Tool {
    /// Offers the tool to agents until the [`Registration`] is dropped.
    ///
    /// # Errors
    ///
    /// If the input schema cannot be enforced. The browser's own verdict comes later, from
    /// [`Registration::ready`].
    pub fn register(self) -> Result<Registration, Error> {
        Registration::new(self, None)
    }

    /// As [`register`](Self::register), and also unregisters when `signal` aborts.
    ///
    /// # Errors
    ///
    /// As for `register`.
    pub fn register_until(self, signal: &AbortSignal) -> Result<Registration, Error> {
        Registration::new(self, Some(signal.clone()))
    }
}

impl Registration {
    fn new(tool: Tool, until: Option<AbortSignal>) -> Result<Self, Error> {
        let (pipeline, input_schema) = Pipeline::new(tool.definition, tool.steps)?;
        let pipeline = Rc::new(pipeline);
        let listing = browser::context().map(|context| Listing::new(&context, &pipeline, input_schema, until.as_ref()));
        Ok(Self { listing: listing.transpose().map_err(Error::from_js)?, pipeline: Some(pipeline), until })
    }

    /// Completes when agents can see the tool. If nobody awaits this, a refusal goes to the console.
    ///
    /// # Errors
    ///
    /// What the browser refused: a name that is malformed or in use, say, or an insecure page.
    pub fn ready(&self) -> impl Future<Output = Result<(), Error>> + use<> {
        let verdict = self.listing.as_ref().map(Listing::claim_verdict);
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
    pub fn forget(mut self) {
        self.listing = None;
    }

    fn unregister(&mut self) {
        if let Some(listing) = &self.listing {
            listing.remove();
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
