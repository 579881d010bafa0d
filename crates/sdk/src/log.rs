//! The call log. Records travel as events on a target that the document holds, so a subscriber
//! hears every wasm instance on the page. With no subscriber there is no target, and no record.

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CustomEvent, CustomEventInit, EventTarget};

use crate::browser::values::{get, object, text};
use crate::browser::{IN_BROWSER, page_wide, set_page_wide};

const PLAIN: &str = "webmcp.calls";
const WITH_PAYLOADS: &str = "webmcp.calls.payloads";
const EVENT: &str = "call";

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

/// Keeps a listener on the call log until it is dropped.
///
/// ```
/// let subscription: webmcp_wasm::Subscription = webmcp_wasm::on_call(|_| {});
/// drop(subscription);
/// ```
#[must_use = "dropping a Subscription ends it; keep it, or call `forget`"]
pub struct Subscription(Option<EventListener>);

impl Subscription {
    /// Keeps listening for the life of the page.
    ///
    /// ```
    /// webmcp_wasm::on_call(|_| {}).forget();
    /// ```
    pub fn forget(self) {
        if let Some(listener) = self.0 {
            listener.forget();
        }
    }
}

/// Calls `listener` after each call on this page. Inputs and results, which may be personal, are
/// left out.
///
/// ```
/// let _log = webmcp_wasm::on_call(|call| assert!(call.input.is_none()));
/// ```
pub fn on_call(listener: impl FnMut(CallRecord) + 'static) -> Subscription {
    subscribe(PLAIN, Box::new(listener))
}

/// As [`on_call`], with each call's input and result.
///
/// ```
/// let _log = webmcp_wasm::on_call_with_payloads(|call| println!("{:?}", call.input));
/// ```
pub fn on_call_with_payloads(listener: impl FnMut(CallRecord) + 'static) -> Subscription {
    subscribe(WITH_PAYLOADS, Box::new(listener))
}

fn subscribe(channel: &str, mut listener: Box<dyn FnMut(CallRecord)>) -> Subscription {
    if !IN_BROWSER {
        return Subscription(None);
    }
    let target = target(channel).or_else(|| {
        let target = EventTarget::new().ok()?;
        set_page_wide(channel, &target);
        Some(target)
    });
    Subscription(target.map(|target| {
        EventListener::new(&target, EVENT, move |event| {
            let record = get(event, "detail");
            let number = |name| get(&record, name).as_f64().unwrap_or_default();
            listener(CallRecord {
                tool: text(&record, "tool").unwrap_or_default(),
                started_at: number("startedAt"),
                duration_ms: number("duration"),
                outcome: text(&record, "outcome").unwrap_or_default(),
                input: text(&record, "input"),
                result: text(&record, "result"),
            });
        })
    }))
}

fn target(channel: &str) -> Option<EventTarget> {
    let target = page_wide(channel);
    target.is_object().then(|| target.unchecked_into())
}

pub(crate) fn wants_payloads() -> bool {
    target(WITH_PAYLOADS).is_some()
}

pub(crate) fn publish(record: &CallRecord) {
    for (channel, has_payloads) in [(PLAIN, false), (WITH_PAYLOADS, true)] {
        let Some(target) = target(channel) else {
            continue;
        };
        let payload = |text: &Option<String>| JsValue::from(text.as_deref().filter(|_| has_payloads));
        let init = CustomEventInit::new();
        init.set_detail(&object(&[
            ("tool", record.tool.as_str().into()),
            ("startedAt", record.started_at.into()),
            ("duration", record.duration_ms.into()),
            ("outcome", record.outcome.as_str().into()),
            ("input", payload(&record.input)),
            ("result", payload(&record.result)),
        ]));
        if let Ok(event) = CustomEvent::new_with_event_init_dict(EVENT, &init) {
            // The browser reports a listener that throws, and carries on.
            let _ = target.dispatch_event(&event);
        }
    }
}
