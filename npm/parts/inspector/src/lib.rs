//! `webmcp.inspect()`: the Yew inspector as an app of its own.

use std::cell::RefCell;

use js_sys::TypeError;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};
use webmcp_yew::{Inspector, InspectorProps};
use yew::{AppHandle, Renderer};

#[wasm_bindgen]
extern "C" {
    /// `InspectOptions` of `npm/src/inspector.ts`.
    pub type Options;
    #[wasm_bindgen(method, getter)]
    fn open(this: &Options) -> JsValue;
    #[wasm_bindgen(method, getter = into)]
    fn parent(this: &Options) -> JsValue;
}

struct Shown {
    holder: HtmlElement,
    app: AppHandle<Inspector>,
}

thread_local! {
    static SHOWN: RefCell<Option<Shown>> = const { RefCell::new(None) };
}

/// Shows the inspector in place of any earlier one, and gives the function that takes it away.
#[wasm_bindgen]
pub fn inspect(options: Option<Options>) -> Result<JsValue, JsValue> {
    let open = options.as_ref().map(Options::open).is_none_or(|open| open.is_undefined() || open.is_truthy());
    let parent = options.as_ref().map(Options::parent).filter(|parent| !parent.is_undefined());
    let parent =
        parent.map(JsCast::dyn_into::<Element>).transpose().map_err(|_| TypeError::new("into must be an element"))?;
    let props = InspectorProps { inline: parent.is_some(), open };

    let document = web_sys::window().and_then(|window| window.document()).ok_or("There is no document")?;
    let holder: HtmlElement = document.create_element("webmcp-inspector-app")?.unchecked_into();
    holder.style().set_css_text("all: initial !important; display: contents !important");
    // Beside the body, where the page's selectors do not count it and its router does not replace it.
    parent.or_else(|| document.document_element()).ok_or("The document is empty")?.append_child(&holder)?;

    let app = Renderer::<Inspector>::with_root_and_props(holder.clone().into(), props).render();
    remove(SHOWN.replace(Some(Shown { holder: holder.clone(), app })));
    let remove_this = move || remove(SHOWN.with_borrow_mut(|shown| shown.take_if(|shown| shown.holder == holder)));
    Ok(Closure::<dyn Fn()>::new(remove_this).into_js_value())
}

fn remove(shown: Option<Shown>) {
    if let Some(Shown { holder, app }) = shown {
        app.destroy();
        holder.remove();
    }
}
