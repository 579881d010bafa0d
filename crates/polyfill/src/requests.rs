//! Takes the shell's requests, in order, once this document may use tools and knows its forms and frames.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::console;
use webmcp_wasm_dom::{js, later};

use crate::engine::Engine;
use crate::engine::registry::as_tools;
use crate::engine::runs::{Order, Outcome};
use crate::fault::{Fault, type_error};
use crate::frames::Frames;
use crate::sys::{self, Delivery, Execute, Feed, List, Look, Register, Request, Unregister};
use crate::{calls, devtools, mirror, origins};

/// Starts the engine, and returns the methods that `js/shell.js` calls.
pub fn start(host: JsValue) -> JsValue {
    let engine = Engine::new(host.unchecked_into());
    let (frames, host) = (Frames::new(engine), &engine.home.host);
    if let Some(complete_api) = host.lacks_forms() {
        frames.leave_to_host();
        mirror::start(frames, complete_api);
    } else if !sys::browser_forbids_tools() {
        host.kept().for_each(&mut |request, _| engine.tools.adopt(request.unchecked_into()));
        host.kept().clear();
    }

    let in_turn = |forms, handle| method(frames, forms, handle);
    let on_look = move |look: JsValue| {
        if let Err(error) = devtools::answer(frames, &look.unchecked_into::<Look>().event()) {
            console::error_1(&error);
        }
    };
    js::record(&[
        ("registerTool", &in_turn(Forms::UnlessParsing, |frames, it| register(frames, it.unchecked_ref()))),
        ("unregisterTool", &in_turn(Forms::Watched, |frames, it| unregister(frames, it.unchecked_ref()))),
        ("getTools", &in_turn(Forms::Current, |frames, it| list(frames, it.unchecked_ref()))),
        ("executeTool", &in_turn(Forms::Watched, |frames, it| execute(frames, it.unchecked_ref()))),
        ("mirror", &in_turn(Forms::Watched, |frames, it| feed(frames, it.unchecked_ref()))),
        ("wake", &in_turn(Forms::Watched, |_, _| Ok(()))),
        ("message", &js::callback(move |it| frames.receive(it.unchecked_into::<Delivery>().event()))),
        ("devtoolstooldiscovery", &js::callback(on_look)),
    ])
}

/// What a request needs of the page's forms before it is handled.
#[derive(Clone, Copy)]
enum Forms {
    Watched,
    /// A script that the parser ran comes before the forms that it had not reached.
    UnlessParsing,
    /// Also those that were added in this task.
    Current,
}

fn method(
    frames: &'static Frames,
    forms: Forms,
    handle: fn(&'static Frames, &Request) -> Result<(), JsValue>,
) -> Function {
    let discovery = frames.engine.discovery;
    js::callback(move |request| {
        let request: Request = request.unchecked_into();
        frames.join();
        if !frames.joined().is_open() || !discovery.forms_known.is_open() {
            request.set_queued(true);
        }
        frames.joined().then(Box::new(move || {
            match forms {
                _ if !frames.is_allowed() => {}
                Forms::Current => discovery.catch_up(),
                _ if discovery.has_started() => {}
                Forms::UnlessParsing if request.unchecked_ref::<Register>().parsing() => later(|| discovery.start()),
                _ => discovery.start(),
            }
            discovery.forms_known.then(Box::new(move || {
                if let Err(error) = handle(frames, &request) {
                    request.reject(&error);
                }
            }));
        }));
    })
}

fn register(frames: &'static Frames, request: &Register) -> Result<(), JsValue> {
    frames.require_permission()?;
    frames.engine.register(request)
}

fn unregister(frames: &'static Frames, request: &Unregister) -> Result<(), JsValue> {
    frames.engine.tools.unregister(&request.name(), request.registration().as_ref());
    Ok(())
}

fn list(frames: &'static Frames, request: &List) -> Result<(), JsValue> {
    frames.require_permission()?;
    let from_origins = origins::of_urls(request.wanted_origins())?;
    frames.engine.discovery.refresh_forms();
    let mut entries = frames.engine.tools.all();
    frames.peers.merge_tools_into(&mut entries, &from_origins);
    let (request, listed) = (Request::clone(request), as_tools(&entries));
    later(move || request.resolve(&listed));
    Ok(())
}

fn execute(frames: &'static Frames, request: &Execute) -> Result<(), JsValue> {
    let tool = request.tool();
    let listed = sys::registration_of(&tool);
    if listed.is_none() && !sys::is_foreign_tool(&tool) {
        return Err(type_error("executeTool needs a tool from getTools(), not a copy or a name"));
    }
    frames.require_permission()?;
    let listed = listed.ok_or_else(|| Fault::InvalidState.error("Another document listed this tool"))?;
    let order = Order { name: listed.name(), id: listed.id(), input: request.input() };
    let caller = Request::clone(request);
    let reply = move |outcome: Outcome| match outcome {
        Ok(text) => caller.resolve(&text),
        Err(error) => caller.reject(&error),
    };
    calls::start(frames, &listed.owner(), order, request.signal(), Box::new(reply))
}

fn feed(frames: &'static Frames, request: &Feed) -> Result<(), JsValue> {
    mirror::start(frames, request.host());
    Ok(())
}
