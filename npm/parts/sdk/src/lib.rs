//! The SDK for JavaScript. `npm/src/sdk-listing.ts` lists a tool, and comes here at its first call for the
//! pipeline that Rust tools run.

mod context;
mod owner;
mod redirect;
mod standard_schema;
mod sys;
mod tool;

use std::cell::Cell;
use std::rc::Rc;

use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm::{ToolError, ToolInfo};
use webmcp_wasm_dom::js;

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The tool's `execute`, until `withdrawn` aborts. Throws a `TypeError` if its schema cannot be enforced.
#[wasm_bindgen]
pub fn compile(definition: sys::Definition, withdrawn: &AbortSignal) -> Result<Function, JsValue> {
    tool::build(&definition).into_execute(withdrawn).map_err(|error| {
        if let Some(owner) = definition.owner() {
            owner::Reporter::new(owner).report(false, Some(ToolError::new(error.to_string()).with_code("unavailable")));
        }
        error.into()
    })
}

/// Gives `listener` the page's tools, now and at each change, until `stopped` aborts.
#[wasm_bindgen]
pub fn watch(listener: Function, stopped: &AbortSignal) {
    if stopped.aborted() {
        return;
    }
    let show = move |tools: Rc<[ToolInfo]>| js::run(&listener, &tools.iter().collect::<Array>());
    let subscription = Cell::new(Some(webmcp_wasm::on_tools(show)));
    webmcp_wasm_dom::listen(stopped, "abort", &js::callback(move |_| drop(subscription.take())));
}
