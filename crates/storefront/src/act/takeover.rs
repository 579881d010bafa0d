//! The event through which a page takes a call over.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::{CustomEvent, CustomEventInit, DomException};
use webmcp_wasm::Call;
use webmcp_wasm::values::object;
use webmcp_wasm_polyfill::page::{Node, js};

/// `None` if the page leaves the call to us. Otherwise its answer, which may be a promise or `undefined`.
pub fn offer(element: &Node, tool: &str, input: &JsValue, call: &Call) -> Option<JsValue> {
    let init = CustomEventInit::new();
    init.set_bubbles(true);
    init.set_cancelable(true);
    init.set_detail(&object(&[("tool", tool.into()), ("input", input.clone()), ("signal", call.signal().into())]));
    let event = CustomEvent::new_with_event_init_dict("webmcp-action", &init).ok()?;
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
    element.call("dispatchEvent", &event);
    answer.take().or(event.default_prevented().then_some(JsValue::UNDEFINED))
}
