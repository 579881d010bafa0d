//! One tool for all the elements that share a name.

use std::rc::Rc;

use webmcp_wasm::Tool;

use super::Wanted;
use crate::act::annotation::Annotation;
use crate::act::run::{Request, run};
use crate::act::schema;
use crate::{Action, live};

pub fn tool(action: &Action, elements: &[Annotation]) -> Wanted {
    let name: Rc<str> = action.name.as_str().into();
    let description = action.description.clone().or_else(|| elements.iter().find_map(|it| it.description.clone()));
    let description = description.unwrap_or_else(|| sentence(&name));
    let schema = schema::of(elements);
    let (for_check, for_run) = (name.clone(), name.clone());
    let act = async move |(input, approved), call| {
        let result = run(&for_run, &input, approved, &call).await;
        live::catch_up();
        result
    };
    let mut tool = if action.consequential || elements.iter().any(|it| it.consequential) {
        let prepare = async move |input, _| {
            let request = Request::check(&for_check, &input)?;
            Ok((request.question(), (input, Some(request.details()))))
        };
        Tool::untyped_prepared(&*name, &description, schema, prepare, act)
    } else {
        let tool = Tool::untyped(&*name, &description, schema, async move |input, call| act((input, None), call).await);
        if elements.iter().all(|it| it.read_only) { tool.read_only() } else { tool }
    };
    if elements.iter().any(|it| it.untrusted_content) {
        tool = tool.untrusted_content();
    }
    if let Some(title) = elements.iter().find_map(|it| it.title.as_ref()) {
        tool = tool.title(title);
    }
    Wanted { name: action.name.clone(), description, tool }
}

/// `add_to_cart` reads "Add to cart, …".
fn sentence(name: &str) -> String {
    let mut words = name.replace(['_', '-', '.'], " ");
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    words + ", with this page's own form or button."
}
