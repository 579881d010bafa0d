//! What acts for an element: its form, or else its one button.

use webmcp_wasm_dom::Node;

use super::annotation::{ANNOTATED, Annotation};
use crate::page::control::{self, submitted_form};
use crate::page::{self, Page};
use crate::read::{Budget, text};

const BUTTONS: &str = ":is(button,input[type=submit i],input[type=image i],input[type=button i],[role=button i])\
    :not([type=reset i],a[href],area)";

pub enum Target {
    Form {
        form: Node,
        button: Option<Node>,
    },
    Button(Node),
    /// Why nothing can act, unless the page takes the call over.
    Nothing(&'static str),
}

impl Target {
    pub fn of(page: &Page, Annotation { element, .. }: &Annotation) -> Self {
        if element.matches(BUTTONS) {
            return Self::of_button(element.clone());
        }
        let own = |selector| {
            let mut found = page.select_in(element, selector);
            found.retain(|it| it.closest(ANNOTATED).as_ref() == Some(element));
            found
        };
        let forms = if element.matches("form") { vec![element.clone()] } else { own("form") };
        match (&forms[..], &own(BUTTONS)[..]) {
            ([form], buttons) => Self::of_form(page, element, form, buttons),
            ([_, ..], _) => Self::Nothing("it has several forms"),
            ([], [button]) => Self::of_button(button.clone()),
            ([], []) => Self::Nothing("it has no form or button, and links are never followed"),
            ([], buttons) => {
                // A row of a larger form, perhaps with plus and minus buttons beside the one that submits.
                let mut submitters = buttons.iter().filter(|button| submitted_form(button).is_some());
                match (submitters.next(), submitters.next()) {
                    (Some(button), None) => Self::of_button(button.clone()),
                    _ => Self::Nothing("it has several buttons"),
                }
            }
        }
    }

    fn of_button(button: Node) -> Self {
        match submitted_form(&button) {
            Some(form) => Self::Form { form, button: Some(button) },
            None => Self::Button(button),
        }
    }

    fn of_form(page: &Page, element: &Node, form: &Node, own_buttons: &[Node]) -> Self {
        let submits = |button: &Node| submitted_form(button).as_ref() == Some(form);
        let mut buttons: Vec<_> = own_buttons.iter().filter(|it| submits(it)).cloned().collect();
        if buttons.is_empty() {
            buttons = control::all_of(form).into_iter().filter(|it| submits(it) && !page.is_fenced(it)).collect();
            if buttons.iter().any(|it| it.closest(ANNOTATED).is_some_and(|owner| !owner.contains(element))) {
                return Self::Nothing("its form's submit button belongs to another annotated element");
            }
        }
        // With no submit button, the theme's script sends the form, and a plain button starts that.
        if buttons.is_empty() {
            buttons = own_buttons.to_vec();
        }
        // Taking the first could mean "Buy now" or "Remove".
        if buttons.windows(2).any(|pair| identity(page, &pair[0]) != identity(page, &pair[1])) {
            return Self::Nothing("its form has several submit buttons, and none is annotated as the one to press");
        }
        Self::Form { form: form.clone(), button: buttons.into_iter().next() }
    }

    /// A quick answer for a page of cards: the form that `of` would give, if it gives one.
    pub fn likely_form(element: &Node) -> Option<Node> {
        page::first(element, "form")
            .or_else(|| element.matches("form").then(|| element.clone()))
            .or_else(|| element.select_with_self(BUTTONS).iter().find_map(submitted_form))
    }

    /// Equal for two targets that do the same.
    pub fn effect(&self, page: &Page) -> Vec<String> {
        match self {
            Self::Nothing(_) => Vec::new(),
            Self::Button(button) => identity(page, button),
            // What is sent decides, not what the button says.
            Self::Form { form, button } => {
                let mut effect = button.as_ref().map(submitted_by).unwrap_or_default();
                effect.push(form.text("method"));
                effect.push(form.text("action"));
                for field in control::all_of(form).iter().filter(|it| !it.matches(BUTTONS)) {
                    let Some(name) = Some(control::name(field)).filter(|name| !name.is_empty()) else { continue };
                    effect.push(name);
                    effect.extend(field.matches("[type=hidden i],[readonly]").then(|| control::value(field)));
                }
                effect
            }
        }
    }
}

/// What a button adds to a submission.
fn submitted_by(button: &Node) -> Vec<String> {
    let names = ["name", "value", "formaction", "formmethod"];
    names.iter().map(|name| button.attribute(name).unwrap_or_default()).collect()
}

fn identity(page: &Page, button: &Node) -> Vec<String> {
    let mut identity = submitted_by(button);
    identity.push(caption(page, button));
    identity
}

pub fn caption(page: &Page, button: &Node) -> String {
    let plain = |written: String| text::plain(&written, text::LONGEST_LABEL);
    let named = || ["aria-label", "title", "alt", "value"].iter().find_map(|name| plain(button.attribute(name)?));
    plain(page.text(button, &Budget::default())).or_else(named).unwrap_or_default()
}
