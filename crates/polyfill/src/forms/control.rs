//! Which of a form's controls are parameters.

use js_sys::Map;
use web_sys::Element;
use webmcp_wasm_dom::Node;

use super::syntax::{self, Decimal};
use super::sys::Control;
use crate::sys;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Text,
    TextArea,
    Hidden,
    Number,
    Range,
    Date,
    Time,
    DateTime,
    Month,
    Week,
    Color,
    /// One by itself.
    Checkbox,
    Checkboxes,
    Radios,
    Select,
    MultipleSelect,
    /// No parameter, though its name can spoil one.
    Other,
}

impl Kind {
    fn of(control: &Control) -> Self {
        match &*control.local_name() {
            "textarea" => Self::TextArea,
            "select" if control.has_attribute("multiple") => Self::MultipleSelect,
            "select" => Self::Select,
            // The attribute, since Firefox's `type` says "text" for month and week.
            "input" => match &*control.get_attribute("type").unwrap_or_default().to_ascii_lowercase() {
                "hidden" => Self::Hidden,
                "number" => Self::Number,
                "range" => Self::Range,
                "date" => Self::Date,
                "time" => Self::Time,
                "datetime-local" => Self::DateTime,
                "month" => Self::Month,
                "week" => Self::Week,
                "color" => Self::Color,
                "checkbox" => Self::Checkbox,
                "radio" => Self::Radios,
                "file" | "submit" | "reset" | "button" | "image" => Self::Other,
                _ => Self::Text,
            },
            _ => Self::Other,
        }
    }

    fn honours_readonly(self) -> bool {
        matches!(
            self,
            Self::Text
                | Self::TextArea
                | Self::Number
                | Self::Date
                | Self::Time
                | Self::DateTime
                | Self::Month
                | Self::Week
        )
    }

    pub fn is_select(self) -> bool {
        matches!(self, Self::Select | Self::MultipleSelect)
    }
}

pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    pub first: Control,
    /// All of them, the first too.
    pub controls: Vec<Control>,
}

impl Parameter {
    /// The options, radios or checkboxes that can be chosen.
    pub fn choices(&self) -> Vec<Control> {
        if !self.kind.is_select() {
            return self.controls.clone();
        }
        let mut options = self.first.options();
        options.retain(|option| !option.is(":disabled"));
        options
    }
}

pub fn name_of(control: &Control) -> String {
    syntax::trim(&control.get_attribute("name").unwrap_or_default()).into()
}

/// In the order in which their names first appear.
pub fn parameters(form: &Node) -> Vec<Parameter> {
    let (mut groups, index_by_name) = (Vec::<Parameter>::new(), Map::new());
    // `elements` leaves image buttons out, but their names count too.
    let images = Control::under(form, "input[type=image i]:not([form])");
    for control in Control::all(form.get("elements")).into_iter().chain(images) {
        let (name, kind) = (name_of(&control), Kind::of(&control));
        if name.is_empty()
            || control.is("object,:disabled:not(fieldset)")
            || (kind.honours_readonly() && control.has_attribute("readonly"))
        {
            continue;
        }
        let key = name.as_str().into();
        if let Some(group) = index_by_name.get(&key).as_f64().and_then(|index| groups.get_mut(index as usize)) {
            group.kind = match (group.kind, kind) {
                (Kind::Checkbox | Kind::Checkboxes, Kind::Checkbox) => Kind::Checkboxes,
                (Kind::Radios, Kind::Radios) => Kind::Radios,
                _ => Kind::Other,
            };
            group.controls.push(control);
        } else {
            index_by_name.set(&key, &(groups.len() as u32).into());
            groups.push(Parameter { name, kind, first: control.clone(), controls: vec![control] });
        }
    }
    groups.retain(|group| {
        group.kind != Kind::Other && (group.kind != Kind::Hidden || own_description(&group.first).is_some())
    });
    groups
}

pub fn own_description(element: &Element) -> Option<String> {
    element.get_attribute("toolparamdescription").filter(|text| !text.is_empty())
}

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    pub decimal: Decimal,
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        // The browser makes the float: Rust's parser would add kilobytes of tables.
        Some(Self { decimal: Decimal::parse(text)?, value: sys::to_number(text) })
            .filter(|number| number.value.is_finite())
    }

    pub fn attribute(control: &Control, name: &str) -> Option<Self> {
        Self::parse(&control.get_attribute(name)?)
    }
}
