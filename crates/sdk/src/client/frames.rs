//! The standard fires no `toolchange` when a frame is removed or navigates, though its tools go.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AddEventListenerOptions, PageTransitionEvent, Window};
use webmcp_wasm_dom::wait::Inbox;

use super::ToolInfo;

/// Watches the document that a frame has now, until it is dropped.
pub(crate) struct Frame {
    window: Window,
    has_left: Rc<Cell<bool>>,
    // `removeEventListener` would throw once the frame has gone to another origin.
    listening: AbortController,
    _listener: Closure<dyn Fn(PageTransitionEvent)>,
}

impl Frame {
    /// The frames that `tools` come from, other than this document's own.
    pub fn watch_all(tools: &[ToolInfo], departures: &Inbox) -> Vec<Self> {
        let here = web_sys::window();
        let mut frames: Vec<Self> = Vec::new();
        for window in tools.iter().filter_map(ToolInfo::window) {
            if Some(&window) != here.as_ref() && frames.iter().all(|frame| frame.window != window) {
                frames.extend(Self::watch(window, departures.clone()));
            }
        }
        frames
    }

    fn watch(window: Window, departures: Inbox) -> Option<Self> {
        let has_left = Rc::new(Cell::new(false));
        let flag = has_left.clone();
        let listener = Closure::<dyn Fn(_)>::new(move |event: PageTransitionEvent| {
            // A page in the back-forward cache comes back with its frames.
            if !event.persisted() {
                flag.set(true);
                departures.put(Ok(JsValue::UNDEFINED));
            }
        });
        let listening = AbortController::new().ok()?;
        let options = AddEventListenerOptions::new();
        options.set_signal(&listening.signal());
        let callback = listener.as_ref().unchecked_ref();
        let added =
            window.add_event_listener_with_callback_and_add_event_listener_options("pagehide", callback, &options);
        // It may have gone since the list was made.
        has_left.set(added.is_err() || window.closed() == Ok(true));
        Some(Self { window, has_left, listening, _listener: listener })
    }

    pub fn has_left_with(&self, tool: &ToolInfo) -> bool {
        self.has_left.get() && tool.window().as_ref() == Some(&self.window)
    }
}

impl Drop for Frame {
    fn drop(&mut self) {
        self.listening.abort();
    }
}
