//! Which element a call means.

use js_sys::JSON;
use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js;

use super::annotation::Annotation;
use super::target::Target;
use crate::page::Page;
use crate::read::index::Seen;
use crate::read::text;
use crate::shop::naming::enumerate;

/// The names of the parameters that choose, in the order of their first use.
pub fn keys(elements: &[Annotation]) -> Vec<&str> {
    let (mut keys, mut seen) = (Vec::new(), Seen::default());
    for element in elements {
        for (key, _) in &element.choice {
            if seen.insert(key) {
                keys.push(key.as_str());
            }
        }
    }
    keys
}

pub fn choose<'a>(page: &Page, elements: &'a [Annotation], input: &JsValue) -> Result<&'a Annotation, ToolError> {
    let all: Vec<_> = elements.iter().collect();
    let given: Vec<_> =
        keys(elements).iter().filter_map(|&key| Some((key, js::field(input, key).as_string()?))).collect();
    let matching = |is_same: fn(&str, &str) -> bool| {
        let mut found = all.clone();
        found.retain(|it| given.iter().all(|(key, wanted)| it.value(key).is_some_and(|own| is_same(own, wanted))));
        found
    };
    let mut found = matching(|own, wanted| own == wanted);
    if found.is_empty() {
        found = matching(|own, wanted| text::folded(own) == text::folded(wanted));
    }
    if found.is_empty() {
        return Err(refuse("Nothing on this page matches.", page, &all).with_code("not_found"));
    }
    // An element with no further attributes could not be chosen in any other way.
    if !given.is_empty() && found.iter().any(|it| it.choice.len() == given.len()) {
        found.retain(|it| it.choice.len() == given.len());
    }
    if !found.iter().all(|it| it.is_chosen_like(found[0])) {
        return Err(refuse("More than one element matches.", page, &found).with_code("ambiguous"));
    }
    one_of_twins(page, found).ok_or_else(|| {
        let cause = "Several elements match that may do different things, and no parameter tells them apart.";
        refuse(cause, page, &all).with_code("ambiguous")
    })
}

/// Themes repeat a product: in a second row, a sticky bar, a layout for phones, or on a card and its button.
fn one_of_twins<'a>(page: &Page, found: Vec<&'a Annotation>) -> Option<&'a Annotation> {
    if let [only] = found[..] {
        return Some(only);
    }
    let holds_next = |at: usize| found.get(at + 1).is_some_and(|next| found[at].element.contains(&next.element));
    let mut twins: Vec<_> = (0..found.len()).filter(|&at| !holds_next(at)).map(|at| found[at]).collect();
    let is_shown = |it: &Annotation| it.element.act("checkVisibility").is_truthy();
    if twins.iter().any(|it| is_shown(it)) {
        twins.retain(|it| is_shown(it));
    }
    let (first, others) = twins.split_first()?;
    let effect = |it: &Annotation| Target::of(page, it).effect(page);
    let expected = effect(first);
    // With no choice, nothing says that two elements are about the same thing.
    others.iter().all(|other| !first.choice.is_empty() && effect(other) == expected).then_some(first)
}

fn refuse(cause: &str, page: &Page, valid: &[&Annotation]) -> ToolError {
    let (mut choices, mut seen) = (Vec::new(), Seen::default());
    for element in valid {
        let input = JSON::stringify(&element.choice_to_js()).map(String::from).unwrap_or_default();
        if !element.choice.is_empty() && seen.insert(&input) {
            choices.push((input, element));
        }
    }
    if choices.is_empty() {
        return ToolError::new(format!("{cause} Nothing was done."));
    }
    let choices = enumerate(&choices, |(input, element)| {
        element.label(page).map_or_else(|| input.clone(), |label| format!("{input} ({label})"))
    });
    ToolError::new(format!("{cause} Nothing was done. The choices are {choices}."))
}
