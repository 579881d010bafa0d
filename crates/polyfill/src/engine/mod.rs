//! The engine: takes the shell's requests, in order, once this document may use tools and knows its forms and frames.

pub mod calls;
mod devtools;
pub mod discovery;
pub mod gate;
pub mod origins;
pub mod registry;
pub mod runs;
pub mod tools;

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use crate::fault::Fault;
use crate::frames;
use crate::page::{self, js};
use crate::sys::{self, Host, Request};

/// As the constants in `js/shell.js`.
#[derive(Clone, Copy, PartialEq)]
enum Op {
    Register,
    Unregister,
    List,
    Execute,
    Event,
    Wake,
    Abort,
}

/// This document.
pub struct Home {
    pub host: Host,
    context: EventTarget,
    pub origin: String,
    /// The `owner` of this document's definitions.
    owner: JsValue,
}

thread_local!(static HOME: OnceCell<&'static Home> = const { OnceCell::new() });

pub fn home() -> &'static Home {
    HOME.with(|home| *home.get().unwrap_throw())
}

/// Starts the engine, and returns the function that takes requests.
pub fn start(host: JsValue) -> JsValue {
    sys::complete_tool_interface(&js::field(&host, "Tool"));
    let origin = sys::origin_of(&page::window());
    let owner = tools::owner(&page::window(), &origin);
    let host: Host = host.unchecked_into();
    let _ = HOME.with(|home| home.set(Box::leak(Box::new(Home { context: host.context(), host, origin, owner }))));
    js::callback(|request| receive(request.unchecked_into())).into()
}

fn receive(request: Request) {
    let op =
        [Op::Register, Op::Unregister, Op::List, Op::Execute, Op::Event, Op::Wake, Op::Abort][request.op() as usize];
    if op == Op::Event {
        let event = js::field(&request, "event");
        return if js::field(&event, "type") == "message" {
            frames::receive(event.unchecked_into())
        } else {
            devtools::answer(&event)
        };
    }
    frames::join();
    if !frames::JOINED.is_open() || !discovery::FORMS_KNOWN.is_open() {
        request.set_queued(true);
    }
    frames::JOINED.then(Box::new(move || {
        if frames::is_allowed() {
            match op {
                Op::List => discovery::catch_up(),
                _ if discovery::has_started() => {}
                // A script that the parser ran comes before the forms that it had not reached.
                Op::Register if request.parsing() => page::later(discovery::start),
                _ => discovery::start(),
            }
        }
        discovery::FORMS_KNOWN.then(Box::new(move || {
            if let Err(error) = handle(op, &request) {
                request.reject(&error);
            }
        }));
    }));
}

fn handle(op: Op, request: &Request) -> Result<(), JsValue> {
    match op {
        Op::Register => tools::register(request)?,
        Op::Unregister => tools::unregister(request),
        Op::Abort => tools::abort(request.tool().unchecked_ref()),
        Op::List => tools::list(request)?,
        Op::Execute => calls::execute(request)?,
        Op::Event | Op::Wake => {}
    }
    Ok(())
}

fn require_permission() -> Result<(), JsValue> {
    if frames::is_allowed() {
        return Ok(());
    }
    Err(Fault::NotAllowed.error(
        "This document has no \"tools\" permission. A cross-origin frame needs allow=\"tools\", and this script in the pages above it",
    ))
}

/// Takes what `toJson` in `js/idl.js` gave, and rethrows what it caught.
fn serialised(json: JsValue) -> Result<JsValue, JsValue> {
    if json.is_object() { Err(js::field(&json, "error")) } else { Ok(json) }
}
