//! The call log. Records travel as events on a target that the document holds, so a subscriber
//! hears every wasm instance on the page. With no subscriber there is no target, and no record.

use gloo_events::EventListener;
use js_sys::{Date, JSON};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CustomEvent, CustomEventInit, EventTarget};
use webmcp_wasm_dom::js::record;
use webmcp_wasm_dom::{IN_BROWSER, PageWide, now};

use crate::browser::sys::{self, LoggedCall};
use crate::subscription::Subscription;

const EVENT: &str = "call";

thread_local! {
    /// Without payloads, and with them.
    static CHANNELS: [PageWide; 2] = [PageWide::new("webmcp.calls"), PageWide::new("webmcp.calls.payloads")];
}

/// One finished call of a tool that was made with this SDK, in any language.
///
/// ```
/// let _log = webmcp_wasm::on_call(|call: webmcp_wasm::CallRecord| {
///     println!("{} took {} ms: {}", call.tool, call.duration_ms, call.outcome);
/// });
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CallRecord {
    /// The tool's name.
    pub tool: String,
    /// When the call arrived, in milliseconds since 1970.
    pub started_at: f64,
    /// How long it took, the person's thinking included.
    pub duration_ms: f64,
    /// `ok`, or the error's [code](crate::ToolError::code).
    pub outcome: String,
    /// The input as JSON text, for [`on_call_with_payloads`] only.
    pub input: Option<String>,
    /// The result or error result as JSON text, for [`on_call_with_payloads`] only.
    pub result: Option<String>,
}

/// Calls `listener` after each call on this page. Inputs and results, which may be personal, are
/// left out.
pub fn on_call(listener: impl FnMut(CallRecord) + 'static) -> Subscription {
    subscribe(false, Box::new(listener))
}

/// As [`on_call`], with each call's input and result.
pub fn on_call_with_payloads(listener: impl FnMut(CallRecord) + 'static) -> Subscription {
    subscribe(true, Box::new(listener))
}

fn subscribe(has_payloads: bool, mut listener: Box<dyn FnMut(CallRecord)>) -> Subscription {
    if !IN_BROWSER {
        return Subscription::keeping(());
    }
    let target = target(has_payloads).or_else(|| {
        let target = EventTarget::new().ok()?;
        CHANNELS.with(|channels| channels[usize::from(has_payloads)].set(&target));
        Some(target)
    });
    Subscription::keeping(target.map(|target| {
        EventListener::new(&target, EVENT, move |event| {
            let call: LoggedCall = event.unchecked_ref::<CustomEvent>().detail().unchecked_into();
            listener(CallRecord {
                tool: call.tool(),
                started_at: call.started_at(),
                duration_ms: call.duration(),
                outcome: call.outcome(),
                input: call.input(),
                result: call.result(),
            });
        })
    }))
}

fn target(has_payloads: bool) -> Option<EventTarget> {
    sys::object(CHANNELS.with(|channels| channels[usize::from(has_payloads)].get()))
}

/// The record of a call that is under way. Payloads stay in JavaScript.
pub(crate) struct Entry {
    started_at: f64,
    start: f64,
    /// As it arrived, since a tool may change its input.
    input: Option<JsValue>,
}

impl Entry {
    pub fn begin(input: &JsValue) -> Self {
        Self { started_at: Date::now(), start: now(), input: target(true).map(|_| json_text(input)) }
    }

    pub fn publish(&self, tool: &str, outcome: &str, result: &JsValue) {
        let mut duration = None;
        for has_payloads in [false, true] {
            let Some(target) = target(has_payloads) else {
                continue;
            };
            let input = self.input.as_ref().filter(|_| has_payloads);
            let init = CustomEventInit::new();
            init.set_detail(&record(&[
                ("tool", &tool.into()),
                ("startedAt", &self.started_at.into()),
                ("duration", duration.get_or_insert_with(|| JsValue::from(now() - self.start))),
                ("outcome", &outcome.into()),
                ("input", input.unwrap_or(&JsValue::UNDEFINED)),
                ("result", &input.map(|_| json_text(result)).unwrap_or_default()),
            ]));
            if let Ok(event) = CustomEvent::new_with_event_init_dict(EVENT, &init) {
                // The browser reports a listener that throws, and carries on.
                let _ = target.dispatch_event(&event);
            }
        }
    }
}

fn json_text(value: &JsValue) -> JsValue {
    JSON::stringify(value).map(JsValue::from).unwrap_or_default()
}
