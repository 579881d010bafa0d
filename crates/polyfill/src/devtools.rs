//! Answers Chrome DevTools MCP, which asks a page for tools with a `devtoolstooldiscovery` event.

use js_sys::{Array, Object, Reflect, Set};
use wasm_bindgen::{JsCast, JsValue};
use webmcp_wasm_dom::js;

use crate::frames::Frames;
use crate::sys::{self, DiscoveryEvent};

/// These mean the same in every draft of JSON Schema, whatever stands beside them.
const PLAIN_KEYWORDS: [&str; 12] = [
    "type",
    "title",
    "description",
    "default",
    "const",
    "format",
    "minimum",
    "maximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
];
const MOST_DEPTH: u32 = 16;

/// The client does not wait, so this gives the tools that this document has right now.
pub fn answer(frames: &'static Frames, event: &DiscoveryEvent) -> Result<(), JsValue> {
    let engine = frames.engine;
    frames.join();
    if frames.is_allowed() {
        engine.discovery.catch_up();
        engine.discovery.refresh_forms();
    }
    let offered = Array::new();
    for entry in engine.tools.all() {
        let definition = &entry.definition;
        let given = definition.input_schema().map(|text| sys::parse_json(&text)).transpose()?;
        let schema = portable(&given.unwrap_or_default(), MOST_DEPTH);
        js::set_field(&schema, "type", &"object".into());
        let name = definition.name();
        let execute = js::function(move |input, _| engine.home.context.call_tool(&name, &input));
        offered.push(&js::record(&[
            ("name", &definition.name()),
            ("description", &definition.description()),
            ("inputSchema", &schema),
            ("execute", &execute),
        ]));
    }
    if offered.length() == 0 {
        return Ok(());
    }
    event.respond_with(&js::record(&[
        ("name", &"WebMCP".into()),
        ("description", &"The tools of this page".into()),
        ("tools", &offered),
    ]))
}

/// The client compiles a schema as strict draft 7 before each call, and what that refuses makes the tool uncallable.
/// So such keywords move into the description.
fn portable(schema: &JsValue, depth: u32) -> JsValue {
    let (kept, moved) = (js::record(&[]), js::record(&[]));
    for (key, value) in members(schema) {
        let _ = match draft_7(schema, &key.as_string().unwrap_or_default(), &value, depth) {
            Some(value) => Reflect::set(&kept, &key, &value),
            None => Reflect::set(&moved, &key, &value),
        };
    }
    if members(&moved).next().is_some() {
        let words = Array::new();
        words.push(&js::field(&kept, "description"));
        words.push(&sys::to_json(&moved).unwrap_or_default());
        js::set_field(&kept, "description", &words.join(" ").trim());
    }
    kept
}

/// The value of one of `schema`'s keywords as the client takes it, if it does.
fn draft_7(schema: &JsValue, key: &str, value: &JsValue, depth: u32) -> Option<JsValue> {
    let list = value.dyn_ref::<Array>().filter(|list| list.length() > 0);
    let is_listed = |name: JsValue| Reflect::has(&js::field(schema, "properties"), &name).unwrap_or(false);
    match key {
        "properties" if depth > 0 => {
            let properties = js::record(&[]);
            for (name, property) in members(value) {
                let _ = Reflect::set(&properties, &name, &portable(&property, depth - 1));
            }
            Some(properties)
        }
        // Beside `prefixItems`, it is about the later items only.
        "items" if depth > 0 && list.is_none() && js::field(schema, "prefixItems").is_undefined() => {
            Some(portable(value, depth - 1))
        }
        // A form's choices may repeat, or be none.
        "enum" => list.map(|list| Array::from(&Set::new(list)).into()),
        "required" if depth > 0 && value.is_array() && js::items(value.clone()).all(is_listed) => Some(value.clone()),
        "anyOf" if depth > 0 => {
            list.map(|list| list.iter().map(|choice| portable(&choice, depth - 1)).collect::<Array>().into())
        }
        _ => PLAIN_KEYWORDS.contains(&key).then(|| value.clone()),
    }
}

/// A value that is no object has none.
fn members(object: &JsValue) -> impl Iterator<Item = (JsValue, JsValue)> {
    let entries = if object.is_object() { Object::entries(object.unchecked_ref()).into() } else { JsValue::UNDEFINED };
    js::items(entries).map(JsCast::unchecked_into::<Array>).map(|entry| (entry.get(0), entry.get(1)))
}
