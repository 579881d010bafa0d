//! The call log. One call can be heard of three times: the inspector made it, the browser fired
//! `toolactivated`, and the SDK recorded it. They come in any order, and make one entry.

use std::rc::Rc;

use futures::future::{AbortHandle, abortable};
use gloo_events::EventListener;
use js_sys::Date;
use wasm_bindgen::{JsCast, JsValue};
use webmcp_wasm::{CallRecord, ToolError, ToolInfo};
use webmcp_wasm_dom::js::{field, text};
use yew::prelude::*;

use super::{advice, api, json};

const MOST_ENTRIES: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Log {
    /// Oldest first.
    pub entries: Vec<Rc<Entry>>,
    count: usize,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub number: usize,
    pub tool: String,
    pub started_at: f64,
    pub input: Option<String>,
    pub ending: Option<Ending>,
    /// Present if the inspector made the call.
    pub own: Option<Rc<OwnCall>>,
    was_activated: bool,
    was_recorded: bool,
}

pub(super) struct OwnCall {
    /// Which card it came from, as frames may each have a tool of one name.
    pub card: AttrValue,
    /// The tool's. A frame that takes another's place does not inherit its results.
    window: JsValue,
    pub abort: AbortHandle,
}

#[derive(Clone)]
pub(super) struct Ending {
    /// `ok`, or the error's code.
    pub outcome: String,
    pub text: String,
    pub advice: Option<String>,
    pub duration_ms: f64,
}

impl Ending {
    fn new(outcome: &str, text: &str, duration_ms: f64) -> Self {
        Self { outcome: outcome.into(), text: json::for_reading(text), advice: advice::on_result(text), duration_ms }
    }

    fn of_record(record: &CallRecord) -> Self {
        let result = record.result.as_deref().unwrap_or_default();
        let error = (record.outcome != "ok").then(|| json::parse(result).ok()).flatten();
        let message = error.and_then(|error| text(&field(&field(&error, "content"), "0"), "text"));
        Self::new(&record.outcome, message.as_deref().unwrap_or(result), record.duration_ms)
    }
}

/// Entries are replaced and never changed, so one is equal only to itself.
impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Entry {
    pub fn is_running(&self) -> bool {
        self.own.is_some() && self.ending.is_none()
    }

    /// The client calls every rejection `unavailable`, such as a form's refusal of its input. Only an SDK tool means it.
    pub fn outcome(&self) -> Option<&str> {
        let outcome = self.ending.as_ref()?.outcome.as_str();
        Some(if outcome == "unavailable" && !self.was_recorded { "rejected" } else { outcome })
    }

    /// The SDK records a cancelled call once the tool has stopped, which is after the caller left.
    fn awaits_record(&self) -> bool {
        !self.was_recorded && self.ending.as_ref().is_none_or(|ending| ending.outcome == "cancelled")
    }
}

pub(super) enum News {
    Started { tool: String, input: String, call: Rc<OwnCall> },
    Ended(Rc<OwnCall>, Ending),
    Activated(String),
    Recorded(CallRecord),
    Cleared,
}

impl Reducible for Log {
    type Action = News;

    fn reduce(self: Rc<Self>, news: News) -> Rc<Self> {
        let mut log = Rc::unwrap_or_clone(self);
        match news {
            News::Started { tool, input, call } => {
                let entry = log.add(&tool);
                (entry.input, entry.own) = (Some(json::for_reading(&input)), Some(call));
            }
            News::Ended(call, ending) => {
                let is_it = |entry: &Entry| entry.own.as_ref().is_some_and(|own| Rc::ptr_eq(own, &call));
                if let Some(index) = log.find(is_it) {
                    let entry = log.edit(index);
                    (entry.ending, entry.was_activated) = (Some(ending), true);
                }
            }
            News::Activated(tool) => {
                let known = log.find(|entry| entry.tool == tool && !entry.was_activated);
                log.edit_or_add(known, &tool).was_activated = true;
            }
            News::Recorded(record) => log.record(&record),
            News::Cleared => log.entries.retain(|entry| entry.is_running()),
        }
        Rc::new(log)
    }
}

