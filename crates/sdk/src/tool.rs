//! The builder. It only records what it is told, so a component can afford one on every render.

use std::any::TypeId;
use std::rc::Rc;

use web_sys::AbortSignal;

use crate::definition::{Annotations, Definition, SchemaSource};
use crate::pipeline::Steps;
use crate::{Error, Registration, ToolError};

/// A tool that is not registered yet.
///
/// ```
/// use webmcp_wasm::Tool;
///
/// let registration = Tool::new("clear_cart", "Empty the cart.", async |(): (), _| Ok("Emptied."))
///     .title("Empty the cart")
///     .consequential()
///     .register()?;
/// # Ok::<(), webmcp_wasm::Error>(())
/// ```
#[derive(Clone)]
pub struct Tool {
    pub(crate) definition: Definition,
    pub(crate) steps: Steps,
}

impl Tool {
    pub(crate) fn from_steps(
        name: String,
        description: String,
        [input, output]: [SchemaSource; 2],
        (prepared, steps): (TypeId, Steps),
    ) -> Self {
        let definition = Definition {
            name,
            title: None,
            description,
            annotations: Annotations::default(),
            exposed_to: Vec::new(),
            input,
            output,
            prepared,
        };
        Self { definition, steps }
    }

    /// Sets the name that people see.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.title("Add to cart");
    /// ```
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.definition.title = Some(title.into());
        self
    }

    /// Says that the tool changes nothing.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.read_only();
    /// ```
    pub fn read_only(mut self) -> Self {
        self.definition.annotations.read_only = true;
        self
    }

    /// Says that results may hold text that the site did not write, such as reviews.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.untrusted_content();
    /// ```
    pub fn untrusted_content(mut self) -> Self {
        self.definition.annotations.untrusted_content = true;
        self
    }

    /// Shows the person the description and the input before each call, and runs only on a yes.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.consequential();
    /// ```
    pub fn consequential(mut self) -> Self {
        self.definition.annotations.consequential = true;
        self.steps.ask_about_input();
        self
    }

    /// Says that the tool is meant for developers.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.debugging();
    /// ```
    pub fn debugging(mut self) -> Self {
        self.definition.annotations.debugging = true;
        self
    }

    /// Lets frames of these origins list and call the tool.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.exposed_to(["https://assistant.example"]);
    /// ```
    pub fn exposed_to(mut self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.definition.exposed_to = origins.into_iter().map(Into::into).collect();
        self
    }

    /// Lists this JSON Schema for the result. Results are not checked against it.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.output_schema(r#"{"type": "string"}"#);
    /// ```
    pub fn output_schema(mut self, schema: impl Into<String>) -> Self {
        self.definition.output = SchemaSource::Text(Some(schema.into()));
        self
    }

    /// Lists no schema for the result, which saves the model tokens.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(1));
    /// tool.without_output_schema();
    /// ```
    pub fn without_output_schema(mut self) -> Self {
        self.definition.output = SchemaSource::Text(None);
        self
    }

    /// Watches calls, for framework bindings. `started` runs when a call arrives; what it returns
    /// runs with the call's error, if any, and the result waits for it.
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// tool.observe(|| {
    ///     println!("started");
    ///     async |error| println!("finished, with {error:?}")
    /// });
    /// ```
    pub fn observe<F>(mut self, started: impl Fn() -> F + 'static) -> Self
    where
        F: AsyncFnOnce(Option<ToolError>) + 'static,
    {
        self.steps.observers.push(Rc::new(move || {
            let finished = started();
            Box::new(move |error| Box::pin(async move { finished(error).await }))
        }));
        self
    }

    /// Whether agents would see no difference between the two tools without calling them.
    ///
    /// ```
    /// let count = |n: u8| webmcp_wasm::Tool::new("count", "Count.", async move |(): (), _| Ok(n));
    /// assert!(count(1).is_listed_as(&count(2)));
    /// ```
    pub fn is_listed_as(&self, other: &Self) -> bool {
        self.definition == other.definition
    }

    /// Offers the tool to agents until the [`Registration`] is dropped.
    ///
    /// # Errors
    ///
    /// If the input schema cannot be enforced. The browser's own verdict comes later, from
    /// [`Registration::ready`].
    ///
    /// ```
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// let _registration = tool.register()?;
    /// # Ok::<(), webmcp_wasm::Error>(())
    /// ```
    pub fn register(self) -> Result<Registration, Error> {
        Registration::new(self, None)
    }

    /// As [`register`](Self::register), and also unregisters when `signal` aborts.
    ///
    /// # Errors
    ///
    /// As for `register`.
    ///
    /// ```no_run
    /// # let tool = webmcp_wasm::Tool::new("t", "Test.", async |(): (), _| Ok(()));
    /// let controller = web_sys::AbortController::new().unwrap();
    /// tool.register_until(&controller.signal())?.forget();
    /// # Ok::<(), webmcp_wasm::Error>(())
    /// ```
    pub fn register_until(self, signal: &AbortSignal) -> Result<Registration, Error> {
        Registration::new(self, Some(signal.clone()))
    }
}
