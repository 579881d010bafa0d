//! Takes the shell's requests, in order, once this document may use tools and knows its forms and frames.

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{self as dom, js};

use crate::engine::{self, calls, devtools, discovery, tools};
use crate::sys::{self, Host, Request};
use crate::{frames, mirror};

/// As the constants in `js/shell.js`.
#[derive(Clone, Copy, PartialEq)]
enum Op {
    Register,
    Unregister,
    List,
    Execute,
    Event,
    Wake,
    Mirror,
}

/// Starts the engine, and returns the function that takes requests.
pub fn start(host: JsValue) -> JsValue {
    let host: Host = host.unchecked_into();
    engine::start(host.clone());
    if let Some(complete_api) = host.lacks_forms() {
        frames::leave_to_host();
        mirror::start(complete_api.into());
    } else if !sys::browser_forbids_tools() {
        host.kept().for_each(&mut |definition, _| tools::adopt(definition.unchecked_into()));
        host.kept().clear();
    }
    js::callback(|request| receive(request.unchecked_into())).into()
}

fn receive(request: Request) {
    let op =
        [Op::Register, Op::Unregister, Op::List, Op::Execute, Op::Event, Op::Wake, Op::Mirror][request.op() as usize];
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
                Op::Register if request.parsing() => dom::later(discovery::start),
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
        Op::List => tools::list(request)?,
        Op::Execute => calls::execute(request)?,
        Op::Mirror => mirror::start(request.host()),
        Op::Event | Op::Wake => {}
    }
    Ok(())
}
