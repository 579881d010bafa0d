//! The storefront in a Rust app: the script tag's front, over the SDK that the app links.

use std::cell::OnceCell;
use std::rc::Rc;

use js_sys::{Function, JSON, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::AbortSignal;
use webmcp_wasm::{Call, Question, Tool, ToolError};
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::wait::resolve;

use crate::caller::Terms;
use crate::convert::{from_js, to_js};
use crate::options::Options;
use crate::shop::Shop;
use crate::{tools, wait};

#[wasm_bindgen(module = "/js/front.js")]
extern "C" {
    #[wasm_bindgen(js_name = createStorefront)]
    fn create_storefront(
        context: &JsValue,
        register: &Function,
        when_agent_near: &Function,
        serve: &JsValue,
        is_valid_name: &Function,
    ) -> Function;
}

#[wasm_bindgen]
extern "C" {
    /// A tool as `front.js` offers it.
    type Definition;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Definition) -> String;
    #[wasm_bindgen(method, getter)]
    fn title(this: &Definition) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn description(this: &Definition) -> String;
    #[wasm_bindgen(method, getter = inputSchema)]
    fn input_schema(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn annotations(this: &Definition) -> Hints;
    #[wasm_bindgen(method, getter)]
    fn execute(this: &Definition) -> Function;
    #[wasm_bindgen(method, getter)]
    fn confirm(this: &Definition) -> Option<Function>;

    type Hints;
    #[wasm_bindgen(method, getter = readOnlyHint)]
    fn is_read_only(this: &Hints) -> bool;
    #[wasm_bindgen(method, getter = untrustedContentHint)]
    fn is_untrusted(this: &Hints) -> bool;

    type RegisterOptions;
    #[wasm_bindgen(method, getter)]
    fn signal(this: &RegisterOptions) -> AbortSignal;
}

// wasm-bindgen copies only the files that are named, and `front.js` imports these.
#[wasm_bindgen(module = "/js/definitions.js")]
extern "C" {
    #[wasm_bindgen(js_name = shopTools)]
    fn _shop_tools();
}

#[wasm_bindgen(module = "/js/slots.js")]
extern "C" {
    #[wasm_bindgen(js_name = createSlots)]
    fn _create_slots();
}

thread_local!(static FRONT: OnceCell<Function> = const { OnceCell::new() });

/// The tools that a page is to get.
///
/// ```
/// use webmcp_wasm_storefront::{Options, Storefront};
///
/// # async fn example(shop: impl webmcp_wasm_storefront::shop::Shop + 'static) -> Result<(), String> {
/// Storefront::new(Options { read: true, ..Options::default() }).cart().shop(shop).start().await
/// # }
/// ```
#[must_use]
pub struct Storefront {
    options: Options,
    has_cart: bool,
    shop: Option<Rc<dyn Shop>>,
}

/// Starts a [`Storefront`] with no cart tools, on the shop that the page shows itself to be.
///
/// # Errors
///
/// As [`Storefront::start`].
pub async fn start(options: Options) -> Result<(), String> {
    Storefront::new(options).start().await
}

impl Storefront {
    /// With no cart tools so far.
    pub fn new(options: Options) -> Self {
        Self { options, has_cart: false, shop: None }
    }

    /// Adds `add_to_cart`, `view_cart`, `update_cart_line` and `go_to_checkout`.
    pub fn cart(self) -> Self {
        Self { has_cart: true, ..self }
    }

    /// Puts the app's own shop behind the tools, in place of WooCommerce or the markup.
    pub fn shop(self, shop: impl Shop + 'static) -> Self {
        Self { shop: Some(Rc::new(shop)), ..self }
    }

    /// Offers the tools for the life of the page. Completes once the page is parsed and they are listed.
    /// A further call adds to the earlier ones.
    ///
    /// `document.modelContext` has to be there already: see `webmcp_wasm_polyfill::install`.
    /// Does nothing outside a browser.
    ///
    /// # Errors
    ///
    /// For an action name that no tool can have, or an `ignore` that is no selector. Nothing is switched on then.
    pub async fn start(self) -> Result<(), String> {
        let Some(context) = webmcp_wasm_dom::model_context() else { return Ok(()) };
        wait::until_parsed().await;
        let options = to_js(&self.options);
        js::set_field(&options, "cart", &self.has_cart.into());
        let left_out = to_js(&self.shop.as_ref().map(|shop| shop.left_out()));
        if let Some(shop) = self.shop {
            tools::use_shop(shop);
        }
        let front = FRONT.with(|front| front.get_or_init(|| create_front(&context)).clone());
        let started = resolve(front.call2(&JsValue::UNDEFINED, &options, &left_out)).await;
        started.map(drop).map_err(|thrown| ToolError::from_js(thrown).to_string())
    }
}

fn create_front(context: &JsValue) -> Function {
    let serve = Closure::<dyn Fn(String, JsValue, String, JsValue, JsValue) -> Promise>::new(
        |job: String, settings, name: String, input, call| {
            future_to_promise(async move { tools::serve(&job, settings, &name, input, call).await })
        },
    );
    let register = js::function(|definition, options| {
        future_to_promise(register(definition.unchecked_ref(), options.unchecked_ref())).into()
    });
    // The app has paid for all of the code already, so nothing waits for an agent.
    let at_once = js::function(|work, _| work.unchecked_ref::<Function>().call0(&JsValue::UNDEFINED).unwrap_throw());
    let is_valid_name = js::function(|name, _| webmcp_wasm_polyfill::is_valid_name(&js::display(&name)).into());
    create_storefront(context, &register, &at_once, &serve.into_js_value(), &is_valid_name)
}

fn register(
    definition: &Definition,
    options: &RegisterOptions,
) -> impl Future<Output = Result<JsValue, JsValue>> + use<> {
    let registration = tool_of(definition).register();
    let verdict = registration.map(|registration| {
        let verdict = registration.ready();
        gloo_events::EventListener::once(&options.signal(), "abort", move |_| drop(registration)).forget();
        verdict
    });
    async { Ok(verdict?.await.map(|()| JsValue::UNDEFINED)?) }
}

fn tool_of(definition: &Definition) -> Tool {
    let (name, description, execute) = (definition.name(), definition.description(), definition.execute());
    let schema = JSON::stringify(&definition.input_schema()).map(String::from).unwrap_or_default();
    let run = async move |(input, terms), call| invoke(&execute, &input, call, &terms).await;
    let mut tool = if let Some(confirm) = definition.confirm() {
        let prepare = async move |input, call| {
            let terms = js::field(&invoke(&confirm, &input, call, &JsValue::UNDEFINED).await?, "value");
            Ok((question(&terms), (input, terms)))
        };
        Tool::untyped_prepared(name, description, schema, prepare, run)
    } else {
        Tool::untyped(name, description, schema, async move |input, call| run((input, JsValue::UNDEFINED), call).await)
    };
    if definition.annotations().is_read_only() {
        tool = tool.read_only();
    }
    if definition.annotations().is_untrusted() {
        tool = tool.untrusted_content();
    }
    definition.title().into_iter().fold(tool, Tool::title)
}

fn question(terms: &JsValue) -> Question {
    let Terms { details, .. } = from_js(terms.clone()).unwrap_or_default();
    details.into_iter().fold(Question::default(), |question, (label, value)| question.detail(label, value))
}

/// Calls a definition's function as JavaScript's SDK would.
async fn invoke(function: &Function, input: &JsValue, call: Call, prepared: &JsValue) -> Result<JsValue, ToolError> {
    let signal = call.signal().into();
    let confirm = Closure::<dyn Fn(JsValue) -> Promise>::new(move |asked: JsValue| {
        let call = call.clone();
        future_to_promise(async move {
            call.confirm(question(&asked)).await.map(|()| JsValue::UNDEFINED).map_err(|error| error.to_thrown())
        })
    });
    let caller = js::record(&[("signal", &signal), ("prepared", prepared), ("confirm", &confirm.into_js_value())]);
    resolve(function.call2(&JsValue::UNDEFINED, input, &caller)).await.map_err(ToolError::from_js)
}
