//! What the tools take and give. Doc comments on input fields reach the model, so they are short.

mod inputs;
mod results;

pub use inputs::*;
pub use results::*;
