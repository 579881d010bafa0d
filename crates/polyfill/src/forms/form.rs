//! Any form, by the rules of declarative tools.

use wasm_bindgen::JsValue;
use web_sys::ValidityState;
use webmcp_wasm_dom::Node;

use super::fill::Fill;
use super::sys::Control;
use super::{control, labels, plan, schema};

/// An HTML form, read by the rules of declarative tools whether or not it is one.
///
/// ```no_run
/// # use webmcp_wasm_polyfill::forms::Form;
/// # fn example(element: &wasm_bindgen::JsValue, input: &wasm_bindgen::JsValue) -> Result<(), String> {
/// let form = Form::new(element);
/// let schema = form.input_schema();
/// form.plan(input)?.run(|| true, move |filled| {
///     if filled.is_ok() {
///         form.request_submit(form.submit_button().as_ref());
///     }
/// });
/// # Ok(())
/// # }
/// ```
#[derive(Clone, PartialEq)]
pub struct Form(pub(super) Node);

impl Form {
    /// Takes an `HTMLFormElement`. Anything else has no parameters.
    pub fn new(element: &JsValue) -> Self {
        Self(Node(element.clone()))
    }

    /// `{type: "object", properties, required}`, as a JavaScript object.
    pub fn input_schema(&self) -> JsValue {
        schema::of(&control::parameters(&self.0), &labels::Labels::new())
    }

    /// Checks an object of values against the live form, and changes nothing.
    /// An error names the field and the rule, never the value.
    pub fn plan(&self, input: &JsValue) -> Result<Fill, String> {
        Ok(Fill::new(self.0.clone(), plan::steps(&self.0, input)?))
    }

    /// The first enabled submit button.
    pub fn submit_button(&self) -> Option<JsValue> {
        self.submit_buttons().into_iter().find(|button| !button.is(":disabled")).map(Into::into)
    }

    /// Submits as a person would, with validation and a `submit` event, but no click.
    pub fn request_submit(&self, button: Option<&JsValue>) {
        self.0.call("requestSubmit", button.unwrap_or(&JsValue::UNDEFINED));
    }

    /// Each field that breaks a constraint, with the rule. The browser's own wording may quote values.
    pub fn broken_constraints(&self) -> Option<String> {
        let complaint = |control: &Control| {
            let validity = control.validity().ok().flatten().filter(|_| control.will_validate() == Ok(true))?;
            Some(plan::complaint(&control::name_of(control), broken_rule(&validity)?))
        };
        let complaints: Vec<_> = Control::all(self.0.get("elements")).iter().filter_map(complaint).collect();
        (!complaints.is_empty()).then(|| complaints.join("; "))
    }

    pub(super) fn submit_buttons(&self) -> Vec<Control> {
        // `elements` leaves image buttons out.
        let mut buttons = Control::under(&self.0.root(), "button,input[type=submit i],input[type=image i]");
        buttons.retain(|button| button.form() == *self.0 && (button.type_() == "submit" || button.type_() == "image"));
        buttons
    }
}

fn broken_rule(validity: &ValidityState) -> Option<&'static str> {
    let rules = [
        (validity.value_missing(), "is required"),
        (validity.type_mismatch(), "does not fit its type"),
        (validity.pattern_mismatch(), "must match its pattern"),
        (validity.too_long(), "is too long"),
        (validity.too_short(), "is too short"),
        (validity.range_underflow(), "is below its minimum"),
        (validity.range_overflow(), "is above its maximum"),
        (validity.step_mismatch(), "must fit its step"),
        (validity.bad_input(), "holds unreadable input"),
        (validity.custom_error(), "is refused by the page"),
    ];
    rules.into_iter().find_map(|(is_broken, rule)| is_broken.then_some(rule))
}
