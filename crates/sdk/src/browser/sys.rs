//! Bindings that `web-sys` and `js-sys` lack.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::Window;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = web_sys::EventTarget)]
    pub(crate) type ModelContext;

    #[wasm_bindgen(method, catch, js_name = registerTool)]
    pub(crate) fn register_tool(this: &ModelContext, tool: &JsValue, options: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = getTools)]
    pub(crate) fn get_tools(this: &ModelContext, options: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = executeTool)]
    pub(crate) fn execute_tool(
        this: &ModelContext,
        tool: &JsValue,
        input: &JsValue,
        options: &JsValue,
    ) -> Result<JsValue, JsValue>;

    /// Without the polyfill, the API may be a host's bare object.
    #[wasm_bindgen(method, getter, js_name = addEventListener)]
    pub(crate) fn listening_method(this: &ModelContext) -> JsValue;

    /// `execute`'s second argument. Hosts differ, so any member may be missing.
    #[derive(Clone)]
    pub(crate) type CallOptions;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn signal(this: &CallOptions) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = requestUserInteraction)]
    pub(crate) fn interaction_method(this: &CallOptions) -> JsValue;
    #[wasm_bindgen(method, catch, js_name = requestUserInteraction)]
    pub(crate) fn request_user_interaction(this: &CallOptions, callback: &Function) -> Result<JsValue, JsValue>;

    /// An item of `getTools`. Likewise.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) type ListedTool;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn name(this: &ListedTool) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn title(this: &ListedTool) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn description(this: &ListedTool) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn origin(this: &ListedTool) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = inputSchema)]
    pub(crate) fn input_schema(this: &ListedTool) -> JsValue;
    #[wasm_bindgen(method, getter, js_name = outputSchema)]
    pub(crate) fn output_schema(this: &ListedTool) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn annotations(this: &ListedTool) -> JsValue;
    /// The draft says `source`, and Chromium 156 `window`.
    #[wasm_bindgen(method, getter)]
    pub(crate) fn source(this: &ListedTool) -> Option<Window>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn window(this: &ListedTool) -> Option<Window>;

    /// The `detail` of an event of the call log.
    pub(crate) type LoggedCall;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn tool(this: &LoggedCall) -> String;
    #[wasm_bindgen(method, getter, js_name = startedAt)]
    pub(crate) fn started_at(this: &LoggedCall) -> f64;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn duration(this: &LoggedCall) -> f64;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn outcome(this: &LoggedCall) -> String;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn input(this: &LoggedCall) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn result(this: &LoggedCall) -> Option<String>;

    /// Calls back into wasm from inside a JavaScript `try`, which catches a trap.
    #[wasm_bindgen(catch, js_namespace = Reflect, js_name = apply)]
    pub(crate) fn try_call(
        function: &mut dyn FnMut(),
        this: &JsValue,
        arguments: &js_sys::Array,
    ) -> Result<(), JsValue>;
}

/// `value` as a `T`, if it is an object at all. It may come from another frame, so `instanceof` would not do.
pub(crate) fn object<T: JsCast>(value: JsValue) -> Option<T> {
    value.is_object().then(|| value.unchecked_into())
}
