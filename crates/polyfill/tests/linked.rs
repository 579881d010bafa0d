//! The polyfill as a Rust app links it: the shell comes as snippets, and the engine and forms share one instance.
#![cfg(target_family = "wasm")]

use js_sys::{Array, Function, JSON, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use webmcp_wasm_polyfill::forms::Form;

wasm_bindgen_test_configure!(run_in_browser);

#[wasm_bindgen]
extern "C" {
    type Context;
    #[wasm_bindgen(thread_local_v2, js_namespace = document, js_name = modelContext)]
    static CONTEXT: Context;
    #[wasm_bindgen(method, catch, js_name = registerTool)]
    async fn register_tool(this: &Context, tool: &JsValue) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = callTool)]
    async fn call_tool(this: &Context, name: &str, input: &str) -> Result<JsValue, JsValue>;

    type Element;
    #[wasm_bindgen(js_namespace = document, js_name = createElement)]
    fn create_element(tag: &str) -> Element;
    #[wasm_bindgen(js_namespace = ["document", "body"])]
    fn append(element: &Element);
    #[wasm_bindgen(method, setter = innerHTML)]
    fn set_inner_html(this: &Element, html: &str);
    #[wasm_bindgen(method, getter = firstChild)]
    fn first_child(this: &Element) -> JsValue;
}

fn context() -> Context {
    webmcp_wasm_polyfill::install();
    CONTEXT.with(|context| JsValue::clone(context).unchecked_into())
}

fn mount(html: &str) -> Element {
    let holder = create_element("div");
    holder.set_inner_html(html);
    append(&holder);
    holder
}

fn json(value: &JsValue) -> String {
    JSON::stringify(value).unwrap().into()
}

#[wasm_bindgen_test]
async fn a_rust_closure_is_a_tool_that_keeps_its_name() {
    let tool = JSON::parse(r#"{"name": "twice", "description": "d"}"#).unwrap();
    let execute = Closure::<dyn Fn(JsValue) -> Array>::new(|input| Array::of2(&input, &input));
    Reflect::set(&tool, &"execute".into(), &execute.into_js_value()).unwrap();
    context().register_tool(&tool).await.unwrap();

    assert_eq!(json(&context().call_tool("twice", r#"{"n":1}"#).await.unwrap()), r#"[{"n":1},{"n":1}]"#);
    let refusal = context().register_tool(&tool).await.unwrap_err();
    assert_eq!(Reflect::get(&refusal, &"name".into()).unwrap(), "InvalidStateError");
}

#[wasm_bindgen_test]
async fn a_tool_form_is_filled_and_answered() {
    mount(
        r#"<form toolname="greet" tooldescription="d" toolautosubmit
            onsubmit="event.preventDefault(); event.respondWith('Hello ' + who.value)"><input name="who"></form>"#,
    );
    assert_eq!(context().call_tool("greet", r#"{"who":"Comet"}"#).await.unwrap(), "Hello Comet");
}

#[wasm_bindgen_test]
async fn an_ordinary_form_follows_the_same_rules() {
    let form =
        Form::new(&mount(r#"<form><input type="number" name="n" max="3" step="any" required></form>"#).first_child());
    assert_eq!(
        json(&form.input_schema()),
        r#"{"type":"object","properties":{"n":{"type":"number","maximum":3}},"required":["n"]}"#
    );
    assert_eq!(form.plan(&JSON::parse(r#"{"m":1}"#).unwrap()).err().unwrap(), r#""m" is not a parameter of this form"#);

    let mut fill = form.plan(&JSON::parse(r#"{"n":4}"#).unwrap()).ok();
    let filled = Promise::new(&mut |resolve: Function, _| {
        fill.take().unwrap().run(|| true, move |ended| drop(resolve.call1(&JsValue::NULL, &ended.is_ok().into())));
    });
    assert_eq!(JsFuture::from(filled).await.unwrap(), true);
    assert_eq!(form.broken_constraints().unwrap(), r#""n" is above its maximum"#);
}
