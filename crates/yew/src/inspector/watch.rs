//! Watches calls from the tool's side, where the input, the result and what was thrown can be seen.
//! The standard shows the first two only to the caller, and the last to nobody.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Date, Function, JSON, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event};
use webmcp_wasm::ToolInfo;
use webmcp_wasm_dom::Node;
use webmcp_wasm_dom::js::display;
use webmcp_wasm_dom::wait::{promise, resolve};
use yew::Callback;

use super::entry::{Ending, Run};
use super::json;
use super::log::News;
use super::sys::{self, AgentSubmitEvent, Page, Thrown};

/// Watches one document until it is dropped.
pub(super) struct Watch {
    page: Option<Page>,
    wrap: Closure<dyn Fn(Function, JsValue) -> JsValue>,
    _submissions: EventListener,
}

impl Watch {
    /// This document, and each frame that has one of `tools`.
    pub fn all(tools: &[ToolInfo], news: &Callback<News>) -> Vec<Self> {
        let mut documents = Vec::from_iter(sys::own_document());
        for document in tools.iter().filter_map(sys::document_of) {
            if !documents.contains(&document) {
                documents.push(document);
            }
        }
        let reporter = |index| Reporter { news: news.clone(), is_in_frame: index > 0 };
        documents.iter().enumerate().map(|(index, document)| Self::new(document, reporter(index))).collect()
    }

    fn new(document: &Document, reporter: Reporter) -> Self {
        let for_forms = reporter.clone();
        let wrap = Closure::new(move |execute, name| reporter.clone().wrap(execute, display(&name)));
        let page = sys::page_of(document).inspect(|page| page.set_watch(wrap.as_ref()));
        let options = EventListenerOptions::run_in_capture_phase();
        let on_submit = move |event: &Event| _ = for_forms.clone().follow_answer(event.unchecked_ref());
        Self { page, wrap, _submissions: EventListener::new_with_options(document, "submit", options, on_submit) }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(page) = self.page.as_ref().filter(|page| page.watch() == *self.wrap.as_ref()) {
            page.set_watch(&JsValue::UNDEFINED);
        }
    }
}

#[derive(Clone)]
struct Reporter {
    news: Callback<News>,
    is_in_frame: bool,
}

impl Reporter {
    /// The `execute` for one call.
    fn wrap(self, execute: Function, tool: String) -> JsValue {
        Closure::once_into_js(move |input: JsValue, options: JsValue| {
            let run = self.begin(tool, Some(json::for_reading(&json::write(&input))));
            let returned = execute.call2(&JsValue::UNDEFINED, &input, &options);
            promise(Box::pin(async move {
                let outcome = resolve(returned).await;
                self.end(run, &outcome);
                outcome
            }))
        })
    }

    fn follow_answer(self, event: &AgentSubmitEvent) -> Option<()> {
        let respond = event.respond_with().filter(|_| event.agent_invoked() == Some(true))?;
        let tool = Node(event.target()?.into()).attribute("toolname")?;
        let submission: JsValue = event.into();
        let respond_and_follow = Closure::<dyn Fn(JsValue) -> Result<JsValue, JsValue>>::new(move |answer| {
            // One promise for both, since a thenable may do its work anew for each `then`.
            let answer = JsValue::from(Promise::resolve(&answer));
            let returned = respond.call1(&submission, &answer)?;
            let (reporter, run) = (self.clone(), self.begin(tool.clone(), None));
            yew::platform::spawn_local(async move { reporter.end(run, &resolve(Ok(answer)).await) });
            Ok(returned)
        });
        event.set_respond_with(&respond_and_follow.into_js_value());
        Some(())
    }

    fn begin(&self, tool: String, input: Option<String>) -> Rc<Run> {
        let run = Rc::new(Run { tool, input, is_in_frame: self.is_in_frame, started_at: Date::now() });
        self.news.emit(News::Began(run.clone()));
        run
    }

    fn end(&self, run: Rc<Run>, outcome: &Result<JsValue, JsValue>) {
        let duration_ms = Date::now() - run.started_at;
        let result = outcome.as_ref().map_err(describe).and_then(|result| {
            JSON::stringify(result).map_err(|thrown| format!("Its result is not JSON. {}", display(&thrown)))
        });
        let ending = match &result {
            Ok(text) => Ending::of_result(text.as_string().as_deref().unwrap_or("null"), duration_ms),
            Err(_) => Ending::new("rejected", "The caller is told only that the tool failed.", duration_ms),
        };
        self.news.emit(News::Settled { run, ending, cause: result.err().map(|cause| json::for_reading(&cause)) });
    }
}

/// What was thrown, with the page's own frames of its stack.
fn describe(thrown: &JsValue) -> String {
    let summary = display(thrown);
    let Some(stack) = sys::read_as::<Thrown>(thrown).stack().ok().and_then(|stack| stack.as_string()) else {
        return if summary == "[object Object]" { json::write(thrown) } else { summary };
    };
    // Only Chromium's stack starts with the message.
    let frames = stack.strip_prefix(&summary).unwrap_or(&stack).lines();
    let is_the_pages =
        |frame: &&str| !frame.is_empty() && !frame.contains("/webmcp.") && !frame.contains("wasm-function");
    [summary.as_str()].into_iter().chain(frames.filter(is_the_pages)).collect::<Vec<_>>().join("\n")
}
