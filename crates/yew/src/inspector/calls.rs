//! How calls look, in the log and under the form that made them.

use std::rc::Rc;

use js_sys::Date;
use yew::prelude::*;

use super::entry::Entry;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub entry: Rc<Entry>,
}

#[component]
pub(super) fn CallRow(Props { entry }: &Props) -> Html {
    let at = Date::new(&entry.started_at.into());
    let time = format!("{:02}:{:02}:{:02}", at.get_hours(), at.get_minutes(), at.get_seconds());
    let caller = if entry.own.is_some() { "you" } else { "an agent" };
    html! {
        <li>
            <details>
                <summary class="row">
                    <span class="heading">
                        <code>{ &entry.tool }</code>
                        <span class="gist">{ format!("{time}, by {caller}") }</span>
                    </span>
                    { outcome(entry) }
                </summary>
                <div class="body">
                    if let Some(input) = &entry.input {
                        <p class="caption">{ "Input" }</p>
                        { code(input) }
                    }
                    <p class="caption">{ "Result" }</p>
                    { result(entry) }
                </div>
            </details>
        </li>
    }
}

pub(super) fn outcome(entry: &Entry) -> Html {
    let (tone, label) = match entry.outcome() {
        Some(outcome) => (if outcome == "ok" { "good" } else { "bad" }, outcome),
        None if entry.is_running() => ("", "running"),
        None => ("", "called"),
    };
    html! {
        <span class="outcome">
            <span class={classes!("badge", tone)}>{ label }</span>
            if let Some(ending) = &entry.ending {
                <span class="duration">{ format!(" {} ms", ending.duration_ms.round() as u64) }</span>
            }
        </span>
    }
}

pub(super) fn result(entry: &Entry) -> Html {
    match &entry.ending {
        Some(ending) => html! {
            <>
                { code(&ending.text) }
                { warnings(ending.advice.as_slice()) }
                if let Some(cause) = &entry.cause {
                    <p class="caption">{ "Why it failed, which no agent is told" }</p>
                    <pre class="cause" tabindex="0">{ cause }</pre>
                }
            </>
        },
        None if entry.is_running() => html! {
            <p class="help">{ "Waiting for the tool. It may need you to answer it or submit its form." }</p>
        },
        None => html! {
            <p class="help">{ "Only the caller saw it." }</p>
        },
    }
}

/// It scrolls when it is long, which has to work by keyboard.
pub(super) fn code(text: &str) -> Html {
    html! { <pre tabindex="0">{ text }</pre> }
}

pub(super) fn warnings(advice: &[String]) -> Html {
    advice.iter().map(|line| html! { <p class="advice">{ line }</p> }).collect()
}
