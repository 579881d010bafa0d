//! One tool for all the elements that share a `data-mcp-tool` name.

use std::rc::Rc;

use js_sys::{Array, Function};
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js;

use super::context::{Answer, Tools};
use crate::act::annotation::Annotation;
use crate::act::request::{Outcome, Request};
use crate::act::schema;
use crate::act::values::{Values, record};
use crate::act::watch::Watch;
use crate::convert::to_js;
use crate::options::Action;
use crate::page::Page;
use crate::{turn, wait};

pub fn request(tool: &str, input: &JsValue) -> Result<Request, ToolError> {
    let page = Rc::new(Page::current());
    let elements = Annotation::all(&page, tool);
    Request::check(page, tool, &elements, input)
}

impl Tools {
    /// Gives `offer` the definitions that the page calls for, now and after each change that bears on them.
    pub(super) fn follow(self, offer: Function) -> JsValue {
        let Self { settings, state, .. } = self;
        let watch = Watch::start(move |watch| {
            let (page, definitions) = (Page::current(), Array::new());
            for action in &settings.actions {
                let elements = Annotation::all(&page, &action.name);
                elements.iter().for_each(|annotation| watch.closely(&annotation.element));
                if !elements.is_empty() {
                    definitions.push(&definition(action, &elements));
                }
            }
            offer.call1(&JsValue::UNDEFINED, &definitions).unwrap_throw();
        });
        drop(state.watch.replace(Some(watch.clone())));
        watch.refresh();
        JsValue::UNDEFINED
    }

    pub(super) async fn act(&self, tool: &str, input: &JsValue) -> Answer {
        let result = self.act_in_turn(tool, input).await;
        let watch = self.state.watch.borrow().clone();
        watch.inspect(|watch| watch.catch_up());
        result
    }

    async fn act_in_turn(&self, tool: &str, input: &JsValue) -> Answer {
        let check = async || request(tool, input).map(|request| (request.terms(), request.is_consequential, request));
        let (turn, request, is_approved) = self.caller.agree(check).await?;
        if let Some(answer) = request.offer(&self.caller) {
            drop(turn);
            let answer = wait::answer(answer).await.map_err(ToolError::from_js)?;
            return Ok(if answer.is_undefined() { report(HANDLED, &request.chosen, &Vec::new()) } else { answer });
        }
        let (outcome, settings) = request.perform(is_approved, &self.caller).await?;
        let status = match outcome {
            Outcome::Held(submission) => {
                submission.leave();
                SUBMITTED
            }
            Outcome::Escaped => {
                turn::expect_navigation();
                SUBMITTED
            }
            Outcome::Handled => HANDLED,
            Outcome::Pressed => PRESSED,
        };
        Ok(report(status, &request.chosen, &settings))
    }
}

/// A result's `status` and `note`.
type Status = [&'static str; 2];

const SUBMITTED: Status =
    ["submitted", "The form is being sent. Only the page that loads next shows whether the shop accepted it."];
const HANDLED: Status =
    ["handled", "The page's own script took over and gave no answer. Check the page before calling again."];
const PRESSED: Status =
    ["pressed", "The button was pressed; what followed is not known. Check the page before calling again."];

fn report([status, note]: Status, chosen: &Annotation, settings: &Values) -> JsValue {
    let fields = if settings.is_empty() { JsValue::UNDEFINED } else { record(settings) };
    js::record(&[
        ("status", &status.into()),
        ("chosen", &chosen.choice_to_js()),
        ("fields", &fields),
        ("note", &note.into()),
    ])
}

fn definition(action: &Action, elements: &[Annotation]) -> JsValue {
    let description = action.description.clone().or_else(|| elements.iter().find_map(|it| it.description.clone()));
    let is_consequential = action.consequential || elements.iter().any(|it| it.consequential);
    let annotations = js::record(&[
        ("consequentialHint", &is_consequential.into()),
        ("readOnlyHint", &(!is_consequential && elements.iter().all(|it| it.read_only)).into()),
        ("untrustedContentHint", &elements.iter().any(|it| it.untrusted_content).into()),
    ]);
    js::record(&[
        ("name", &action.name.as_str().into()),
        ("title", &to_js(&elements.iter().find_map(|it| it.title.as_ref()))),
        ("description", &description.unwrap_or_else(|| sentence(&action.name)).into()),
        ("inputSchema", &schema::of(elements)),
        ("annotations", &annotations),
    ])
}

/// `add_to_cart` reads "Add to cart, …".
fn sentence(name: &str) -> String {
    let mut words = name.replace(['_', '-', '.'], " ");
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words + ", with this page's own form or button."
}
