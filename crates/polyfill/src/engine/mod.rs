//! The engine: this document's tools, and calls of them.

pub mod calls;
pub mod devtools;
pub mod discovery;
pub mod gate;
pub mod origins;
pub mod registry;
pub mod runs;
pub mod tools;

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use web_sys::EventTarget;
use webmcp_wasm_dom::{self as dom, js};

use crate::fault::Fault;
use crate::frames;
use crate::sys::{self, Host};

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

pub fn start(host: Host) {
    sys::define_tool_interface();
    let origin = sys::origin_of(&dom::window());
    let owner = tools::owner(&dom::window(), &origin);
    let _ = HOME.with(|home| home.set(Box::leak(Box::new(Home { context: host.context(), host, origin, owner }))));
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
