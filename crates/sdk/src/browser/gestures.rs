//! Keeps taps, clicks and keys that are aimed at the dialog from reaching the page.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget, KeyboardEvent};
use webmcp_wasm_dom::wait::sleep;

/// The longest pause within a double click, as systems set it by default.
pub(super) const GESTURE_MS: u32 = 500;
/// Someone who keeps pressing for longer means the page.
const MOST_PAUSES: usize = 10;

const EVENTS: &str = "pointerdown pointerup mousedown mouseup touchstart touchend click auxclick dblclick \
    contextmenu keydown keypress keyup";

pub(super) struct Gestures {
    presses: Rc<Presses>,
    _listeners: Vec<EventListener>,
}

#[derive(Default)]
struct Presses {
    is_recent: Cell<bool>,
    /// A key that is held repeats, after a delay that may be longer than a pause.
    is_key_down: Cell<bool>,
}

impl Gestures {
    /// Escape calls `on_escape`, and does not close the dialog under the rest of its gesture.
    pub fn keep_in(host: &EventTarget, on_escape: impl Fn() + Clone + 'static) -> Self {
        let presses = Rc::new(Presses::default());
        let listen = |name: &'static str| {
            let (presses, on_escape) = (presses.clone(), on_escape.clone());
            EventListener::new_with_options(host, name, EventListenerOptions::enable_prevent_default(), move |event| {
                event.stop_propagation();
                presses.note(name);
                if name == "keydown" && is_escape(event) {
                    event.prevent_default();
                    on_escape();
                }
            })
        };
        Self { _listeners: EVENTS.split(' ').map(listen).collect(), presses }
    }

    /// Completes after a pause in which nothing was pressed.
    pub async fn over(&self) {
        for _ in 0..MOST_PAUSES {
            self.presses.is_recent.set(false);
            sleep(GESTURE_MS).await;
            if !(self.presses.is_recent.get() || self.presses.is_key_down.get()) {
                return;
            }
        }
    }
}

impl Presses {
    fn note(&self, event: &str) {
        if matches!(event, "keydown" | "pointerdown") {
            self.is_recent.set(true);
        }
        if matches!(event, "keydown" | "pointerdown" | "keyup") {
            self.is_key_down.set(event == "keydown");
        }
    }
}

fn is_escape(event: &Event) -> bool {
    event.dyn_ref::<KeyboardEvent>().is_some_and(|key| key.key() == "Escape")
}
