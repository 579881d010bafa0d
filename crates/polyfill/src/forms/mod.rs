//! Declarative tools: `<form toolname tooldescription>`.
//!
//! [`Form`] holds the rules by which controls become parameters and input fills them, for any form.

mod calls;
mod control;
mod fill;
mod labels;
mod plan;
mod schema;
mod submission;
mod syntax;
pub(crate) mod tracker;
mod watch;

pub use fill::Fill;

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::Node;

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
pub struct Form(Node);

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
        self.submit_buttons().into_iter().find(|button| !button.matches(":disabled")).map(|button| button.0)
    }

    /// Submits as a person would, with validation and a `submit` event, but no click.
    pub fn request_submit(&self, button: Option<&JsValue>) {
        self.0.call("requestSubmit", button.unwrap_or(&JsValue::UNDEFINED));
    }

    /// Each field that breaks a constraint, with the rule. The browser's own wording may quote values.
    pub fn broken_constraints(&self) -> Option<String> {
        const RULES: [(&str, &str); 10] = [
            ("valueMissing", "is required"),
            ("typeMismatch", "does not fit its type"),
            ("patternMismatch", "must match its pattern"),
            ("tooLong", "is too long"),
            ("tooShort", "is too short"),
            ("rangeUnderflow", "is below its minimum"),
            ("rangeOverflow", "is above its maximum"),
            ("stepMismatch", "must fit its step"),
            ("badInput", "holds unreadable input"),
            ("customError", "is refused by the page"),
        ];
        let mut report = String::new();
        for control in self.0.nodes("elements").iter().filter(|control| control.is("willValidate")) {
            let validity = Node(control.get("validity"));
            if let Some((_, rule)) = RULES.iter().find(|(flag, _)| validity.is(flag)) {
                let separator = if report.is_empty() { "" } else { "; " };
                report += &[separator, &plan::complaint(&control::name_of(control), rule)].concat();
            }
        }
        Some(report).filter(|report| !report.is_empty())
    }

    fn submit_buttons(&self) -> Vec<Node> {
        // `elements` leaves image buttons out.
        let mut buttons = self.0.root().select("button,input[type=submit i],input[type=image i]");
        buttons.retain(|button| button.get("form") == *self.0 && matches!(&*button.text("type"), "submit" | "image"));
        buttons
    }
}
