//! The tools as agents see them.

mod action;
mod details;
mod known;
mod listing;
mod reading;
mod view;

use webmcp_wasm::Tool;

use crate::Options;
use crate::act::annotation::Annotation;
use crate::page::Page;

pub struct Wanted {
    pub name: String,
    pub description: String,
    pub tool: Tool,
}

/// The tools that the page calls for now. `on_element` gets each annotated element among them.
pub fn wanted(options: &Options, page: &Page, on_element: impl Fn(&Annotation)) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for action in &options.actions {
        let elements = Annotation::all(page, &action.name);
        elements.iter().for_each(&on_element);
        wanted.extend((!elements.is_empty()).then(|| action::tool(action, &elements)));
    }
    if options.read {
        let is_free = |reader: &Wanted| wanted.iter().all(|action| action.name != reader.name);
        let readers: Vec<_> = reading::tools(page).into_iter().filter(is_free).collect();
        wanted.extend(readers);
    }
    // A declarative form has no call that could be seen coming.
    for form in page.select("form[toolname][tooldescription]") {
        let name = form.attribute("toolname");
        wanted.retain(|tool| name.as_ref() != Some(&tool.name));
    }
    wanted
}
