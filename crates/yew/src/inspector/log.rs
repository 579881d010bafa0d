//! The call log. One call can be heard of four times: the inspector made it, it was watched from the tool's side,
//! the browser fired `toolactivated`, and the SDK recorded it. They make one entry.

use std::rc::Rc;

use futures::future::abortable;
use js_sys::Date;
use webmcp_wasm::{CallRecord, ToolError, ToolInfo};
use yew::prelude::*;

use super::entry::{Ending, Entry, OwnCall, Run};
use super::json;

const MOST_ENTRIES: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Log {
    /// Oldest first.
    pub entries: Vec<Rc<Entry>>,
    count: usize,
}

pub(super) enum News {
    Started { tool: String, input: String, call: Rc<OwnCall> },
    Ended(Rc<OwnCall>, Ending),
    Began(Rc<Run>),
    Settled { run: Rc<Run>, ending: Ending, cause: Option<String> },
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
            News::Began(run) => log.begin(run),
            News::Settled { run, ending, cause } => {
                if let Some(index) = log.find(|entry| entry.run.as_ref().is_some_and(|its| Rc::ptr_eq(its, &run))) {
                    let entry = log.edit(index);
                    entry.cause = cause;
                    // The person's own call ends with what its caller got.
                    if entry.own.is_none() {
                        entry.ending.get_or_insert(ending);
                    }
                }
            }
            News::Activated(tool) => {
                let known = log.find(|entry| entry.tool == tool && !entry.was_activated);
                log.edit_or_add(known, &tool).was_activated = true;
            }
            News::Recorded(record) => log.record(&record),
            News::Cleared => log.entries.retain(|entry| entry.is_awaited()),
        }
        Rc::new(log)
    }
}

impl Log {
    fn begin(&mut self, run: Rc<Run>) {
        let is_open = |entry: &Entry| entry.tool == run.tool && entry.run.is_none() && entry.ending.is_none();
        let known = match run.input {
            Some(_) => self.find(|entry| is_open(entry) && entry.own.is_some() && entry.input == run.input),
            // A form answers only its newest call.
            None => {
                self.entries.iter().rposition(|entry| entry.tool == run.tool).filter(|at| is_open(&self.entries[*at]))
            }
        };
        let entry = self.edit_or_add(known, &run.tool);
        entry.input = entry.input.take().or_else(|| run.input.clone());
        // A frame's `toolactivated` does not come here.
        entry.was_activated |= run.is_in_frame;
        entry.run = Some(run);
    }

    fn record(&mut self, record: &CallRecord) {
        let input = record.input.as_deref().map(json::for_reading);
        let is_waiting = |entry: &Entry| entry.tool == record.tool && entry.awaits_record();
        let own = self.find(|entry| is_waiting(entry) && entry.own.is_some() && entry.input == input);
        let fits = |entry: &Entry| entry.input.is_none() || entry.input == input;
        let known = own.or_else(|| self.find(|entry| is_waiting(entry) && fits(entry)));
        let entry = self.edit_or_add(known, &record.tool);
        entry.was_recorded = true;
        if own.is_none() {
            let ending = Ending::of_result(record.result.as_deref().unwrap_or_default(), record.duration_ms);
            (entry.started_at, entry.input, entry.ending) = (record.started_at, input, Some(ending));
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
            && let Some(oldest) = self.find(|entry| !entry.is_awaited())
        {
            self.entries.remove(oldest);
        }
        self.count += 1;
        let entry = Entry { number: self.count, tool: tool.into(), started_at: Date::now(), ..Entry::default() };
        self.entries.push(Rc::new(entry));
        self.edit(self.entries.len() - 1)
    }

    pub fn latest_from(&self, card: &AttrValue, tool: &ToolInfo) -> Option<Rc<Entry>> {
        let window = tool.window();
        let is_its = |own: &OwnCall| own.card == *card && own.window == window;
        self.entries.iter().rfind(|entry| entry.own.as_deref().is_some_and(is_its)).cloned()
    }
}

/// The call belongs to no component, so it finishes even if its tool leaves the list.
pub(super) fn run(tool: ToolInfo, input: String, card: AttrValue, log: UseReducerDispatcher<Log>) {
    let (name, sent, started_at) = (tool.name.clone(), input.clone(), Date::now());
    let window = tool.window();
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
