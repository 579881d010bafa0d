//! One use of an annotated element: checked, shown to the person, and carried out.

use std::rc::Rc;

use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js::display;
use webmcp_wasm_dom::{Node, now};
use webmcp_wasm_polyfill::forms::Form;

use super::annotation::Annotation;
use super::fields::{self, Fields};
use super::fill::{POLL_MS, fill};
use super::order::{Order, hidden_fields};
pub use super::press::Outcome;
use super::submission::{Submission, data_of, destination};
use super::target::{Target, caption};
use super::values::{Values, entries, value_of};
use super::{choice, leftovers, press, takeover};
use crate::caller::{Caller, Terms};
use crate::errors::{cannot_act, changed_after_yes};
use crate::page::Page;
use crate::wait::sleep;

/// How long a theme may keep its button disabled: after our writes, and after someone else's.
const PATIENCE_MS: [f64; 2] = [3000.0, 400.0];
const DISABLED: &str = ":disabled,[aria-disabled=true i],.disabled,.is-disabled";

/// A call's input, checked against the page as it is now.
pub struct Request {
    pub page: Rc<Page>,
    tool: String,
    input: JsValue,
    pub chosen: Annotation,
    target: Target,
    fields: Option<Fields>,
    /// What the input holds besides the choice: by control name if there is a form.
    values: Values,
    pub is_consequential: bool,
}

impl Request {
    /// `elements` are those of the tool among which the input chooses.
    pub fn check(page: Rc<Page>, tool: &str, elements: &[Annotation], input: &JsValue) -> Result<Self, ToolError> {
        let (chosen, keys) = (choice::choose(&page, elements, input)?.clone(), choice::keys(elements));
        let mut values = entries(input);
        values.retain(|(name, _)| !keys.contains(&&**name));
        let target = Target::of(&page, &chosen);
        let fields = if let Target::Form { form, .. } = &target { Some(Fields::of(form, Some(&chosen))) } else { None };
        if let Some(fields) = &fields {
            values = fields.translate(&values)?;
        }
        let is_consequential = elements.iter().any(|it| it.consequential);
        Ok(Self { page, tool: tool.into(), input: input.clone(), chosen, target, fields, values, is_consequential })
    }

    /// What the person would be agreeing to, including what the form holds where the call says nothing.
    pub fn terms(&self) -> Terms {
        let mut details = self.chosen.choice.clone();
        if let Some(label) = self.chosen.label(&self.page) {
            details.insert(0, ("Item".into(), label));
        }
        match &self.fields {
            None => details.extend(self.values.iter().map(|(name, value)| (name.clone(), display(value)))),
            Some(fields) => {
                let row = |(name, value): (String, JsValue)| {
                    fields.named(&name).map(|it| (it.parameter.clone(), it.show(&value)))
                };
                details.extend(self.shown(fields).into_iter().filter_map(row));
            }
        }
        Terms { details, unseen: self.target.effect(&self.page) }
    }

    /// Every value that would be sent from a field that the person can see, by control name.
    fn shown(&self, fields: &Fields) -> Values {
        let writes = self.writes(fields);
        let mut shown = Values::new();
        for (field, held) in fields.current() {
            let is_secret = field.controls.iter().any(|control| control.matches("[type=password i]"));
            let held = Some(&held).filter(|held| !is_secret && !held.is_null() && *held != "");
            shown.extend(value_of(&writes, &field.name).or(held).map(|value| (field.name.clone(), value.clone())));
        }
        shown
    }

    fn writes(&self, fields: &Fields) -> Values {
        [leftovers::to_restore(fields, &self.values), self.values.clone()].concat()
    }

    /// The page's answer, if it takes the call over. That may be a promise or `undefined`.
    pub fn offer(&self, caller: &Caller) -> Option<JsValue> {
        self.page.is_open().then(|| takeover::offer(&self.chosen.element, &self.tool, &self.input, caller))?
    }

    /// Fills and presses. Also gives the options and numbers that the form then held.
    pub async fn perform(&self, is_approved: bool, caller: &Caller) -> Result<(Outcome, Values), ToolError> {
        match (&self.target, &self.fields) {
            (Target::Form { form, button }, Some(fields)) => {
                destination(&self.page, form, button.as_ref())?;
                self.send(fields, is_approved, caller).await
            }
            (Target::Nothing(reason), _) => Err(cannot_act(reason)),
            (Target::Button(button), _) if self.page.is_open() => {
                if let Some((name, _)) = self.values.first() {
                    return Err(fields::no_such_field(name, &[]));
                }
                self.ensure_enabled(button)?;
                Ok((press::press(button)?, Vec::new()))
            }
            _ => Err(needs_its_page()),
        }
    }

