//! The lengths that Chrome recommends, past which a model starts to lose the thread.

use webmcp_wasm::ToolInfo;

use super::json;
use super::sys::{Lengths, Schema, read_as};

const DEEPEST: usize = 32;

thread_local! {
    static MOST: Lengths = read_as(json::parse(webmcp_wasm_schema::ADVISED_LENGTHS).unwrap_or_default());
}

pub(super) fn on_tool(tool: &ToolInfo) -> Vec<String> {
    let mut advice = Vec::new();
    advice.extend(too_long("The name", &tool.name, Lengths::name));
    advice.extend(too_long("The description", &tool.description, Lengths::description));
    on_schema(&json::schema(tool.input_schema.as_deref()), &mut Vec::new(), DEEPEST, &mut advice);
    advice
}

pub(super) fn on_result(result: &str) -> Option<String> {
    too_long("The result", result, Lengths::result)
}

fn on_schema(schema: &Schema, path: &mut Vec<String>, depth_left: usize, advice: &mut Vec<String>) {
    if depth_left == 0 {
        return;
    }
    if let Some(description) = schema.description().as_string().filter(|_| !path.is_empty()) {
        advice.extend(too_long(&format!("The description of {}", path.join(".")), &description, Lengths::parameter));
    }
    for by_name in [schema.properties(), schema.pattern_properties(), schema.defs(), schema.definitions()] {
        for (name, inner) in json::members(&by_name) {
            path.push(name);
            on_schema(&read_as(inner), path, depth_left - 1, advice);
            path.pop();
        }
    }
    let unions = [schema.all_of(), schema.any_of(), schema.one_of()];
    for inner in [schema.items(), schema.prefix_items(), schema.additional_properties()].into_iter().chain(unions) {
        for inner in json::schemas(&inner).chain(inner.is_object().then(|| read_as(&inner))) {
            on_schema(&inner, path, depth_left - 1, advice);
        }
    }
}

fn too_long(what: &str, text: &str, limit: fn(&Lengths) -> usize) -> Option<String> {
    let (length, most) = (text.chars().count(), MOST.with(limit));
    (length > most).then(|| format!("{what} has {length} characters; Chrome recommends at most {most}."))
}
