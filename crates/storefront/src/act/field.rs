//! One parameter of a form: its controls, what it offers and what it holds.

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{FormData, HtmlSelectElement};
use webmcp_wasm_dom::js::display;
use webmcp_wasm_dom::{Node, js};

use super::history::HISTORY;
use super::labels;
use crate::page::control;
use crate::read::index::Seen;
use crate::read::text;
use crate::shop::naming::{enumerate, loose, named, quoted};

pub struct Field {
    pub parameter: String,
    /// The control's `name`.
    pub name: String,
    pub schema: JsValue,
    pub is_required: bool,
    pub controls: Vec<Node>,
}

/// An option, radio or checkbox, whether or not it can be chosen just now.
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Field {
    /// Its schema's `type`.
    pub fn kind(&self) -> String {
        display(&js::field(&self.schema, "type"))
    }

    /// Whether it is a select or a group of radios.
    pub fn is_choice(&self) -> bool {
        js::field(&self.schema, "enum").is_object()
    }

    pub fn can_be_blank(&self) -> bool {
        js::items(js::field(&self.schema, "enum")).any(|value| value == "")
    }

    pub fn is_quantity(&self) -> bool {
        let last_word = self.name.split(|it: char| !it.is_alphabetic()).rfind(|word| !word.is_empty());
        last_word.is_some_and(|word| matches!(&*loose(word), "quantity" | "qty"))
            || self.controls.iter().any(|control| control.matches("[data-webmcp~=quantity i]"))
    }

    /// What a person would call it.
    pub fn label(&self) -> Option<String> {
        let first = self.controls.first()?;
        let label = if first.matches("[type=radio i]") { labels::of_group(first) } else { labels::of(first) }?;
        // Themes go on with the chosen value, or a star: "Size: M", "Size *".
        Some(label.split([':', '*']).next()?.trim().to_owned()).filter(|label| !label.is_empty())
    }

    /// All but the blank one.
    pub fn choices(&self) -> Vec<Choice> {
        let elements = match &self.controls[..] {
            [select] if select.matches("select") => options_seen(select),
            controls if self.is_choice() || self.kind() == "array" => controls.to_vec(),
            _ => Vec::new(),
        };
        let (mut choices, mut seen) = (Vec::new(), Seen::default());
        for element in elements {
            let value = control::value(&element);
            if !value.is_empty() && seen.insert(&value) {
                choices.push(Choice { label: labels::of(&element).unwrap_or_else(|| value.clone()), value });
            }
        }
        choices
    }

    /// The one option whose value, or else whose label, this is.
    pub fn option_meant_by(&self, given: &JsValue) -> Option<JsValue> {
        let (given, choices) = (Some(display(given)).filter(|_| self.is_choice())?, self.choices());
        let exact = choices.iter().find(|it| it.value == given);
        let meant = exact
            .or_else(|| named(&choices, &given, |it| &it.label))
            .or_else(|| named(&choices, &given, |it| &it.value));
        meant.map(|choice| choice.value.as_str().into())
    }

    /// A value as the person would read it.
    pub fn show(&self, value: &JsValue) -> String {
        let label = self.choices().into_iter().find(|choice| *value == choice.value).map(|choice| choice.label);
        label.unwrap_or_else(|| display(value))
    }

    pub fn value_in(&self, data: &FormData) -> JsValue {
        match &*self.kind() {
            "boolean" => data.has(&self.name).into(),
            "array" => data.get_all(&self.name).into(),
            _ => data.get(&self.name),
        }
    }

    /// Whether `data` says what was `wanted`. Browsers and themes tidy what is typed, so its spelling may differ.
    pub fn holds(&self, data: &FormData, wanted: &JsValue) -> bool {
        let held = self.value_in(data);
        let letters = |value| text::folded(&display(value)).replace(|it: char| !it.is_alphanumeric(), "");
        match &*self.kind() {
            "boolean" => held.is_truthy() != matches!(&*letters(wanted), "false" | "0"),
            "array" => {
                let sorted = |list: &JsValue| list.unchecked_ref::<Array>().slice(0, u32::MAX).sort().join("\n");
                sorted(&held) == sorted(wanted)
            }
            _ if held.is_null() => wanted == "",
            _ if self.is_choice() => held == display(wanted),
            _ => match (number(&held), number(wanted)) {
                (Some(held), Some(wanted)) => held == wanted,
                _ => letters(&held) == letters(wanted),
            },
        }
    }

    /// Its options, for a message or a description.
    pub fn list_choices(&self) -> Option<String> {
        let word = |Choice { value, label }| {
            if label == value { quoted(value) } else { format!("{} ({label})", quoted(value)) }
        };
        Some(enumerate(self.choices(), word)).filter(|list| !list.is_empty())
    }

    pub fn advice(&self) -> String {
        if let Some(options) = self.list_choices() {
            return format!(" The options for {} are {options}.", self.parameter);
        }
        let bound = |name| {
            Some(js::field(&self.schema, name))
                .filter(|it| !it.is_undefined())
                .map(|it| format!("{name} {}", display(&it)))
        };
        let bounds: Vec<_> = ["minimum", "maximum"].into_iter().filter_map(bound).collect();
        if bounds.is_empty() { String::new() } else { format!(" {} has {}.", self.parameter, bounds.join(" and ")) }
    }
}

fn options_seen(select: &Node) -> Vec<Node> {
    let now = Node::list(select.unchecked_ref::<HtmlSelectElement>().options().into());
    let earlier = Node::list(HISTORY.with(|seen| seen.options.get(select.unchecked_ref())));
    let mut values = Seen::default();
    let all: Vec<_> = now.into_iter().chain(earlier).filter(|option| values.insert(&control::value(option))).collect();
    HISTORY.with(|seen| seen.options.set(select.unchecked_ref(), &all.iter().map(|it| &it.0).collect::<Array>()));
    all
}

pub fn number(value: &JsValue) -> Option<f64> {
    Some(value.unchecked_into_f64()).filter(|number| number.is_finite() && !display(value).trim().is_empty())
}
