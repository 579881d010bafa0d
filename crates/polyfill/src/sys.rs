//! Raw bindings: the shell's objects, its helpers, and the few globals that js-sys would wrap too heavily.

use js_sys::{Array, Function, JsString, Map, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, Event, EventTarget, MessageEvent, Window};

#[wasm_bindgen]
extern "C" {
    /// What the shell gives the engine, and the engine gives the forms.
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method, getter)]
    pub fn context(this: &Host) -> Context;
    /// The registrations that the shell has kept so far.
    #[wasm_bindgen(method, getter = tools)]
    pub fn kept(this: &Host) -> Map;
    /// Given when the engine runs only to give a complete API the forms that it lacks. There is then no shell.
    #[wasm_bindgen(method, getter = host)]
    pub fn lacks_forms(this: &Host) -> Option<HostApi>;
    #[wasm_bindgen(method, getter = ToolActivatedEvent)]
    pub fn activated_event(this: &Host) -> Option<Function>;
    #[wasm_bindgen(method, getter = ToolCancelEvent)]
    pub fn cancel_event(this: &Host) -> Option<Function>;
    /// Resolves a `FormsModule`, for "forms".
    #[wasm_bindgen(method)]
    pub fn load(this: &Host, part: &str) -> Promise;

    /// `document.modelContext`, with our additions.
    #[wasm_bindgen(extends = EventTarget)]
    pub type Context;
    #[wasm_bindgen(method, js_name = callTool)]
    pub fn call_tool(this: &Context, name: &JsValue, input: &JsValue) -> JsValue;

    /// A host's API, of which only `registerTool` is assumed, and that may throw.
    pub type HostApi;
    #[wasm_bindgen(method, catch, js_name = registerTool)]
    pub fn register_tool(this: &HostApi, tool: &JsValue, options: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = unregisterTool)]
    pub fn unregister_tool(this: &HostApi, name: &str) -> Result<JsValue, JsValue>;

    /// A tool as it was registered. Its texts stay in JavaScript.
    #[derive(Clone, PartialEq)]
    pub type Definition;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, getter = name)]
    pub fn name_text(this: &Definition) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn description(this: &Definition) -> JsString;
    #[wasm_bindgen(method, getter)]
    pub fn annotations(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, getter = inputSchema)]
    pub fn input_schema(this: &Definition) -> Option<JsString>;
    #[wasm_bindgen(method, getter = outputSchema)]
    pub fn output_schema(this: &Definition) -> Option<JsString>;

    /// The document that has a tool, as its listed tools show it.
    #[derive(Clone, PartialEq)]
    pub type Owner;
    #[wasm_bindgen(method, setter)]
    pub fn set_gone(this: &Owner, gone: bool);

    /// The registration that a listed tool stands for.
    pub type Listed;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Listed) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Listed) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn owner(this: &Listed) -> Owner;

    #[wasm_bindgen(thread_local_v2, js_name = window)]
    static WINDOW: Window;

    #[wasm_bindgen(catch, js_namespace = JSON, js_name = parse)]
    pub fn parse_json(text: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = JSON, js_name = stringify)]
    pub fn to_json(value: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = String)]
    pub fn to_text(value: &JsValue) -> JsString;
    #[wasm_bindgen(js_name = Number)]
    pub fn to_number(text: &str) -> f64;
    #[wasm_bindgen(catch, js_name = RegExp)]
    pub fn compile_pattern(pattern: &JsValue, flags: &str) -> Result<JsValue, JsValue>;
}

pub fn window() -> Window {
    WINDOW.with(Clone::clone)
}

