//! What is listed of a tool.

use std::any::{Any, TypeId};
use std::rc::Rc;

use webmcp_wasm_schema::Placement;

/// What a tool says about its effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// `readOnlyHint`: it changes nothing.
    pub read_only: bool,
    /// `untrustedContentHint`: its result may hold text that the site did not write.
    pub untrusted_content: bool,
    /// `consequentialHint`: it needs the person's yes.
    pub consequential: bool,
    /// `debugging`: it is meant for developers.
    pub debugging: bool,
}

impl Annotations {
    pub(crate) fn by_name(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("readOnlyHint", &mut self.read_only),
            ("untrustedContentHint", &mut self.untrusted_content),
            ("consequentialHint", &mut self.consequential),
            ("debugging", &mut self.debugging),
        ]
    }
}

/// A schema as JSON text.
#[derive(Clone)]
pub(crate) struct Schema {
    pub listed: Option<String>,
    /// Where it differs from the listed one.
    pub checked: Option<String>,
    pub placement: Placement,
}

/// A change to the input's schema. It is a trait so that only an app that narrows links a JSON parser for it.
pub(crate) trait Narrowing: Any {
    fn apply(&self, schema: Schema) -> Result<Schema, String>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl PartialEq for dyn Narrowing {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

#[derive(Clone)]
pub(crate) enum SchemaSource {
    Text(Option<String>),
    #[cfg(feature = "typed")]
    Type(TypeId, fn() -> Result<Schema, String>),
}

impl SchemaSource {
    pub fn make(&self) -> Result<Schema, String> {
        match self {
            Self::Text(text) => Ok(Schema { listed: text.clone(), checked: None, placement: Placement::Whole }),
            #[cfg(feature = "typed")]
            Self::Type(_, make) => make(),
        }
    }
}

impl PartialEq for SchemaSource {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(mine), Self::Text(theirs)) => mine == theirs,
            #[cfg(feature = "typed")]
            (Self::Type(mine, _), Self::Type(theirs, _)) => mine == theirs,
            #[cfg(feature = "typed")]
            _ => false,
        }
    }
}

/// Everything about a tool but its code. Two tools with equal definitions can swap code.
#[derive(Clone, PartialEq)]
pub(crate) struct Definition {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub annotations: Annotations,
    pub exposed_to: Vec<String>,
    pub input: SchemaSource,
    pub narrowings: Vec<Rc<dyn Narrowing>>,
    pub output: SchemaSource,
    /// What the first step hands to the second.
    pub prepared: TypeId,
}

impl Definition {
    pub fn input_schema(&self) -> Result<Schema, String> {
        self.narrowings.iter().try_fold(self.input.make()?, |schema, narrowing| narrowing.apply(schema))
    }
}
