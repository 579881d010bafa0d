//! A panel in which a person does what an agent would: list the page's tools, and call them.

mod advice;
mod api;
mod calls;
mod card;
mod entry;
mod fields;
mod form;
mod json;
mod log;
mod panel;
mod sys;
mod unlisted;
mod watch;

use gloo_events::EventListener;
use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::{CssStyleSheet, Element, HtmlElement, ShadowRootInit, ShadowRootMode};
use yew::prelude::*;

use panel::Panel;

/// These stop at the inspector. A page would take a key typed in it for a shortcut, or a click for a click outside.
const OWN_EVENTS: [&str; 12] = [
    "keydown",
    "keypress",
    "keyup",
    "input",
    "copy",
    "cut",
    "paste",
    "click",
    "dblclick",
    "pointerdown",
    "mousedown",
    "touchstart",
];

/// How an [`Inspector`] is shown.
///
/// ```
/// let _ = yew::html! { <webmcp_yew::Inspector inline=true /> };
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Properties)]
pub struct InspectorProps {
    /// Sit in the page's flow, always open, and not behind a button in the window's corner.
    #[prop_or_default]
    pub inline: bool,
    /// Start open.
    #[prop_or_default]
    pub open: bool,
}

/// Lists the page's tools, whoever registered them, runs one from a form made from its schema, and
/// logs calls. Needs the `inspector` feature.
///
/// It draws itself in a shadow root with a constructed stylesheet, so it needs no CSS file and
/// nothing of a Content Security Policy.
///
/// ```
/// use yew::prelude::*;
///
/// #[component]
/// fn App() -> Html {
///     html! { <><h1>{ "My shop" }</h1><webmcp_yew::Inspector /></> }
/// }
/// ```
#[component]
pub fn Inspector(props: &InspectorProps) -> Html {
    let host = use_node_ref();
    let root = use_state(|| None);
    let setter = root.setter();
    use_effect_with(host.clone(), move |host| {
        let host: Option<Element> = host.cast();
        setter.set(host.as_ref().and_then(|host| styled_root(host).ok()));
        let stops = host.map(|host| OWN_EVENTS.map(|name| EventListener::new(&host, name, Event::stop_propagation)));
        move || drop(stops)
    });

    let choice = use_state_eq(|| None);
    let is_open = props.inline || choice.unwrap_or(props.open);
    let setter = choice.setter();
    let set_open = move |is_open| setter.set(Some(is_open));
    let panel = html! { <Panel inline={props.inline} {is_open} was_toggled={choice.is_some()} {set_open} /> };
    let portal = (*root).clone().map(|root| create_portal(panel, root));
    let floating = (!props.inline).then_some("");
    html! { <webmcp-inspector ref={host} {floating} open={is_open && !props.inline}>{ portal }</webmcp-inspector> }
}

fn styled_root(host: &Element) -> Result<Element, JsValue> {
    let shadow = host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Open))?;
    let sheet = CssStyleSheet::new()?;
    sheet.replace_sync(include_str!("inspector.css"))?;
    shadow.set_adopted_style_sheets(&Array::of1(&sheet));
    let root = host.owner_document().ok_or("there is no document")?.create_element("div")?;
    root.set_class_name("root");
    root.set_attribute("lang", "en")?;
    shadow.append_child(&root)?;
    Ok(root)
}

fn focus(node: &NodeRef) {
    if let Some(element) = node.cast::<HtmlElement>() {
        let _ = element.focus();
    }
}
