//! Declarative tools: `<form toolname tooldescription>`.
//!
//! [`Form`] holds the rules by which controls become parameters and input fills them, for any form.

mod calls;
mod control;
mod fill;
mod form;
mod labels;
mod plan;
mod runner;
mod schema;
mod submission;
mod syntax;
mod sys;
mod tool;
pub(crate) mod tracker;
mod watch;

pub use fill::Fill;
pub use form::Form;
