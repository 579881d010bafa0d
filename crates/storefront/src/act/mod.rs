//! From annotated elements to what a call does with them.

pub mod annotation;
pub mod choice;
pub mod field;
pub mod fields;
pub mod fill;
mod history;
mod labels;
mod leftovers;
mod order;
mod press;
pub mod request;
pub mod schema;
pub mod submission;
mod takeover;
pub mod target;
pub mod values;
pub mod watch;
