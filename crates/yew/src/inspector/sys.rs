//! Bindings for what web-sys lacks.

use js_sys::{Function, Object, Reflect, Symbol};
use wasm_bindgen::prelude::*;
use web_sys::{Document, Event, EventTarget};
use webmcp_wasm::ToolInfo;
use webmcp_wasm_dom::js::to_object;

#[wasm_bindgen]
extern "C" {
    /// A JSON Schema. Pages write these, so any keyword may hold anything.
    #[derive(Clone)]
    pub(super) type Schema;
    #[wasm_bindgen(method, getter = additionalProperties)]
    pub fn additional_properties(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = allOf)]
    pub fn all_of(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = anyOf)]
    pub fn any_of(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = const)]
    pub fn constant(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = default)]
    pub fn default_value(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn definitions(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = "$defs")]
    pub fn defs(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn description(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = enum)]
    pub fn enumeration(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn format(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn items(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn maximum(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn minimum(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = oneOf)]
    pub fn one_of(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = patternProperties)]
    pub fn pattern_properties(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = prefixItems)]
    pub fn prefix_items(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn properties(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = "$ref")]
    pub fn reference(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn required(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Schema) -> JsValue;
    #[wasm_bindgen(method, getter = type)]
    pub fn types(this: &Schema) -> JsValue;

    /// A tool's result, which may be an error result.
    pub(super) type ToolResult;
    #[wasm_bindgen(method, getter = isError)]
    pub fn is_error(this: &ToolResult) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn code(this: &ToolResult) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn content(this: &ToolResult) -> JsValue;

    pub(super) type Content;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Content) -> JsValue;

    pub(super) type Thrown;
    #[wasm_bindgen(method, getter, catch)]
    pub fn stack(this: &Thrown) -> Result<JsValue, JsValue>;

    /// The most characters that Chrome recommends.
    pub(super) type Lengths;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Lengths) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn description(this: &Lengths) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn parameter(this: &Lengths) -> usize;
    #[wasm_bindgen(method, getter)]
    pub fn result(this: &Lengths) -> usize;

    /// An input, a menu or a text area.
    pub(super) type Control;
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Control) -> String;

    #[wasm_bindgen(extends = Document)]
    pub(super) type ToolDocument;
    #[wasm_bindgen(method, getter = webmcpWasm)]
    pub fn webmcp_wasm(this: &ToolDocument) -> JsValue;
    #[wasm_bindgen(method, getter = modelContext)]
    pub fn model_context(this: &ToolDocument) -> Option<ModelContext>;

    /// A window whose origin may have changed.
    type AnyWindow;
    #[wasm_bindgen(method, getter, catch)]
    fn document(this: &AnyWindow) -> Result<Option<Document>, JsValue>;

    #[wasm_bindgen(extends = EventTarget, extends = Object)]
    pub(super) type ModelContext;
    #[wasm_bindgen(method, js_name = registerTool, catch)]
    pub fn register_tool(this: &ModelContext, tool: &JsValue, options: &JsValue) -> Result<JsValue, JsValue>;

    pub(super) type ToolEvent;
    #[wasm_bindgen(method, getter = toolName)]
    pub fn tool_name(this: &ToolEvent) -> Option<String>;

    #[wasm_bindgen(extends = Event)]
    pub(super) type AgentSubmitEvent;
    #[wasm_bindgen(method, getter = agentInvoked)]
    pub fn agent_invoked(this: &AgentSubmitEvent) -> Option<bool>;
    #[wasm_bindgen(method, getter = respondWith)]
    pub fn respond_with(this: &AgentSubmitEvent) -> Option<Function>;
    #[wasm_bindgen(method, setter = respondWith)]
    pub fn set_respond_with(this: &AgentSubmitEvent, respond: &JsValue);

    /// What the polyfill keeps on each document that has it: see its `page.js`.
    pub(super) type Page;
    #[wasm_bindgen(method, getter)]
    pub fn watch(this: &Page) -> JsValue;
    #[wasm_bindgen(method, setter)]
    pub fn set_watch(this: &Page, watch: &JsValue);
}

/// Any value, read as a `Record`. What is no object has no members.
pub(super) fn read_as<Record: JsCast>(value: impl AsRef<JsValue>) -> Record {
    to_object(value.as_ref()).unchecked_into()
}

pub(super) fn document_of(tool: &ToolInfo) -> Option<Document> {
    match tool.window() {
        Some(window) => window.unchecked_ref::<AnyWindow>().document().ok()?,
        None => own_document(),
    }
}

pub(super) fn own_document() -> Option<Document> {
    web_sys::window()?.document()
}

pub(super) fn page_of(document: &Document) -> Option<Page> {
    Reflect::get(document, &Symbol::for_("webmcp")).ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}
