//! The event through which a page takes a call over.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::{Node, js};

use crate::caller::Caller;
use crate::page::construct;

/// `None` if the page leaves the call to us. Otherwise its answer, which may be a promise or `undefined`.
pub fn offer(element: &Node, tool: &str, input: &JsValue, caller: &Caller) -> Option<JsValue> {
    let detail = js::record(&[("tool", &tool.into()), ("input", input), ("signal", &caller.signal())]);
    let init = js::record(&[("bubbles", &JsValue::TRUE), ("cancelable", &JsValue::TRUE), ("detail", &detail)]);
    let event = construct("CustomEvent", &[&"webmcp-action".into(), &init]).ok()?;
    let answer = Rc::new(RefCell::new(None));
    let slot = Rc::downgrade(&answer);
    let respond_with = Closure::<dyn Fn(JsValue) -> Result<(), JsValue>>::new(move |value| {
        let Some(slot) = slot.upgrade().filter(|slot| slot.borrow().is_none()) else {
            let message = "respondWith can be called once, while the event is being dispatched";
            return Err(construct("DOMException", &[&message.into(), &"InvalidStateError".into()])?.0);
        };
        slot.replace(Some(value));
        Ok(())
    });
    js::set_field(&event, "respondWith", &respond_with.into_js_value());
    element.call("dispatchEvent", &event);
    answer.take().or(event.is("defaultPrevented").then_some(JsValue::UNDEFINED))
}
