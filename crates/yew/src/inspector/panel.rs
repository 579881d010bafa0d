//! The inspector's frame: the button that opens it, its heading and its two views.

use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use webmcp_wasm::ToolInfo;
use yew::prelude::*;

use super::api::{self, Api};
use super::calls::CallRow;
use super::card::ToolCard;
use super::focus;
use super::form::Memory;
use super::log::{Log, News};
use super::sys::ToolEvent;
use super::unlisted::UnlistedForms;
use super::watch::Watch;
use crate::use_tools;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Tools,
    Calls,
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub inline: bool,
    pub is_open: bool,
    /// The focus moves only once the person has opened or closed it.
    pub was_toggled: bool,
    pub set_open: Callback<bool>,
}

#[component]
pub(super) fn Panel(props: &Props) -> Html {
    let Props { inline, is_open, was_toggled, ref set_open } = *props;
    let api = use_state_eq(|| None);
    let detected = api.setter();
    use_effect_with((), move |()| {
        // Listening installs the polyfill, which this effect and the log's look at.
        drop(webmcp_wasm::changes());
        detected.set(Some(Api::detect()));
    });
    let tools = use_tools();
    let log = use_log(&tools);
    let view = use_state_eq(|| View::Tools);
    let memory = use_state(Memory::default);

    let (launcher, panel) = (use_node_ref(), use_node_ref());
    let target = was_toggled.then_some(if is_open { &panel } else { &launcher });
    use_effect_with(target.cloned(), |target| target.iter().for_each(focus));
    let close_on_escape = set_open.filter_reform(|event: KeyboardEvent| (event.key() == "Escape").then_some(false));
    let onkeydown = (!inline).then(|| Callback::from(move |event| _ = close_on_escape.emit(event)));

    let tab = |shows: View, label: &str, count: usize| {
        let setter = view.setter();
        html! {
            <button aria-pressed={(*view == shows).to_string()} onclick={move |_| setter.set(shows)}>
                { label }{ " " }<span class="count">{ count }</span>
            </button>
        }
    };
    let clear = log.dispatcher();

    html! {
        <aside aria-label="WebMCP inspector" class={if inline { "inline" } else { "floating" }}>
            <button class="launcher" ref={launcher} hidden={is_open} onclick={set_open.reform(|_| true)}>
                { "Agent tools " }<span class="count">{ tools.len() }</span>
            </button>
            <div class="panel" ref={panel} hidden={!is_open} tabindex="-1" {onkeydown}>
                <div class="top">
                    <h2>{ "WebMCP inspector" }</h2>
                    if let Some(api) = *api { <span class="api">{ api.label() }</span> }
                    if !inline {
                        <button class="close" aria-label="Close the inspector" onclick={set_open.reform(|_| false)} />
                    }
                    <p>{ api.map(Api::meaning) }</p>
                </div>
                <div class="tabs">
                    { tab(View::Tools, "Tools", tools.len()) }
                    { tab(View::Calls, "Calls", log.entries.len()) }
                    if *view == View::Calls {
                        <button class="link" onclick={move |_| clear.dispatch(News::Cleared)}>{ "Clear" }</button>
                    }
                </div>
                // A closed inspector that was never opened costs the page no list.
                if is_open || was_toggled {
                    <div class="view tools" hidden={*view != View::Tools}>
                        if is_open { <UnlistedForms tools={tools.clone()} /> }
                        <ContextProvider<Memory> context={(*memory).clone()}>
                            { tool_list(&tools, &log) }
                        </ContextProvider<Memory>>
                    </div>
                }
                if is_open && *view == View::Calls {
                    <div class="view calls">{ call_list(&log) }</div>
                }
            </div>
        </aside>
    }
}

#[hook]
fn use_log(tools: &Rc<[ToolInfo]>) -> UseReducerHandle<Log> {
    let log = use_reducer(Log::default);
    let dispatcher = log.dispatcher();
    let news = Callback::from(move |news| dispatcher.dispatch(news));
    let (for_records, for_events) = (news.clone(), news.clone());
    use_effect_with((), move |()| {
        let records = webmcp_wasm::on_call_with_payloads(move |record| for_records.emit(News::Recorded(record)));
        let events = api::context().and_then(|context| {
            Some(EventListener::new(context.dyn_ref()?, "toolactivated", move |event| {
                for_events.emit(News::Activated(event.unchecked_ref::<ToolEvent>().tool_name().unwrap_or_default()));
            }))
        });
        move || drop((records, events))
    });
    use_effect_with(tools.clone(), move |tools| {
        let watches = Watch::all(tools, &news);
        move || drop(watches)
    });
    log
}

fn tool_list(tools: &[ToolInfo], log: &UseReducerHandle<Log>) -> Html {
    if tools.is_empty() {
        return html! { <p class="empty">{ "This page offers no tools." }</p> };
    }
    // The list is sorted, so tools that share a name, from different frames, are neighbours.
    let namesakes = tools.chunk_by(|one, next| one.name == next.name);
    let cards = namesakes.flat_map(|group| group.iter().enumerate()).map(|(index, tool)| {
        let id = AttrValue::from(format!("{index}:{}:", tool.name));
        html! {
            <ToolCard key={id.as_str()} id={&id} tool={tool.clone()} last_call={log.latest_from(&id, tool)}
                log={log.dispatcher()} starts_open={tools.len() == 1} />
        }
    });
    html! { <ul>{ for cards }</ul> }
}

fn call_list(log: &Log) -> Html {
    if log.entries.is_empty() {
        return html! { <p class="empty">{ "No calls yet. Yours and any agent's will show here." }</p> };
    }
    let rows = log.entries.iter().rev().map(|entry| html! { <CallRow key={entry.number} entry={entry.clone()} /> });
    html! { <ul>{ for rows }</ul> }
}
