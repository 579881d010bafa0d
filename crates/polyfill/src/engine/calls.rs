//! The caller's side of `executeTool`.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::table::{Table, next_id};
use webmcp_wasm_dom::{self as dom, js, later};

use super::runs::{self, Outcome};
use super::tools::abort_reason;
use super::{home, origins, require_permission, serialised};
use crate::fault::{Fault, type_error};
use crate::frames::{self, Peer};
use crate::sys::{self, Request};

enum Route {
    Here { run: u32 },
    Frame(Rc<Peer>),
}

struct Call {
    request: Request,
    route: Route,
}

thread_local!(static CALLS: RefCell<Table<Call>> = const { RefCell::new(Table::new()) });

pub fn execute(request: &Request) -> Result<(), JsValue> {
    let tool = request.tool();
    let definition = sys::definition_of(&tool);
    if definition.is_none() && !sys::is_foreign_tool(&tool) {
        return Err(type_error("executeTool needs a tool from getTools(), not a copy or a name"));
    }
    require_permission()?;
    let definition = definition.ok_or_else(|| Fault::InvalidState.error("Another document listed this tool"))?;
    let owner = definition.owner();
    let is_here = owner == home().owner;
    // Browsers disagree on whether a file's origin is opaque, and its own tools are harmless to it.
    if is_here
        && home().origin == origins::OPAQUE
        && js::field(&js::field(&dom::window(), "location"), "protocol") != "file:"
    {
        return Err(Fault::NotSupported.error("A tool of an opaque origin cannot be called"));
    }
    let input = serialised(request.input())?;
    let peer = if is_here {
        None
    } else {
        Some(frames::owning(&owner).ok_or_else(|| Fault::InvalidState.error("The tool's document is gone"))?)
    };
    let signal = request.signal();
    if signal.as_ref().is_some_and(|signal| signal.aborted()) {
        return Err(abort_reason(request));
    }

    let id = next_id();
    let route = match peer {
        Some(peer) => {
            peer.call(id, &definition, &input);
            Route::Frame(peer)
        }
        None => {
            let reply = Box::new(move |outcome| later(move || settle(id, outcome)));
            Route::Here { run: runs::start(definition.name(), definition.id(), input, None, reply) }
        }
    };
    CALLS.with_borrow_mut(|calls| calls.push(id, Call { request: request.clone(), route }));
    if let Some(signal) = signal {
        signal.set_onabort(Some(&js::callback(move |_| abort(id))));
    }
    Ok(())
}

fn take(id: u32) -> Option<Call> {
    let call = CALLS.with_borrow_mut(|calls| calls.remove(id))?;
    // The caller's signal may outlive many calls, and would keep each one's listener alive.
    if let Some(signal) = call.request.signal() {
        signal.set_onabort(None);
    }
    Some(call)
}

pub fn settle(id: u32, outcome: Outcome) {
    let Some(Call { request, .. }) = take(id) else { return };
    match outcome {
        Ok(text) => request.resolve(&text),
        Err(error) => request.reject(&error),
    }
}

fn abort(id: u32) {
    let Some(Call { request, route }) = take(id) else { return };
    request.reject(&abort_reason(&request));
    match route {
        Route::Here { run } => runs::cancel(run),
        Route::Frame(peer) => peer.cancel(id),
    }
}
