//! Raw bindings, where web-sys has none that will do.

use js_sys::{Array, Function, JsString, Object, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Event, FormData, NodeList};

// For a node that may be a form or a document. These go through the prototype, where named elements cannot shadow them.
#[wasm_bindgen]
extern "C" {
    /// It runs many times for each element of a page, so it takes a name that is a JavaScript string already.
    #[wasm_bindgen(js_namespace = ["Element", "prototype", "getAttribute"], js_name = call)]
    pub fn attribute(element: &JsValue, name: &JsValue) -> Option<String>;
    #[wasm_bindgen(js_namespace = ["Element", "prototype", "getAttributeNames"], js_name = call)]
    pub fn attribute_names(element: &JsValue) -> Array;
    #[wasm_bindgen(js_namespace = ["Element", "prototype", "setAttribute"], js_name = call)]
    pub fn set_attribute(element: &JsValue, name: &str, value: &str);
    #[wasm_bindgen(js_namespace = ["Element", "prototype", "replaceChildren"], js_name = apply)]
    pub fn replace_children(element: &JsValue, children: &NodeList);
    #[wasm_bindgen(js_namespace = ["Node", "prototype", "contains"], js_name = call)]
    pub fn contains(ancestor: &JsValue, node: &JsValue) -> bool;
    #[wasm_bindgen(js_namespace = ["Document", "prototype", "getElementById"], js_name = call)]
    pub fn element_by_id(document: &JsValue, id: &str) -> JsValue;
    #[wasm_bindgen(js_namespace = ["Document", "prototype", "importNode"], js_name = call)]
    pub fn import_node(document: &JsValue, node: &JsValue, is_deep: bool) -> JsValue;
    #[wasm_bindgen(js_namespace = ["EventTarget", "prototype", "dispatchEvent"], js_name = call)]
    pub fn dispatch(target: &JsValue, event: &Event);
}

#[wasm_bindgen]
extern "C" {
    /// A form's controls can shadow these, so either may be an element.
    pub type PlainNode;
    #[wasm_bindgen(method, getter = firstElementChild)]
    pub fn first_element_child(this: &PlainNode) -> Option<Object>;
    #[wasm_bindgen(method, getter = textContent)]
    pub fn text_content(this: &PlainNode) -> JsValue;

    /// A field, an option or a button. A custom element's members are the page's code: they may throw, or give anything.
    pub type Control;
    #[wasm_bindgen(catch, method, getter)]
    pub fn name(this: &Control) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, getter = "type")]
    pub fn kind(this: &Control) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    pub fn value(this: &Control) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, setter)]
    pub fn set_value(this: &Control, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    pub fn form(this: &Control) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method, getter)]
    pub fn labels(this: &Control) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, method)]
    pub fn click(this: &Control) -> Result<(), JsValue>;

    #[wasm_bindgen(extends = FormData, js_name = FormData)]
    pub type SubmittedData;
    #[wasm_bindgen(catch, constructor, js_class = "FormData")]
    pub fn new(form: &JsValue, submitter: &JsValue) -> Result<SubmittedData, JsValue>;

    pub type FormDataEvent;
    #[wasm_bindgen(method, getter = formData)]
    pub fn form_data(this: &FormDataEvent) -> FormData;

    /// js-sys cannot catch the refusal of a currency code.
    #[wasm_bindgen(js_namespace = Intl)]
    pub type NumberFormat;
    #[wasm_bindgen(catch, constructor, js_namespace = Intl)]
    pub fn new(locale: Option<&str>, options: &JsValue) -> Result<NumberFormat, JsValue>;
    #[wasm_bindgen(method)]
    pub fn format(this: &NumberFormat, number: f64) -> String;

    #[wasm_bindgen(thread_local_v2, js_name = decodeURIComponent)]
    pub static DECODE_URI_COMPONENT: Function;

    pub type ModelContext;
    #[wasm_bindgen(catch, method, js_name = getTools)]
    pub fn get_tools(this: &ModelContext) -> Result<JsValue, JsValue>;

    pub type JQuery;
    #[wasm_bindgen(catch, js_name = jQuery)]
    pub fn jquery(element: &JsValue) -> Result<JQuery, JsValue>;
    #[wasm_bindgen(catch, method)]
    pub fn trigger(this: &JQuery, event: &str) -> Result<(), JsValue>;
}

// web-sys would copy a page's text into wasm, and takes no `TrustedHTML`.
#[wasm_bindgen]
extern "C" {
    pub type TextDecoder;
    #[wasm_bindgen(catch, constructor)]
    pub fn new(encoding: &str) -> Result<TextDecoder, JsValue>;
    #[wasm_bindgen(method)]
    pub fn decode(this: &TextDecoder, bytes: &Uint8Array, options: &JsValue) -> JsString;

    #[wasm_bindgen(js_name = DOMParser)]
    pub type DomParser;
    #[wasm_bindgen(constructor, js_class = "DOMParser")]
    pub fn new() -> DomParser;
    #[wasm_bindgen(catch, method, js_class = "DOMParser", js_name = parseFromString)]
    pub fn parse(this: &DomParser, html: &JsValue, kind: &str) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(extends = web_sys::HtmlTemplateElement)]
    pub type Template;
    #[wasm_bindgen(catch, method, setter = innerHTML)]
    pub fn set_trusted_html(this: &Template, html: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, method, js_name = setHTML)]
    pub fn set_sanitised_html(this: &Template, html: &JsValue) -> Result<(), JsValue>;

    pub type PolicyFactory;
    #[wasm_bindgen(thread_local_v2, js_name = trustedTypes)]
    pub static TRUSTED_TYPES: Option<PolicyFactory>;
    #[wasm_bindgen(catch, method, js_name = createPolicy)]
    pub fn create_policy(this: &PolicyFactory, name: &str, rules: &JsValue) -> Result<Policy, JsValue>;

    pub type Policy;
    #[wasm_bindgen(method, js_name = createHTML)]
    pub fn create_html(this: &Policy, html: &JsValue) -> JsValue;
}

#[wasm_bindgen(module = "/js/theme.js")]
extern "C" {
    /// Some of the page's functions, wrapped until `end`.
    pub type Wrapping;
    #[wasm_bindgen(method)]
    pub fn end(this: &Wrapping);
    #[wasm_bindgen(js_name = catchSubmit)]
    pub fn catch_submit(form: &JsValue, on_submit: &Closure<dyn Fn()>) -> Wrapping;

    #[wasm_bindgen(extends = Wrapping)]
    pub type RequestCounter;
    #[wasm_bindgen(method, getter)]
    pub fn pending(this: &RequestCounter) -> u32;
    #[wasm_bindgen(js_name = countRequests)]
    pub fn count_requests() -> RequestCounter;
}