// The requests of `js/shell.js`: calls of the API, with their arguments converted.
#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Request;
    #[wasm_bindgen(method)]
    pub fn resolve(this: &Request, value: &JsValue);
    #[wasm_bindgen(method)]
    pub fn reject(this: &Request, error: &JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &Request) -> Option<AbortSignal>;
    /// Whether it has had to wait, so that signals may have aborted since.
    #[wasm_bindgen(method, getter)]
    pub fn queued(this: &Request) -> Option<bool>;
    #[wasm_bindgen(method, setter)]
    pub fn set_queued(this: &Request, queued: bool);

    #[wasm_bindgen(extends = Request)]
    #[derive(Clone, PartialEq)]
    pub type Register;
    #[wasm_bindgen(method, getter)]
    pub fn definition(this: &Register) -> Definition;
    #[wasm_bindgen(method, getter = origins)]
    pub fn exposed_to(this: &Register) -> Option<Array>;
    /// Whether the parser was still at work at the time of the call.
    #[wasm_bindgen(method, getter = loading)]
    pub fn parsing(this: &Register) -> bool;

    #[wasm_bindgen(extends = Request)]
    pub type Unregister;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Unregister) -> String;
    /// Given if it is this registration's signal that ends it.
    #[wasm_bindgen(method, getter = tool)]
    pub fn registration(this: &Unregister) -> Option<Register>;

    #[wasm_bindgen(extends = Request)]
    pub type List;
    #[wasm_bindgen(method, getter = origins)]
    pub fn wanted_origins(this: &List) -> Option<Array>;

    #[wasm_bindgen(extends = Request)]
    pub type Execute;
    #[wasm_bindgen(method, getter)]
    pub fn tool(this: &Execute) -> JsValue;
    /// JSON text, or `Unserialisable`.
    #[wasm_bindgen(method, getter)]
    pub fn input(this: &Execute) -> JsValue;

    /// What `toJson` in `js/idl.js` gives in place of text.
    pub type Unserialisable;
    #[wasm_bindgen(method, getter)]
    pub fn error(this: &Unserialisable) -> JsValue;

    #[wasm_bindgen(extends = Request)]
    pub type Feed;
    #[wasm_bindgen(method, getter)]
    pub fn host(this: &Feed) -> HostApi;

    pub type Delivery;
    #[wasm_bindgen(method, getter)]
    pub fn event(this: &Delivery) -> MessageEvent;

    pub type Look;
    #[wasm_bindgen(method, getter)]
    pub fn event(this: &Look) -> DiscoveryEvent;

    /// Chrome DevTools MCP's `devtoolstooldiscovery`.
    #[wasm_bindgen(extends = Event)]
    pub type DiscoveryEvent;
    #[wasm_bindgen(method, catch, js_name = respondWith)]
    pub fn respond_with(this: &DiscoveryEvent, group: &JsValue) -> Result<(), JsValue>;
}

// Between the engine and the forms, which may be two wasm instances.
#[wasm_bindgen]
extern "C" {
    pub type FormsModule;
    #[wasm_bindgen(method)]
    pub fn start(this: &FormsModule, engine: &JsValue) -> FormsPart;

    /// What the engine gives the forms.
    pub type EnginePart;
    #[wasm_bindgen(method, getter)]
    pub fn host(this: &EnginePart) -> Host;
    /// The tool forms that it has come across, in that order.
    #[wasm_bindgen(method, getter)]
    pub fn found(this: &EnginePart) -> Array;
    /// Lists a form's tool if its name is free, or as a new schema for `previous`, and says whether it did.
    #[wasm_bindgen(method)]
    pub fn declare(this: &EnginePart, definition: &Definition, previous: Option<&Definition>) -> bool;
    #[wasm_bindgen(method)]
    pub fn withdraw(this: &EnginePart, definition: &Definition);

    /// What the forms give the engine.
    pub type FormsPart;
    /// Takes a shadow root that has just been attached.
    #[wasm_bindgen(method)]
    pub fn watch(this: &FormsPart, root: &JsValue);
    #[wasm_bindgen(method, js_name = dropRemoved)]
    pub fn drop_removed(this: &FormsPart);
    /// Brings every tool up to date.
    #[wasm_bindgen(method)]
    pub fn refresh(this: &FormsPart);
}

// wasm-bindgen ships a file of `js/` only if a block names it, and they import one another.

#[wasm_bindgen(module = "/js/linked.js")]
extern "C" {
    pub fn install(start_engine: &Function, start_forms: &Function);
}

