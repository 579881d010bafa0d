//! The builder. It only records what it is told, so a component can afford one on every render.

use std::any::TypeId;
use std::rc::Rc;

use crate::definition::{Annotations, Definition, SchemaSource};
use crate::error::ToolError;
use crate::steps::Steps;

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
            narrowings: Vec::new(),
            output,
            prepared,
        };
        Self { definition, steps }
    }

    /// Sets the name that people see.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.definition.title = Some(title.into());
        self
    }

    /// Says that the tool changes nothing.
    pub fn read_only(mut self) -> Self {
        self.definition.annotations.read_only = true;
        self
    }

    /// Says that results may hold text that the site did not write, such as reviews.
    pub fn untrusted_content(mut self) -> Self {
        self.definition.annotations.untrusted_content = true;
        self
    }

    /// Shows the person the description and the input before each call, and runs only on a yes.
    pub fn consequential(mut self) -> Self {
        self.definition.annotations.consequential = true;
        self.steps.ask_about_input();
        self
    }

    /// Says that the tool is meant for developers.
    pub fn debugging(mut self) -> Self {
        self.definition.annotations.debugging = true;
        self
    }

    /// Lets frames of these origins list and call the tool.
    pub fn exposed_to(mut self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.definition.exposed_to = origins.into_iter().map(Into::into).collect();
        self
    }

    /// Lists this JSON Schema for the result. Results are not checked against it.
    pub fn output_schema(mut self, schema: impl Into<String>) -> Self {
        self.definition.output = SchemaSource::Text(Some(schema.into()));
        self
    }

    /// Lists no schema for the result, which saves the model tokens. For a result that has no `JsonSchema`, wrap the
    /// handler in the function of this name.
    pub fn without_output_schema(mut self) -> Self {
        self.definition.output = SchemaSource::Text(None);
        self
    }

    /// Watches calls. `started` runs when a call arrives; what it returns
    /// runs with the call's error, if any, and the result waits for it.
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
    pub fn is_listed_as(&self, other: &Self) -> bool {
        self.definition == other.definition
    }
}

/// A tool is a list of one, so that a hook can take a tool, an `Option` or a list.
impl IntoIterator for Tool {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}
