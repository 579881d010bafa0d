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

use crate::read::text::digits;

/// Up to twenty things, for a message. `thing` gives the one at a position.
fn enumerate(count: usize, thing: &dyn Fn(usize) -> String) -> String {
    const SHOWN: usize = 20;
    let shown = (0..count.min(SHOWN)).map(thing).collect::<Vec<_>>().join(", ");
    if count <= SHOWN { shown } else { [&shown, " and ", &digits((count - SHOWN) as f64), " more"].concat() }
}
