//! The event through which a page takes a call over.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::DomException;
use webmcp_wasm_dom::{Node, js};

use crate::browser::{Reach, custom_event};
use crate::caller::Caller;
use crate::sys;

/// `None` if the page leaves the call to us. Otherwise its answer, which may be a promise or `undefined`.
pub fn offer(element: &Node, tool: &str, input: &JsValue, caller: &Caller) -> Option<JsValue> {
    let detail = js::record(&[("tool", &tool.into()), ("input", input), ("signal", &caller.signal())]);
    let event = custom_event("webmcp-action", Reach::Cancelable, &detail);
    let answer = Rc::new(RefCell::new(None));
    let slot = Rc::downgrade(&answer);
    let respond_with = Closure::<dyn Fn(JsValue) -> Result<(), JsValue>>::new(move |value| {
        let Some(slot) = slot.upgrade().filter(|slot| slot.borrow().is_none()) else {
            let message = "respondWith can be called once, while the event is being dispatched";
            return Err(DomException::new_with_message_and_name(message, "InvalidStateError")?.into());
        };
        slot.replace(Some(value));
        Ok(())
    });
    js::set_field(&event, "respondWith", &respond_with.into_js_value());
    sys::dispatch(element, &event);
    answer.take().or(event.default_prevented().then_some(JsValue::UNDEFINED))
}