#[wasm_bindgen(module = "/js/page.js")]
extern "C" {
    /// Resolves once no registration is on its way.
    pub fn released() -> Promise;
}

#[wasm_bindgen(module = "/js/admit.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn admit(request: &Register, is_taken: bool) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = isValidName)]
    pub fn is_valid_name(name: &str) -> bool;
}

#[wasm_bindgen(module = "/js/install.js")]
extern "C" {
    #[wasm_bindgen(js_name = install)]
    fn ship_install();
}

#[wasm_bindgen(module = "/js/calling.js")]
extern "C" {
    #[wasm_bindgen(js_name = requestUserInteraction)]
    fn ship_calling();
}

#[wasm_bindgen(module = "/js/shell.js")]
extern "C" {
    #[wasm_bindgen(js_name = defineShell)]
    fn ship_shell();
}

#[wasm_bindgen(module = "/js/additions.js")]
extern "C" {
    #[wasm_bindgen(js_name = addExtras)]
    fn ship_additions();
}

#[wasm_bindgen(module = "/js/idl.js")]
extern "C" {
    #[wasm_bindgen(js_name = toAnnotations)]
    pub fn to_annotations(value: &JsValue) -> JsValue;
}

#[wasm_bindgen(module = "/js/tools.js")]
extern "C" {
    #[wasm_bindgen(js_name = defineToolInterface)]
    pub fn define_tool_interface();
    #[wasm_bindgen(js_name = ownerOf)]
    pub fn owner_of(window: &Window, origin: &str) -> Owner;
    #[wasm_bindgen(js_name = isForeignTool)]
    pub fn is_foreign_tool(tool: &JsValue) -> bool;
    #[wasm_bindgen(js_name = registrationOf)]
    pub fn registration_of(tool: &JsValue) -> Option<Listed>;
    #[wasm_bindgen(js_name = pushTool)]
    pub fn push_tool(list: &Array, definition: &Definition, id: u32, owner: &Owner);
    #[wasm_bindgen(js_name = runTool)]
    pub fn run_tool(
        definition: &Definition,
        input: &JsValue,
        signal: &AbortSignal,
        id: u32,
        fulfilled: &Function,
        failed: &Function,
    );
}

#[wasm_bindgen(module = "/js/dom.js")]
extern "C" {
    #[wasm_bindgen(js_name = shadowRootsIn)]
    pub fn shadow_roots_in(node: &JsValue) -> Option<Array>;
    #[wasm_bindgen(js_name = afterMethod)]
    pub fn after_method(interface: &str, key: &str, after: &Function);
    #[wasm_bindgen(js_name = fireToolEvent)]
    pub fn fire_tool_event(context: &Context, interface: &Function, event: &str, tool_name: &JsValue);
}

#[wasm_bindgen(module = "/js/windows.js")]
extern "C" {
    #[wasm_bindgen(js_name = isSameOrigin)]
    pub fn is_same_origin(window: &Window) -> bool;
    #[wasm_bindgen(js_name = originOf)]
    pub fn origin_of(window: &Window) -> String;
    #[wasm_bindgen(js_name = parentOf)]
    pub fn parent_of(window: &Window) -> Option<Window>;
    #[wasm_bindgen(js_name = childrenOf)]
    pub fn children_of(window: &Window) -> Array;
    #[wasm_bindgen(js_name = runsOurScript)]
    pub fn runs_our_script(window: &Window) -> bool;
    #[wasm_bindgen(js_name = browserForbidsTools)]
    pub fn browser_forbids_tools() -> bool;
    #[wasm_bindgen(js_name = greetFrames)]
    pub fn greet_frames();
    #[wasm_bindgen(js_name = isMirroredByTop)]
    pub fn is_mirrored_by_top() -> bool;
}

#[wasm_bindgen(module = "/js/submit.js")]
extern "C" {
    #[wasm_bindgen(js_name = extendSubmitEvent)]
    pub fn extend_submit_event(claim: &Function, respond: &Function) -> Function;
}
