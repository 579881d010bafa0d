//! What the front hands over: `Definition` in `npm/src/sdk-listing.ts`.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Definition;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Definition) -> JsValue;

    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Definition) -> JsValue;

    #[wasm_bindgen(method, getter)]
    pub fn description(this: &Definition) -> JsValue;

    /// The JSON Schema as it is listed.
    #[wasm_bindgen(method, getter)]
    pub fn schema(this: &Definition) -> String;

    /// The `~standard` property of a Standard Schema.
    #[wasm_bindgen(method, getter)]
    pub fn standard(this: &Definition) -> Option<Standard>;

    /// The tool's own input is the `value` of what is listed.
    #[wasm_bindgen(method, getter, js_name = isWrapped)]
    pub fn is_wrapped(this: &Definition) -> bool;

    #[wasm_bindgen(method, getter)]
    pub fn annotations(this: &Definition) -> Annotations;

    #[wasm_bindgen(method, getter)]
    pub fn confirm(this: &Definition) -> JsValue;

    #[wasm_bindgen(method, getter)]
    pub fn execute(this: &Definition) -> Function;

    #[wasm_bindgen(method, getter)]
    pub fn owner(this: &Definition) -> Option<Owner>;

    /// The same for each tool that a component offers in one place.
    pub type Owner;

    #[wasm_bindgen(method, catch)]
    pub fn change(this: &Owner, status: &Status) -> Result<(), JsValue>;

    /// How many of those tools have a call under way.
    #[wasm_bindgen(method, getter)]
    pub fn busy(this: &Owner) -> Option<u32>;

    #[wasm_bindgen(method, setter)]
    pub fn set_busy(this: &Owner, tools: u32);

    /// May give a promise, which settles once the framework has rendered.
    #[wasm_bindgen(method, getter)]
    pub fn rendered(this: &Owner) -> Option<Function>;

    pub type Status;

    #[wasm_bindgen(method, setter)]
    pub fn set_running(this: &Status, running: bool);

    #[wasm_bindgen(method, setter, js_name = lastError)]
    pub fn set_last_error(this: &Status, error: &JsValue);

    pub type Annotations;

    #[wasm_bindgen(method, getter, js_name = consequentialHint)]
    pub fn asks(this: &Annotations) -> bool;

    /// An input that is no object, as it is listed.
    pub type Wrapped;

    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Wrapped) -> JsValue;

    #[wasm_bindgen(method, setter)]
    pub fn set_value(this: &Wrapped, value: &JsValue);

    /// The second argument of `execute` and `confirm`.
    #[derive(Clone)]
    pub type Context;

    #[wasm_bindgen(method, setter)]
    pub fn set_signal(this: &Context, signal: Option<AbortSignal>);

    #[wasm_bindgen(method, setter)]
    pub fn set_prepared(this: &Context, prepared: &JsValue);

    #[wasm_bindgen(method, setter)]
    pub fn set_confirm(this: &Context, method: &JsValue);

    #[wasm_bindgen(method, setter, js_name = requestUserInteraction)]
    pub fn set_request_user_interaction(this: &Context, method: &JsValue);

    pub type Standard;

    #[wasm_bindgen(method, catch)]
    pub fn validate(this: &Standard, input: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(catch, js_name = reportError)]
    pub fn report_error(thrown: &JsValue) -> Result<(), JsValue>;
}
