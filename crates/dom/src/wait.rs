//! Between Rust's futures and JavaScript's promises and events. Unlike `JsFuture`, a wait that is
//! given up leaves nothing in wasm's memory.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use gloo_events::EventListener;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use web_sys::{Event, EventTarget};

use crate::js::{self, field};
use crate::{Callback, later, sys};

type Settled = Result<JsValue, JsValue>;

/// Holds the first value that arrives, until it is taken.
#[derive(Clone, Default)]
pub struct Inbox(Rc<Slot>);

#[derive(Default)]
struct Slot {
    value: Cell<Option<Settled>>,
    waker: Cell<Option<Waker>>,
}

impl Inbox {
    pub fn put(&self, arrival: Settled) {
        let Slot { value, waker } = &*self.0;
        value.set(value.take().or(Some(arrival)));
        if let Some(waker) = waker.take() {
            waker.wake();
        }
    }

    pub fn poll(&self, context: &Context) -> Poll<Settled> {
        let Slot { value, waker } = &*self.0;
        waker.set(Some(context.waker().clone()));
        value.take().map_or(Poll::Pending, Poll::Ready)
    }

    pub fn take(&self) -> impl Future<Output = Settled> {
        std::future::poll_fn(|context| self.poll(context))
    }

    /// Takes in how a promise settles, while the callbacks are kept.
    pub fn follow(&self, promise: &JsValue) -> [Callback; 2] {
        let callbacks = [self.callback(Ok), self.callback(Err)];
        js::then(&Promise::resolve(promise), &callbacks[0], &callbacks[1]);
        callbacks
    }

    fn callback(&self, wrap: fn(JsValue) -> Settled) -> Callback {
        let inbox = self.clone();
        Callback::new(Rc::new(move |value| {
            inbox.put(wrap(value));
            JsValue::UNDEFINED
        }))
    }

    /// Takes in what `read` makes of each event, while the listener is kept.
    pub fn listen(&self, target: &EventTarget, name: &'static str, read: fn(&Event) -> Option<bool>) -> EventListener {
        let inbox = self.clone();
        EventListener::new(target, name, move |event| {
            if let Some(value) = read(event) {
                inbox.put(Ok(value.into()));
            }
        })
    }
}

/// Awaits what a function returned, as `await` does.
pub async fn resolve(returned: Settled) -> Settled {
    let returned = returned?;
    if !field(&returned, "then").is_function() {
        return Ok(returned);
    }
    let inbox = Inbox::default();
    let _callbacks = inbox.follow(&returned);
    inbox.take().await
}

/// `future_to_promise`, linked once for all futures.
pub fn promise(task: Pin<Box<dyn Future<Output = Settled>>>) -> JsValue {
    wasm_bindgen_futures::future_to_promise(task).into()
}

pub async fn sleep(milliseconds: u32) {
    let inbox = Inbox::default();
    let wake = inbox.callback(Ok);
    sys::set_timeout(&wake, milliseconds);
    let _ = inbox.take().await;
}

/// Unlike a timer, this is not throttled in a hidden tab.
pub async fn next_task() {
    let inbox = Inbox::default();
    let arrival = inbox.clone();
    later(move || arrival.put(Ok(JsValue::UNDEFINED)));
    let _ = inbox.take().await;
}
