//! Forms that ask to be tools and are not. The standard passes over them in silence.

use std::rc::Rc;
use std::time::Duration;

use futures::future::abortable;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AbortSignal, Document, Element, HtmlIFrameElement, NodeList};
use webmcp_wasm::{ToolError, ToolInfo};
use webmcp_wasm_dom::Node;
use webmcp_wasm_dom::js::record;
use webmcp_wasm_dom::wait::resolve;
use yew::prelude::*;

use super::sys::{self, ToolDocument};

/// No event tells of such a form, and an observer would miss shadow roots and frames.
const LOOK_EVERY: Duration = Duration::from_secs(1);

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub tools: Rc<[ToolInfo]>,
}

#[component]
pub(super) fn UnlistedForms(Props { tools }: &Props) -> Html {
    let complaints = use_state_eq(Vec::new);
    let setter = complaints.setter();
    use_effect_with(tools.clone(), move |tools| {
        let tools = tools.clone();
        let (looking, stop) = abortable(async move {
            loop {
                setter.set(complaints_about(&tools).await);
                yew::platform::time::sleep(LOOK_EVERY).await;
            }
        });
        yew::platform::spawn_local(async { _ = looking.await });
        move || stop.abort()
    });
    html! { <div class="unlisted">{ super::calls::warnings(&complaints) }</div> }
}

struct Form {
    document: Document,
    name: Option<String>,
    description: Option<String>,
}

async fn complaints_about(tools: &[ToolInfo]) -> Vec<String> {
    let mut forms = Vec::new();
    if let Some(document) = sys::own_document() {
        collect(document.query_selector_all("*"), &document, &mut forms);
    }
    let mut unclaimed: Vec<_> = tools.iter().collect();
    let mut complaints = Vec::new();
    for Form { document, name, description } in forms {
        let Some(name) = name else {
            complaints.push("A form with a tooldescription is no tool: it needs a toolname.".into());
            continue;
        };
        let has_name = |tool: &ToolInfo| tool.name == name && sys::document_of(tool).as_ref() == Some(&document);
        let own = unclaimed.iter().position(|tool| has_name(tool) && Some(&tool.description) == description.as_ref());
        let reason = match own {
            Some(index) => {
                unclaimed.swap_remove(index);
                continue;
            }
            None if description.is_none() => "it needs a tooldescription.".into(),
            None if tools.iter().any(has_name) => "another tool or form took that name first.".into(),
            None => refusal(&document, &name).await.unwrap_or_else(|| "the page's API has not listed it.".into()),
        };
        complaints.push(format!("The form “{name}” is no tool: {reason}"));
    }
    complaints
}

/// Also in open shadow roots and frames of this origin.
fn collect(elements: Result<NodeList, JsValue>, document: &Document, forms: &mut Vec<Form>) {
    for element in elements.iter().flat_map(|elements| (0..elements.length()).filter_map(|index| elements.item(index)))
    {
        let element: Element = element.unchecked_into();
        // A form's fields can shadow its members.
        let node = Node(element.clone().into());
        if node.matches("form[toolname],form[tooldescription]") {
            let (name, description) = (node.attribute("toolname"), node.attribute("tooldescription"));
            forms.push(Form { document: document.clone(), name, description });
        } else if let Some(root) = element.shadow_root() {
            collect(root.query_selector_all("*"), document, forms);
        } else if node.matches("iframe")
            && let Some(inner) = element.unchecked_ref::<HtmlIFrameElement>().content_document()
        {
            collect(inner.query_selector_all("*"), &inner, forms);
        }
    }
}

/// What the API has against a name. It checks that before the signal, and with an aborted one registers nothing.
async fn refusal(document: &Document, name: &str) -> Option<String> {
    let Some(context) = document.unchecked_ref::<ToolDocument>().model_context() else {
        return Some("its document has no document.modelContext.".into());
    };
    let signal = AbortSignal::abort();
    let never_called = context.constructor();
    let tool = record(&[("name", &name.into()), ("description", &"A form".into()), ("execute", &never_called)]);
    let refusal = resolve(context.register_tool(&tool, &record(&[("signal", &signal)]))).await.err()?;
    (refusal != signal.reason()).then(|| format!("the API says “{}”.", ToolError::from_js(refusal)))
}
