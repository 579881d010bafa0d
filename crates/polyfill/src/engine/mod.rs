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
}

/// This document.
pub struct Home {
    pub host: Host,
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
    let _ = HOME.with(|home| home.set(Box::leak(Box::new(Home { host: host.unchecked_into(), origin, owner }))));
    js::function(|request, queued| {
        receive(request.unchecked_into(), queued.is_truthy());
        JsValue::UNDEFINED
    })
    .into()
}

fn receive(request: Request, queued: bool) {
    let op = [Op::Register, Op::Unregister, Op::List, Op::Execute, Op::Event, Op::Wake][request.op() as usize];
    if op == Op::Event {
        let event = js::field(&request, "event");
        return if js::field(&event, "type") == "message" {
            frames::receive(event.unchecked_into())
        } else {
            devtools::answer(&event)
        };
    }
    frames::join();
    let queued = queued || !frames::JOINED.is_open() || !discovery::FORMS_KNOWN.is_open();
    frames::JOINED.then(Box::new(move || {
        if frames::is_allowed() {
            match op {
                // A script that the parser ran comes before the forms that it had not reached.
                Op::Register if request.parsing() => page::later(discovery::start),
                Op::List => discovery::catch_up(),
                _ => discovery::start(),
            }
        }
        discovery::FORMS_KNOWN.then(Box::new(move || {
            if let Err(error) = handle(op, &request, queued) {
                request.reject(&error);
            }
        }));
    }));
}

fn handle(op: Op, request: &Request, queued: bool) -> Result<(), JsValue> {
    match op {
        Op::Register => tools::register(request, queued),
        Op::List => tools::list(request),
        Op::Execute => calls::execute(request),
        Op::Unregister => {
            tools::unregister(request.tool().unchecked_ref());
            Ok(())
        }
        Op::Event | Op::Wake => Ok(()),
    }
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
