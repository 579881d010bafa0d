//! A form's controls. What a custom element fails to give counts as absent, as one odd control must not stop a call.

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::Node;

use crate::sys::Control;

pub fn all_of(form: &Node) -> Vec<Node> {
    form.nodes("elements")
}

pub fn name(control: &Node) -> String {
    text(typed(control).name())
}

pub fn kind(control: &Node) -> String {
    text(typed(control).kind())
}

pub fn value(control: &Node) -> String {
    text(typed(control).value())
}

/// Says whether it then holds that value.
pub fn set_value(control: &Node, wanted: &str) -> bool {
    typed(control).set_value(wanted).is_ok() && value(control) == wanted
}

pub fn form(control: &Node) -> Option<Node> {
    Node::new(typed(control).form().ok()?)
}

/// The form, if this is a button that submits one.
pub fn submitted_form(button: &Node) -> Option<Node> {
    form(button).filter(|_| matches!(&*kind(button), "submit" | "image"))
}

pub fn first_label(control: &Node) -> Option<Node> {
    Node::list(typed(control).labels().ok()?).into_iter().next()
}

/// An SVG element, for one, cannot be clicked.
pub fn click(button: &Node) -> Result<(), JsValue> {
    typed(button).click()
}

fn typed(control: &Node) -> &Control {
    control.unchecked_ref()
}

fn text(member: Result<JsValue, JsValue>) -> String {
    member.ok().and_then(|member| member.as_string()).unwrap_or_default()
}
