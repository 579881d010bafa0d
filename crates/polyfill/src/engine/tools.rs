//! Registering, unregistering and listing.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::Event;
use webmcp_wasm_dom::table::next_id;
use webmcp_wasm_dom::{Task, js, later};

use super::registry::{Entry, Registry};
use super::{discovery, home, origins, require_permission};
use crate::frames;
use crate::sys::{self, Definition, Request};

thread_local!(static TOOLS: RefCell<Registry> = const { RefCell::new(Registry(Vec::new())) });

pub fn owner(window: &JsValue, origin: &str) -> JsValue {
    js::record(&[("window", window), ("origin", &origin.into())])
}

/// This document's tools.
pub fn all() -> Vec<Rc<Entry>> {
    TOOLS.with_borrow(|tools| tools.0.clone())
}

fn named(name: &str) -> Option<Rc<Entry>> {
    TOOLS.with_borrow(|tools| tools.get(name))
}

/// The tool of that name, if it is still that registration.
pub fn registration(name: &JsValue, id: u32) -> Option<Rc<Entry>> {
    named(&name.as_string()?).filter(|entry| entry.definition.id() == id)
}

pub fn register(request: &Request) -> Result<(), JsValue> {
    let definition: &Definition = request.unchecked_ref();
    let name = definition.name_text().unwrap_or_default();
    require_permission()?;

    if let Some(holder) = named(&name) {
        // The holder may be gone without our having heard yet: its abort listeners run before ours.
        if holder.definition.is_form() {
            discovery::drop_removed_forms();
        } else if !request.queued()
            && holder.definition.unchecked_ref::<Request>().signal().is_some_and(|signal| signal.aborted())
        {
            abort(holder.definition.unchecked_ref());
        }
    }
    sys::admit(request, named(&name).is_some())?;
    let exposed_to = origins::of_request(request)?;

    let entry = Rc::new(Entry { name, definition: definition.clone(), exposed_to });
    let added = entry.clone();
    add(entry, next_id(), Box::new(move || added.definition.unchecked_ref::<Request>().resolve(&JsValue::UNDEFINED)));
    Ok(())
}

pub fn abort_reason(request: &Request) -> JsValue {
    request.signal().map(|signal| signal.reason()).unwrap_or_default()
}

/// Takes the request that registered the tool.
fn abort(request: &Request) {
    if withdraw(request.unchecked_ref()) {
        request.reject(&abort_reason(request));
    }
}

/// Takes a request that names a script tool, and that holds its registration if a signal ended it.
pub fn unregister(request: &Request) {
    if request.tool().is_object() {
        return abort(request.tool().unchecked_ref());
    }
    let name = request.unchecked_ref::<Definition>().name_text().unwrap_or_default();
    if let Some(entry) = named(&name).filter(|entry| !entry.definition.is_form()) {
        withdraw(&entry.definition);
    }
}

/// Lists a form's tool if its name is free, or as a new schema for the registration `previous`.
pub fn declare(definition: Definition, previous: Option<&Definition>) -> bool {
    let name = definition.name_text().unwrap_or_default();
    let id = previous.map_or_else(next_id, Definition::id);
    let accepted = sys::is_valid_name(&name) && named(&name).is_none_or(|holder| holder.definition.id() == id);
    if accepted {
        add(Rc::new(Entry { name, definition, exposed_to: Vec::new() }), id, Box::new(|| ()));
    }
    accepted
}

fn add(entry: Rc<Entry>, id: u32, announced: Task) {
    put(entry.clone(), id);
    frames::announce(&entry, true, announced);
}

/// Takes over a tool that the shell has admitted and announced.
pub fn adopt(definition: Definition) {
    let name = definition.name_text().unwrap_or_default();
    put(Rc::new(Entry { name, definition, exposed_to: Vec::new() }), next_id());
}

fn put(entry: Rc<Entry>, id: u32) {
    entry.definition.set_id(id);
    entry.definition.set_owner(&home().owner);
    TOOLS.with_borrow_mut(|tools| tools.put(entry));
}

/// Says whether the tool was registered.
pub fn withdraw(definition: &Definition) -> bool {
    let Some(entry) = registration(&definition.name(), definition.id()) else { return false };
    TOOLS.with_borrow_mut(|tools| tools.remove(&entry.name));
    frames::announce(&entry, false, Box::new(|| ()));
    true
}

pub fn fire_toolchange() {
    if let Ok(event) = Event::new("toolchange") {
        let _ = home().context.dispatch_event(&event);
    }
}

pub fn list(request: &Request) -> Result<(), JsValue> {
    require_permission()?;
    let from_origins = origins::of_request(request)?;
    discovery::refresh_forms();
    let mut entries = all();
    frames::merge_tools_into(&mut entries, &from_origins);
    let (request, listed) = (request.clone(), as_tools(&entries));
    later(move || request.resolve(&listed));
    Ok(())
}

pub fn as_tools(entries: &[Rc<Entry>]) -> Array {
    let listed = Array::new();
    for entry in entries {
        sys::push_tool(&listed, &entry.definition);
    }
    listed
}
