//! JavaScript functions that last for one call. A `Closure` that is given away holds its memory
//! until the garbage collector comes, and one that is kept throws once it is dropped.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::{JsCast, JsValue};

use crate::js;
use crate::table::{Table, next_id};

type Body = Rc<dyn Fn(JsValue) -> JsValue>;

thread_local! {
    static BODIES: RefCell<Table<Body>> = const { RefCell::new(Table::new()) };
    static SILENT: Callbacks = Callbacks::new(JsValue::undefined);
}

/// A maker of callbacks that all end the same way. It is meant for a `thread_local!`.
pub struct Callbacks(Function);

impl Callbacks {
    /// `once_dropped` answers in place of a callback that is gone.
    pub fn new(once_dropped: fn() -> JsValue) -> Self {
        Self(js::function(move |id, argument| {
            // The body may make or drop callbacks, so the borrow has to end first.
            let body = BODIES.with_borrow_mut(|bodies| bodies.get_mut(js::whole_number(&id)).cloned());
            body.map_or_else(once_dropped, |body| body(argument))
        }))
    }

    /// A function that runs `body`.
    pub fn make(&self, body: Body) -> Callback {
        let id = next_id();
        BODIES.with_borrow_mut(|bodies| bodies.push(id, body));
        Callback { id, function: self.0.bind1(&JsValue::UNDEFINED, &id.into()).unchecked_into() }
    }
}

/// A function of one argument. Dropping this frees its body at once.
pub struct Callback {
    id: u32,
    function: Function,
}

impl Callback {
    /// One that does nothing once it is dropped.
    pub fn new(body: Body) -> Self {
        SILENT.with(|callbacks| callbacks.make(body))
    }
}

impl Deref for Callback {
    type Target = Function;

    fn deref(&self) -> &Function {
        &self.function
    }
}

impl Drop for Callback {
    fn drop(&mut self) {
        drop(BODIES.with_borrow_mut(|bodies| bodies.remove(self.id)));
    }
}
