//! From annotated elements to what a call does with them.

pub mod annotation;
pub mod choice;
mod departure;
mod fields;
mod leftovers;
pub mod run;
pub mod schema;
mod submit;
mod takeover;
mod target;
mod turn;

/// Up to twenty things, for a message.
fn enumerate(things: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 20;
    let more = things.len().saturating_sub(SHOWN);
    let shown = things.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}
