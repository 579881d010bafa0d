//! The form that runs a tool.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::fields::{self, Choice, Draft, Field, Kind};
use super::sys::Control;
use super::{focus, json};

/// A click on "Run" this soon after the last is the second half of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    /// Starts each of the form's element ids.
    pub id: AttrValue,
    pub schema: Option<AttrValue>,
    pub is_running: bool,
    /// Takes the input as JSON text, or `None` if it could not be read.
    pub on_run: Callback<Option<String>>,
    pub on_cancel: Callback<()>,
}

/// What was typed in each form, kept for when its tool leaves the list and comes back.
#[derive(Clone, Default)]
pub(super) struct Memory(Rc<RefCell<BTreeMap<String, Typing>>>);

impl PartialEq for Memory {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Default)]
struct Typing {
    draft: Draft,
    /// The whole input, while it is edited as JSON.
    raw: Option<String>,
    problem: Option<String>,
    /// The form cannot hold `raw`, and the person has been told.
    is_stuck: bool,
}

enum Edit {
    Field(String, String),
    Raw(Option<String>),
    /// Back to the form with what the JSON says, or why not.
    Form(Result<Draft, String>),
    Problem(Option<String>),
}

impl Reducible for Typing {
    type Action = Edit;

    fn reduce(self: Rc<Self>, edit: Edit) -> Rc<Self> {
        let mut typing = Self { problem: None, is_stuck: false, ..Rc::unwrap_or_clone(self) };
        match edit {
            Edit::Field(key, typed) => drop(typing.draft.insert(key, typed)),
            Edit::Raw(raw) => typing.raw = raw,
            Edit::Form(Ok(draft)) => (typing.draft, typing.raw) = (draft, None),
            Edit::Form(Err(problem)) => (typing.problem, typing.is_stuck) = (Some(problem), true),
            Edit::Problem(problem) => typing.problem = problem,
        }
        Rc::new(typing)
    }
}

#[component]
pub(super) fn InputForm(props: &Props) -> Html {
    let fields = use_memo(props.schema.clone(), |schema| fields::of_input(&json::schema(schema.as_deref())));
    let Memory(memory) = use_context().unwrap_or_default();
    let typing = use_reducer(|| memory.borrow().get(props.id.as_str()).cloned().unwrap_or_default());
    memory.borrow_mut().insert(props.id.to_string(), (*typing).clone());
    let run_button = use_node_ref();
    let raw = typing.raw.clone().or_else(|| fields.is_none().then(|| "{}".into()));

    let input = {
        let (fields, typing, raw) = (fields.clone(), typing.clone(), raw.clone());
        move || match &raw {
            Some(raw) => raw_input(raw),
            None => fields::input(fields.as_deref().unwrap_or_default(), &typing.draft),
        }
    };
    let onsubmit = {
        let (input, typing, on_run, is_running) =
            (input.clone(), typing.dispatcher(), props.on_run.clone(), props.is_running);
        move |event: SubmitEvent| {
            event.prevent_default();
            if !is_running {
                let input = input();
                on_run.emit(input.clone().ok());
                typing.dispatch(Edit::Problem(input.err()));
            }
        }
    };
    let was_just_run = use_state_eq(|| false);
    let click_run = {
        let was_just_run = was_just_run.clone();
        move |click: MouseEvent| match click.detail() {
            0 => {}
            1 if !*was_just_run => {
                was_just_run.set(true);
                let setter = was_just_run.setter();
                yew::platform::spawn_local(async move {
                    yew::platform::time::sleep(DOUBLE_CLICK).await;
                    setter.set(false);
                });
            }
            _ => click.prevent_default(),
        }
    };
    let switch = {
        let (typing, fields, is_raw) = (typing.dispatcher(), fields.clone(), raw.is_some());
        move |_| {
            typing.dispatch(match input() {
                input if is_raw => {
                    Edit::Form(input.and_then(|input| draft_of(fields.as_deref().unwrap_or_default(), &input)))
                }
                Ok(input) => Edit::Raw(Some(json::indented(&input))),
                Err(problem) => Edit::Problem(Some(problem)),
            });
        }
    };
    let cancel = {
        let run_button = run_button.clone();
        props.on_cancel.reform(move |_| focus(&run_button))
    };
    let dispatcher = typing.dispatcher();
    let edit = Callback::from(move |edit| dispatcher.dispatch(edit));

    html! {
        <form {onsubmit} novalidate=true>
            if let Some(raw) = &raw {
                <label class="field">
                    <span class="name">{ "Input as JSON" }</span>
                    <textarea rows="5" spellcheck="false" autocapitalize="off" value={raw.clone()}
                        oninput={edit.reform(|event: InputEvent| Edit::Raw(Some(value_of(&event))))} />
                </label>
            } else {
                { controls(fields.as_deref().unwrap_or_default(), &props.id, &typing.draft, &edit) }
            }
            if let Some(problem) = &typing.problem {
                <p class="problem" role="alert">{ problem }</p>
            }
            <div class="actions">
                <button class="run" ref={run_button} aria-disabled={(props.is_running || *was_just_run).to_string()} onclick={click_run}>{ "Run" }</button>
                if props.is_running {
                    <button type="button" onclick={cancel}>{ "Cancel" }</button>
                }
                if fields.is_some() {
                    <button type="button" class="link" onclick={switch}>
                        { if raw.is_some() { "Back to the form" } else { "Edit as JSON" } }
                    </button>
                }
            </div>
            if typing.is_stuck {
                <button type="button" class="link" onclick={edit.reform(|_| Edit::Raw(None))}>{ "Discard the JSON" }</button>
            }
        </form>
    }
}