    async fn send(&self, fields: &Fields, is_approved: bool, caller: &Caller) -> Result<(Outcome, Values), ToolError> {
        let (wanted, shown, mut hidden) = (self.writes(fields), self.shown(fields), hidden_fields(&fields.form));
        leftovers::remember(fields, &self.values);
        let locate = || self.locate(caller).map(|(fields, _)| fields);
        let has_chosen = fill(&self.page, locate, &wanted).await?;
        let (fields, button) = self.when_enabled(!wanted.is_empty(), caller).await?;

        if has_chosen {
            // Another variant rightly has other hidden fields.
            hidden = hidden_fields(&fields.form);
        }
        let data = data_of(&fields.form, button.as_ref())?;
        let is_copy = |name: &str| wanted.iter().any(|(_, value)| data.get(name) == display(value));
        if is_approved
            && hidden.iter().any(|(name, value)| !data.get_all(name).includes(&value.into(), 0) && !is_copy(name))
        {
            return Err(changed_after_yes());
        }
        // Themes add tokens and totals as they submit, but what names the product has to stay.
        hidden.retain(|(_, value)| self.chosen.choice.iter().any(|(_, own)| own == value));
        self.ensure_valid(&fields, button.as_ref())?;
        let (settings, form) = (fields.settings(), fields.form.clone());
        let order = Order { wanted: if is_approved { [shown, wanted].concat() } else { wanted }, fields, hidden };
        order.check(&data)?;

        let outcome = if self.page.is_open() {
            press::submit(order, button.as_ref()).await?
        } else if button
            .as_ref()
            .is_some_and(|it| !it.matches("button:not([type=button i]),[type=submit i],[type=image i]"))
        {
            return Err(needs_its_page());
        } else {
            Some(Outcome::Held(Submission::of(&self.page, &form, button.as_ref())?))
        };
        Ok((outcome.ok_or_else(|| cannot_act("the browser did not submit its form"))?, settings))
    }

    /// The form and button as they are now. A theme may have replaced them, or given the element to another product.
    fn locate(&self, caller: &Caller) -> Result<(Fields, Option<Node>), ToolError> {
        caller.ensure_wanted()?;
        let (element, tool) = (self.chosen.element.clone(), &*self.tool);
        let mut elements = match element.is_connected() {
            true => Annotation::read_each(vec![element], tool),
            false => Annotation::all(&self.page, tool),
        };
        elements.retain(|it| it.is_chosen_like(&self.chosen));
        let chosen = choice::choose(&self.page, &elements, &self.chosen.choice_to_js()).ok();
        match chosen.map(|chosen| Target::of(&self.page, chosen)) {
            Some(Target::Form { form, button }) => Ok((Fields::of(&form, chosen), button)),
            _ => {
                Err(cannot_act("the page took its form away, or used it for something else, while it was being filled"))
            }
        }
    }

    async fn when_enabled(&self, has_written: bool, caller: &Caller) -> Result<(Fields, Option<Node>), ToolError> {
        let deadline = now() + PATIENCE_MS[usize::from(!has_written)];
        loop {
            let (fields, button) = self.locate(caller)?;
            match button.as_ref().map_or(Ok(()), |button| self.ensure_enabled(button)) {
                Ok(()) => return Ok((fields, button)),
                Err(_) if self.page.is_open() && now() < deadline => sleep(POLL_MS).await,
                Err(disabled) => return Err(self.missing_choice(&fields).unwrap_or(disabled)),
            }
        }
    }

    /// Themes keep the button disabled until every option is chosen, and need not mark those as required.
    fn missing_choice(&self, fields: &Fields) -> Option<ToolError> {
        let (field, _) = fields.current().into_iter().find(|(field, held)| field.is_choice() && held.is_falsy())?;
        Some(fields.explain(&format!("Its button is disabled, and \"{}\" is not chosen", field.name)))
    }

    fn ensure_enabled(&self, button: &Node) -> Result<(), ToolError> {
        if button.matches(DISABLED) {
            return Err(cannot_act(&format!("its button, \"{}\", is disabled", caption(&self.page, button))));
        }
        Ok(())
    }

    /// A theme that takes the click never lets the browser validate. Under `novalidate`, only the call's own values count.
    fn ensure_valid(&self, fields: &Fields, button: Option<&Node>) -> Result<(), ToolError> {
        let is_validated = !fields.form.has("novalidate") && !button.is_some_and(|it| it.has("formnovalidate"));
        let is_about_input = |complaint: &str| self.values.iter().any(|(name, _)| fields::is_about(complaint, name));
        let complaint = Form::new(&fields.form).broken_constraints().filter(|it| is_validated || is_about_input(it));
        complaint.map_or(Ok(()), |complaint| Err(fields.explain(&complaint)))
    }
}

fn needs_its_page() -> ToolError {
    cannot_act("only its own page's script can do this, so navigate to the product first")
}