impl Log {
    fn record(&mut self, record: &CallRecord) {
        let input = record.input.as_deref().map(json::for_reading);
        let is_waiting = |entry: &Entry| entry.tool == record.tool && entry.awaits_record();
        let own = self.find(|entry| is_waiting(entry) && entry.own.is_some() && entry.input == input);
        let known = own.or_else(|| self.find(|entry| is_waiting(entry) && entry.own.is_none()));
        let entry = self.edit_or_add(known, &record.tool);
        entry.was_recorded = true;
        if own.is_none() {
            (entry.started_at, entry.input, entry.ending) = (record.started_at, input, Some(Ending::of_record(record)));
        }
    }

    fn find(&self, is_wanted: impl Fn(&Entry) -> bool) -> Option<usize> {
        self.entries.iter().position(|entry| is_wanted(entry))
    }

    fn edit(&mut self, index: usize) -> &mut Entry {
        Rc::make_mut(&mut self.entries[index])
    }

    fn edit_or_add(&mut self, index: Option<usize>, tool: &str) -> &mut Entry {
        match index {
            Some(index) => self.edit(index),
            None => self.add(tool),
        }
    }

    fn add(&mut self, tool: &str) -> &mut Entry {
        if self.entries.len() >= MOST_ENTRIES
            && let Some(oldest) = self.find(|entry| !entry.is_running())
        {
            self.entries.remove(oldest);
        }
        self.count += 1;
        self.entries.push(Rc::new(Entry {
            number: self.count,
            tool: tool.into(),
            started_at: Date::now(),
            input: None,
            ending: None,
            own: None,
            was_activated: false,
            was_recorded: false,
        }));
        self.edit(self.entries.len() - 1)
    }

    pub fn latest_from(&self, card: &AttrValue, tool: &ToolInfo) -> Option<Rc<Entry>> {
        let window = field(tool.as_ref(), "window");
        let is_its = |own: &OwnCall| own.card == *card && own.window == window;
        self.entries.iter().rfind(|entry| entry.own.as_deref().is_some_and(is_its)).cloned()
    }
}

#[hook]
pub(super) fn use_log() -> UseReducerHandle<Log> {
    let log = use_reducer(Log::default);
    let (for_records, for_events) = (log.dispatcher(), log.dispatcher());
    use_effect_with((), move |()| {
        let records = webmcp_wasm::on_call_with_payloads(move |record| for_records.dispatch(News::Recorded(record)));
        let events = api::context().dyn_ref().map(|context| {
            EventListener::new(context, "toolactivated", move |event| {
                for_events.dispatch(News::Activated(text(event, "toolName").unwrap_or_default()));
            })
        });
        move || drop((records, events))
    });
    log
}

/// The call belongs to no component, so it finishes even if its tool leaves the list.
pub(super) fn run(tool: ToolInfo, input: String, card: AttrValue, log: UseReducerDispatcher<Log>) {
    let (name, sent, started_at) = (tool.name.clone(), input.clone(), Date::now());
    let window = field(tool.as_ref(), "window");
    let (result, abort) = abortable(async move { tool.call_json(&sent).await });
    let call = Rc::new(OwnCall { card, window, abort });
    log.dispatch(News::Started { tool: name, input, call: call.clone() });
    yew::platform::spawn_local(async move {
        let cancelled = |_| Err(ToolError::new("You cancelled the call.").with_code("cancelled"));
        let result = result.await.unwrap_or_else(cancelled);
        let (outcome, text) = match &result {
            Ok(text) => ("ok", text.as_str()),
            Err(error) => (error.code(), error.message()),
        };
        log.dispatch(News::Ended(call, Ending::new(outcome, text, Date::now() - started_at)));
    });
}
