//! One call of an action.

use wasm_bindgen::JsValue;
use webmcp_wasm::values::{display, resolve};
use webmcp_wasm::{Call, Question, ToolError};
use webmcp_wasm_polyfill::forms::Form;
use webmcp_wasm_polyfill::page::{Node, js};

use super::annotation::Annotation;
use super::fields::{self, Fields, Values, entries, record, value_of};
use super::submit::{self, Outcome, cannot_act};
use super::target::{Target, caption};
use super::turn::Turn;
use super::{choice, leftovers, takeover};
use crate::page::Page;
use crate::{sys, wait};

/// How long a theme may keep its button disabled while it looks a variant up.
const PATIENCE_MS: f64 = 3000.0;

/// A call's input, checked against the page as it is now.
pub struct Request {
    page: Page,
    chosen: Annotation,
    target: Target,
    fields: Option<Fields>,
    /// What the input holds besides the choice: by control name if there is a form.
    values: Values,
    is_consequential: bool,
}

impl Request {
    pub fn check(tool: &str, input: &JsValue) -> Result<Self, ToolError> {
        let page = Page::current();
        let elements = Annotation::all(&page, tool);
        let (chosen, keys) = (choice::choose(&page, &elements, input)?.clone(), choice::keys(&elements));
        let mut values = entries(input);
        values.retain(|(name, _)| !keys.contains(&&**name));
        let target = Target::of(&page, &chosen);
        let fields = if let Target::Form { form, .. } = &target { Some(Fields::of(form, &chosen)) } else { None };
        if let Some(fields) = &fields {
            values = fields.translate(&values)?;
            drop(fields.plan(&values)?);
        }
        Ok(Self { is_consequential: elements.iter().any(|it| it.consequential), page, chosen, target, fields, values })
    }

    /// What the person is agreeing to, including what the form holds where the call says nothing.
    pub fn details(&self) -> Vec<(String, String)> {
        let mut details = self.chosen.choice.clone();
        if let Some(label) = self.chosen.label(&self.page) {
            details.insert(0, ("Item".into(), label));
        }
        let Some(fields) = &self.fields else {
            for (name, value) in &self.values {
                details.push((name.clone(), display(value)));
            }
            return details;
        };
        let (restored, settings) = (leftovers::to_restore(fields, &self.values), fields.settings());
        for field in &fields.all {
            let written = value_of(&self.values, &field.name).or(value_of(&restored, &field.name));
            if let Some(value) = written.or(value_of(&settings, &field.parameter)) {
                details.push((field.parameter.clone(), field.label_of(value).unwrap_or_else(|| display(value))));
            }
        }
        details
    }

    pub fn question(&self) -> Question {
        let mut question = Question::default();
        question.details = self.details();
        question
    }
}

/// `approved` holds the details that the person said yes to, if they were asked.
pub async fn run(
    tool: &str,
    input: &JsValue,
    mut approved: Option<Vec<(String, String)>>,
    call: &Call,
) -> Result<JsValue, ToolError> {
    // The page goes on changing while a call waits, for the person or for its turn.
    let (turn, request) = loop {
        let turn = Turn::take().await;
        turn.ensure_current()?;
        let request = Request::check(tool, input)?;
        if !(request.is_consequential || approved.is_some()) || approved == Some(request.details()) {
            break (turn, request);
        }
        drop(turn);
        approved = Some(request.details());
        call.confirm(request.question()).await?;
    };
    ensure_wanted(&turn, call)?;
    if let Some(answer) = takeover::offer(&request.chosen.element, tool, input, call) {
        drop(turn);
        let answer = resolve(Ok(answer)).await.map_err(ToolError::from_js)?;
        return Ok(if answer.is_undefined() { report(Outcome::Handled, &request.chosen, &Vec::new()) } else { answer });
    }
    let (outcome, settings) = match (&request.target, &request.fields) {
        (Target::Form { form, button }, Some(fields)) => {
            submit::ensure_same_origin(form, button.as_ref())?;
            send(&request, fields, &turn, call).await?
        }
        (Target::Button(button), _) => {
            if let Some((name, _)) = request.values.first() {
                return Err(fields::no_such_field(name, &[]));
            }
            ensure_enabled(&request.page, button)?;
            (submit::press(button)?, Vec::new())
        }
        (Target::Nothing(reason), _) => return Err(cannot_act(reason)),
        _ => return Err(cannot_act("its form cannot be read")),
    };
    Ok(report(outcome, &request.chosen, &settings))
}

