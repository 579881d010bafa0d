//! Calls that change something act one at a time, as a person's hands do.

use std::cell::{Cell, RefCell};

use futures_channel::oneshot::{self, Receiver, Sender};
use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{model_context, now};

use crate::browser::window;
use crate::{sys, wait};

/// A second submission would cancel the first one's request. Not every submission ends the page
/// (status 204, a download), and nothing says so, hence a time.
const NAVIGATION_MS: f64 = 2000.0;
/// One for the result, and spares for a caller in another frame. A timer would leave the agent
/// time to open another page first.
const TASKS_FOR_A_RESULT: usize = 3;
/// A frame that is slow to list its tools must not hold the page back.
const LISTING_MS: u32 = 50;

struct Queue {
    last: RefCell<Option<Receiver<()>>>,
    departures: Cell<u32>,
    leaving_until: Cell<f64>,
    _on_departure: EventListener,
}

thread_local! {
    static QUEUE: Queue = Queue {
        last: RefCell::default(),
        departures: Cell::default(),
        leaving_until: Cell::default(),
        _on_departure: EventListener::new(&window(), "pagehide", |_| {
            QUEUE.with(|queue| queue.departures.update(|count| count + 1));
        }),
    };
}

pub struct Turn {
    _end: Sender<()>,
}

impl Turn {
    pub async fn take() -> Result<Self, ToolError> {
        let (end, ended) = oneshot::channel();
        let (earlier, departures) = QUEUE.with(|queue| (queue.last.replace(Some(ended)), queue.departures.get()));
        if let Some(earlier) = earlier {
            let _ = earlier.await;
        }
        let remaining = QUEUE.with(|queue| queue.leaving_until.get()) - now();
        if remaining > 0.0 {
            wait::sleep(remaining as u32).await;
        }
        // The back button revives a page with its waiting calls, long after their agent gave up.
        if departures != QUEUE.with(|queue| queue.departures.get()) {
            let message = "The page was left before the call's turn. Nothing was done.";
            return Err(ToolError::new(message).with_code("cancelled"));
        }
        Ok(Self { _end: end })
    }
}

pub fn expect_navigation() {
    QUEUE.with(|queue| queue.leaving_until.set(now() + NAVIGATION_MS));
}

/// Runs `go` once the running call's result is out. A quick server can replace the page before that,
/// which would leave the agent to repeat the call.
pub fn leave(go: impl FnOnce() -> Result<(), JsValue> + 'static) {
    expect_navigation();
    wasm_bindgen_futures::spawn_local(async move {
        for _ in 0..TASKS_FOR_A_RESULT {
            wait::next_task().await;
        }
        // The browser's own API carries a result outside the page, and a listing comes back behind it.
        let listing = model_context().and_then(|it| it.unchecked_into::<sys::ModelContext>().get_tools().ok());
        wait::within(LISTING_MS, wait::answer(listing)).await;
        // The result is out, so only the page's developer can be told.
        go().unwrap_or_else(|thrown| web_sys::console::error_1(&thrown));
    });
}
