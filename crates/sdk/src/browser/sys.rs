//! Bindings that `web-sys` and `js-sys` lack.

use wasm_bindgen::prelude::*;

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

    /// Calls back into wasm from inside a JavaScript `try`, which catches a trap.
    #[wasm_bindgen(catch, js_namespace = Reflect, js_name = apply)]
    pub(crate) fn try_call(
        function: &mut dyn FnMut(),
        this: &JsValue,
        arguments: &js_sys::Array,
    ) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = Object)]
    pub(crate) fn to_object(value: &JsValue) -> JsValue;
}