async fn send(request: &Request, fields: &Fields, turn: &Turn, call: &Call) -> Result<(Outcome, Values), ToolError> {
    let Request { page, chosen, values, .. } = request;
    let mut writes = leftovers::to_restore(fields, values);
    writes.append(&mut values.clone());
    let plan = fields.plan(&writes)?;
    leftovers::remember(fields, values);
    let (filled, done, failed) = js::deferred();
    let wanted = call.clone();
    plan.run(
        move || !wanted.is_cancelled(),
        move |result| result.map_or_else(|why| js::run(&failed, &why.into()), |()| js::run(&done, &JsValue::NULL)),
    );
    resolve(Ok(filled.into())).await.map_err(|why| fields.explain(&display(&why)))?;

    let deadline = sys::now() + if writes.is_empty() { 0.0 } else { PATIENCE_MS };
    // A new variant may have made the theme replace its button.
    let button = loop {
        ensure_wanted(turn, call)?;
        let button = match Target::of(page, chosen) {
            Target::Form { form, button } if form == fields.form && form.is_connected() => button,
            _ => return Err(cannot_act("the page replaced its form while it was being filled")),
        };
        match button.as_ref().map_or(Ok(()), |button| ensure_enabled(page, button)) {
            Err(_) if sys::now() < deadline => wait::sleep(50.0).await,
            verdict => break verdict.map(|()| button)?,
        }
    };
    let form = Form::new(&fields.form);
    let is_validated = !fields.form.is("noValidate") && !button.as_ref().is_some_and(|it| it.is("formNoValidate"));
    // A theme that takes the click never lets the browser validate. Under `novalidate`, only the call's own values count.
    let is_about_input = |complaint: &str| values.iter().any(|(name, _)| fields::is_about(complaint, name));
    if let Some(complaint) = form.broken_constraints().filter(|it| is_validated || is_about_input(it)) {
        return Err(fields.explain(&complaint));
    }
    let settings = Fields::of(&fields.form, chosen).settings();
    let outcome = submit::submit(&fields.form, button.as_ref())?.ok_or_else(|| match form.broken_constraints() {
        Some(complaint) => fields.explain(&complaint),
        None => cannot_act("the browser does not let this page submit forms"),
    })?;
    if outcome == Outcome::Submitted {
        turn.expect_navigation();
    }
    Ok((outcome, settings))
}

fn ensure_wanted(turn: &Turn, call: &Call) -> Result<(), ToolError> {
    if call.is_cancelled() {
        return Err(ToolError::new("The call was cancelled. Nothing was submitted or pressed.").with_code("cancelled"));
    }
    turn.ensure_current()
}

fn ensure_enabled(page: &Page, button: &Node) -> Result<(), ToolError> {
    if button.matches(":disabled,[aria-disabled=true i]") {
        return Err(cannot_act(&["its button, \"", &caption(page, button), "\", is disabled"].concat()));
    }
    Ok(())
}

fn report(outcome: Outcome, chosen: &Annotation, settings: &Values) -> JsValue {
    let (status, note) = match outcome {
        Outcome::Submitted => {
            ("submitted", "The form is being sent. Only the page that loads next shows whether the shop accepted it.")
        }
        Outcome::Handled => {
            ("handled", "The page's own script took over and gave no answer. Check the page before calling again.")
        }
        Outcome::Pressed => {
            ("pressed", "The button was pressed; what followed is not known. Check the page before calling again.")
        }
    };
    let fields = if settings.is_empty() { JsValue::UNDEFINED } else { record(settings) };
    js::record(&[
        ("status", &status.into()),
        ("chosen", &chosen.choice_to_js()),
        ("fields", &fields),
        ("note", &note.into()),
    ])
}
