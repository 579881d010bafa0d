//! The caller's side of `executeTool`.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm_dom::{js, later};

use crate::engine::runs::{Order, Outcome, Reply};
use crate::fault::Fault;
use crate::frames::Frames;
use crate::origins;
use crate::sys::{Owner, Unserialisable};

struct Pending {
    reply: Reply,
    signal: Option<AbortSignal>,
}

impl Pending {
    fn settle(self, outcome: Outcome) {
        // The caller's signal may outlive many calls, and would keep each one's listener alive.
        if let Some(signal) = self.signal {
            signal.set_onabort(None);
        }
        (self.reply)(outcome);
    }
}

/// Calls a tool of `owner`. It takes the handler of `signal` over. On an error, `reply` is not used.
pub fn start(
    frames: &'static Frames,
    owner: &Owner,
    order: Order,
    signal: Option<AbortSignal>,
    reply: Reply,
) -> Result<(), JsValue> {
    let (home, runs) = (frames.engine.home, frames.engine.runs);
    let is_here = *owner == home.owner;
    // Browsers disagree on whether a file's origin is opaque, and its own tools are harmless to it.
    if is_here && home.origin == origins::OPAQUE && home.window.location().protocol()? != "file:" {
        return Err(Fault::NotSupported.error("A tool of an opaque origin cannot be called"));
    }
    if order.input.is_object() {
        return Err(order.input.unchecked_ref::<Unserialisable>().error());
    }
    let gone = || Fault::InvalidState.error("The tool's document is gone");
    let peer = if is_here { None } else { Some(frames.peers.owning(owner).ok_or_else(gone)?) };
    if let Some(signal) = signal.as_ref().filter(|signal| signal.aborted()) {
        return Err(signal.reason());
    }

    // The outcome or the signal takes it, whichever comes first.
    let pending = Rc::new(Cell::new(Some(Pending { reply, signal: signal.clone() })));
    let unless_aborted = pending.clone();
    let settle = move |outcome| {
        if let Some(call) = unless_aborted.take() {
            call.settle(outcome);
        }
    };
    let id = match &peer {
        Some(peer) => frames.peers.call(peer, &order, Box::new(settle)),
        None => runs.start(order, None, Box::new(|outcome| later(move || settle(outcome)))),
    };
    if let Some(signal) = signal {
        signal.set_onabort(Some(&js::callback(move |_| {
            let Some(call) = pending.take() else { return };
            let reason = call.signal.as_ref().map(AbortSignal::reason).unwrap_or_default();
            call.settle(Err(reason));
            match &peer {
                Some(peer) => peer.cancel(id),
                None => runs.cancel(id),
            }
        })));
    }
    Ok(())
}
