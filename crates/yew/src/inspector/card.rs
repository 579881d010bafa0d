//! One tool: a row that opens to its definition, its form and its last result.

use std::rc::Rc;

use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use webmcp_wasm::{Annotations, ToolInfo};
use yew::prelude::*;

use super::entry::Entry;
use super::form::InputForm;
use super::log::{self, Log};
use super::{advice, calls, json};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub id: AttrValue,
    pub tool: ToolInfo,
    pub last_call: Option<Rc<Entry>>,
    pub log: UseReducerDispatcher<Log>,
    pub starts_open: bool,
}

#[component]
pub(super) fn ToolCard(props: &Props) -> Html {
    let tool = &props.tool;
    let advice = use_memo(tool.clone(), advice::on_tool);
    // `None` until it is first opened. After that the body stays, with what was typed in it.
    let is_open = use_state(|| props.starts_open.then_some(true));
    let is_shown = *is_open == Some(true);
    let setter = is_open.setter();
    // A run that never left the form has no result, and the last one's must not pass for it.
    let was_sent = use_state_eq(|| true);

    html! {
        <li data-tool={tool.name.clone()}>
            <h3>
                <button class="row" aria-expanded={is_shown.to_string()} onclick={move |_| setter.set(Some(!is_shown))}>
                    <span class="heading">
                        <code>{ &tool.name }</code>
                        <span class="gist" aria-hidden="true">{ &tool.description }</span>
                    </span>
                    <span class="badges">
                        { hints(tool.annotations) }
                        if !advice.is_empty() { <span class="badge warn">{ "too long" }</span> }
                    </span>
                </button>
            </h3>
            if is_open.is_some() {
                <div class="body" hidden={!is_shown}>
                    if !tool.title.is_empty() { <p class="caption">{ &tool.title }</p> }
                    <p class="description">{ &tool.description }</p>
                    { calls::warnings(&advice) }
                    { form(props, was_sent.setter()) }
                    <Answer call={props.last_call.clone().filter(|_| *was_sent)} />
                    { schema("Input schema", tool.input_schema.as_deref()) }
                    { schema("Output schema", tool.output_schema.as_deref()) }
                </div>
            }
        </li>
    }
}

fn hints(hints: Annotations) -> Html {
    let all = [
        (hints.read_only, "read-only", "good", "readOnlyHint: it changes nothing"),
        (hints.consequential, "consequential", "accent", "consequentialHint: it needs the person's yes"),
        (hints.untrusted_content, "untrusted content", "", "untrustedContentHint: others wrote some of its result"),
        (hints.debugging, "debugging", "", "debugging: it is meant for developers"),
    ];
    html! {
        for (_, label, tone, title) in all.into_iter().filter(|hint| hint.0) {
            <span class={classes!("badge", tone)} {title}>{ label }</span>
        }
    }
}

fn form(Props { id, tool, last_call, log, .. }: &Props, was_sent: UseStateSetter<bool>) -> Html {
    let running = last_call.as_ref().filter(|call| call.is_running()).and_then(|call| call.own.clone());
    let is_running = running.is_some();
    let on_cancel = move |()| running.iter().for_each(|call| call.abort.abort());
    let on_run = {
        let (tool, id, log) = (tool.clone(), id.clone(), log.clone());
        move |input: Option<String>| {
            was_sent.set(input.is_some());
            if let Some(input) = input {
                log::run(tool.clone(), input, id.clone(), log.clone());
            }
        }
    };
    html! { <InputForm {id} schema={tool.input_schema.clone()} {is_running} {on_run} {on_cancel} /> }
}

fn schema(label: &str, schema: Option<&str>) -> Option<Html> {
    let code = calls::code(&json::for_reading(schema?));
    Some(html! { <details class="schema"><summary>{ label }</summary>{ code }</details> })
}

#[derive(PartialEq, Properties)]
struct AnswerProps {
    call: Option<Rc<Entry>>,
}

#[component]
fn Answer(AnswerProps { call }: &AnswerProps) -> Html {
    let node = use_node_ref();
    let finished = call.as_ref().filter(|call| !call.is_running()).map(|call| call.number);
    let finished_at_first = *use_state(|| finished);
    use_effect_with((finished, node.clone()), move |(finished, node)| {
        if let Some(node) = node.cast::<Element>().filter(|_| finished.is_some() && *finished != finished_at_first) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            node.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    html! {
        <div class="answer" ref={node}>
            <p class="caption" role="status">
                if let Some(call) = call { { "Result " }{ calls::outcome(call) } }
            </p>
            { call.as_deref().map(calls::result) }
        </div>
    }
}
