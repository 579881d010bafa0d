//! Values that end with the reactive owner.

use reactive_graph::owner::{Owner, on_cleanup};
use send_wrapper::SendWrapper;

/// For the browser alone: a server may clean an owner up on another thread.
pub(crate) fn keep_while_mounted(value: impl Sized + 'static) {
    let value = SendWrapper::new(value);
    match Owner::current() {
        Some(_) => on_cleanup(move || drop(value)),
        // As an effect with no owner, it lasts as long as the page.
        None => std::mem::forget(value),
    }
}
