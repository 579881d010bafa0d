//! Raw bindings: the shell's objects, its helpers, and the few globals that web-sys would wrap too heavily.

use js_sys::{Array, Function, JsString, Map, Object, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, EventTarget};

#[wasm_bindgen]
extern "C" {
    /// What the shell gives the engine, and the engine gives the forms.
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method, getter)]
    pub fn context(this: &Host) -> EventTarget;
    /// The registrations that the shell has kept so far.
    #[wasm_bindgen(method, getter)]
    pub fn kept(this: &Host) -> Map;
    /// Given when the engine runs only to give a complete API the forms that it lacks. There is then no shell.
    #[wasm_bindgen(method, getter = lacksForms)]
    pub fn lacks_forms(this: &Host) -> Option<Object>;

    /// A call of the API with its arguments converted. See `js/shell.js`.
    #[derive(Clone)]
    pub type Request;
    #[wasm_bindgen(method, getter)]
    pub fn op(this: &Request) -> u32;
    #[wasm_bindgen(method)]
    pub fn resolve(this: &Request, value: &JsValue);
    #[wasm_bindgen(method)]
    pub fn reject(this: &Request, error: &JsValue);
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &Request) -> Option<AbortSignal>;
    #[wasm_bindgen(method, getter = queued)]
    fn queued_flag(this: &Request) -> Option<bool>;
    #[wasm_bindgen(method, setter)]
    pub fn set_queued(this: &Request, queued: bool);
    /// Whether the parser was still at work at the time of the call.
    #[wasm_bindgen(method, getter)]
    pub fn parsing(this: &Request) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn origins(this: &Request) -> Option<Array>;
    #[wasm_bindgen(method, getter)]
    pub fn tool(this: &Request) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn input(this: &Request) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn host(this: &Request) -> JsValue;

    /// A tool as it was registered. Its texts stay in JavaScript; a script tool's is its `Request`.
    #[derive(Clone)]
    pub type Definition;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, getter = name)]
    pub fn name_text(this: &Definition) -> Option<String>;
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
    #[wasm_bindgen(method, getter)]
    pub fn execute(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, getter = isForm)]
    fn form_flag(this: &Definition) -> Option<bool>;
    #[wasm_bindgen(method, getter = id)]
    fn assigned_id(this: &Definition) -> Option<u32>;
    #[wasm_bindgen(method, setter)]
    pub fn set_id(this: &Definition, id: u32);
    #[wasm_bindgen(method, getter)]
    pub fn owner(this: &Definition) -> JsValue;
    #[wasm_bindgen(method, setter)]
    pub fn set_owner(this: &Definition, owner: &JsValue);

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

impl Request {
    /// Whether it has had to wait, so that signals may have aborted since.
    pub fn queued(&self) -> bool {
        self.queued_flag().unwrap_or_default()
    }
}

impl Definition {
    pub fn is_form(&self) -> bool {
        self.form_flag().unwrap_or_default()
    }

    /// Ties a listed tool to one registration. Zero until registered.
    pub fn id(&self) -> u32 {
        self.assigned_id().unwrap_or_default()
    }
}

// wasm-bindgen ships a file of `js/` only if a block names it, and they import one another.

#[wasm_bindgen(module = "/js/linked.js")]
extern "C" {
    pub fn install(start_part: &Function);
    #[wasm_bindgen(js_name = installAdditions)]
    pub fn install_additions();
}

#[wasm_bindgen(module = "/js/page.js")]
extern "C" {
    /// Resolves once no registration is on its way.
    pub fn released() -> Promise;
}

#[wasm_bindgen(module = "/js/admit.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn admit(request: &Request, is_taken: bool) -> Result<(), JsValue>;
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
    #[wasm_bindgen(js_name = interact)]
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
    #[wasm_bindgen(js_name = isForeignTool)]
    pub fn is_foreign_tool(tool: &JsValue) -> bool;
    #[wasm_bindgen(js_name = definitionOf)]
    pub fn definition_of(tool: &JsValue) -> Option<Definition>;
    #[wasm_bindgen(js_name = pushTool)]
    pub fn push_tool(list: &Array, definition: &Definition);
    #[wasm_bindgen(js_name = runTool)]
    pub fn run_tool(
        execute: &JsValue,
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
    pub fn shadow_roots_in(node: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = afterMethod)]
    pub fn after_method(interface: &str, key: &str, after: &Function);
}

#[wasm_bindgen(module = "/js/windows.js")]
extern "C" {
    #[wasm_bindgen(js_name = isSameOrigin)]
    pub fn is_same_origin(window: &JsValue) -> bool;
    #[wasm_bindgen(js_name = originOf)]
    pub fn origin_of(window: &JsValue) -> String;
    #[wasm_bindgen(js_name = parentOf)]
    pub fn parent_of(window: &JsValue) -> JsValue;
    #[wasm_bindgen(js_name = childrenOf)]
    pub fn children_of(window: &JsValue) -> JsValue;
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