fn raw_input(raw: &str) -> Result<String, String> {
    let value = json::parse(if raw.trim().is_empty() { "{}" } else { raw });
    let input = json::write(&value.map_err(|problem| format!("The input is not JSON: {problem}"))?);
    if input.starts_with('{') { Ok(input) } else { Err("The input must be a JSON object.".into()) }
}

fn draft_of(fields: &[Field], input: &str) -> Result<Draft, String> {
    fields::draft_of(fields, &json::parse(input)?)
        .map_err(|name| format!("The form cannot hold “{name}” as it is written here. Change it, or run it as JSON."))
}

fn value_of(event: &Event) -> String {
    event.target().map(|control| control.unchecked_ref::<Control>().value()).unwrap_or_default()
}

fn controls(fields: &[Field], id: &str, draft: &Draft, edit: &Callback<Edit>) -> Html {
    let numbered = fields.iter().enumerate();
    numbered.map(|(index, field)| control(field, format!("{id}-{index}").into(), draft, edit)).collect()
}

fn control(field: &Field, id: AttrValue, draft: &Draft, edit: &Callback<Edit>) -> Html {
    let (key, value) = (field.key.clone(), field.typed(draft).to_owned());
    let set = edit.reform(move |typed| Edit::Field(key.clone(), typed));
    let oninput = set.reform(|event: InputEvent| value_of(&event));
    let (summary_id, help_id) = (format!("{id}-summary"), format!("{id}-help"));
    let about = format!("{summary_id} {help_id}");
    let summary = html! {
        <span class="summary" id={summary_id}>
            if field.is_required { <b>{ "required " }</b> }
            { &field.summary }
        </span>
    };
    let help = html! { <p class="help" id={help_id}>{ &field.description }</p> };
    let group = |inner: Html| {
        html! {
            <fieldset aria-describedby={about.clone()}>
                <legend class="name">{ &field.name }</legend>
                { summary.clone() }{ help.clone() }{ inner }
            </fieldset>
        }
    };
    let control = match &field.kind {
        Kind::Group(fields) => return group(controls(fields, &id, draft, edit)),
        Kind::Several(choices) => return group(choices.iter().map(|it| checkbox(it, &value, &set)).collect()),
        Kind::One(choices) => html! {
            <select id={&id} aria-describedby={about} {oninput}>
                <option value="" selected={value.is_empty()}>{ "Leave out" }</option>
                for choice in choices {
                    <option value={choice.json.clone()} selected={choice.is_in(&value)}>{ &choice.label }</option>
                }
            </select>
        },
        Kind::Lines | Kind::Json { .. } => {
            let placeholder = if let Kind::Json { example } = field.kind { example } else { "" };
            html! {
                <textarea id={&id} aria-describedby={about} rows="2" spellcheck="false" autocapitalize="off"
                    {placeholder} {value} {oninput} />
            }
        }
        Kind::Text | Kind::Number | Kind::Date => html! {
            <input id={&id} aria-describedby={about} type={if field.kind == Kind::Date { "date" } else { "text" }}
                autocomplete="off" spellcheck="false" autocapitalize="off" {value} {oninput} />
        },
    };
    html! { <div class="field"><label class="name" for={id}>{ &field.name }</label>{ summary }{ control }{ help }</div> }
}

fn checkbox(choice: &Choice, ticked: &str, set: &Callback<String>) -> Html {
    let checked = choice.is_in(ticked);
    let others = ticked.lines().filter(|line| *line != choice.json);
    let toggled = others.chain((!checked).then_some(choice.json.as_str())).collect::<Vec<_>>().join("\n");
    html! {
        <label class="tick">
            <input type="checkbox" {checked} onchange={set.reform(move |_| toggled.clone())} />{ &choice.label }
        </label>
    }
}
