//! What a form would send, taken at one moment, and the two ways to send it.

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FormData, Response};
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{self as dom, Node, js};

use super::cannot_act;
use super::target::submitted_form;
use crate::page::{self, Page, fetch, query_string};
use crate::turn;
use crate::wait::Sleep;

const ATTRIBUTES: [&str; 5] = ["method", "enctype", "target", "accept-charset", "rel"];

pub struct Submission {
    pub data: FormData,
    url: String,
    referrer: String,
    /// An empty form with the real one's attributes.
    twin: Node,
}

/// Where pressing `button` would send the form, if that is this origin.
pub fn destination(page: &Page, form: &Node, button: Option<&Node>) -> Result<String, ToolError> {
    let action = button.and_then(|button| button.attribute("formaction")).or_else(|| form.attribute("action"));
    page.destination(action)
        .filter(|url| page::is_same_origin(url))
        .ok_or_else(|| cannot_act("its form goes to another origin"))
}

pub fn data_of(form: &Node, button: Option<&Node>) -> Result<FormData, ToolError> {
    let submitter = button.filter(|button| submitted_form(button).as_ref() == Some(form));
    let data = page::construct("FormData", &[form, submitter.map_or(&JsValue::UNDEFINED, |it| it)]);
    data.map(|data| data.0.unchecked_into()).map_err(|_| cannot_act("its form cannot be read"))
}

impl Submission {
    pub fn of(page: &Page, form: &Node, button: Option<&Node>) -> Result<Self, ToolError> {
        let twin = Node::create("form");
        for name in ATTRIBUTES {
            if let Some(value) = button.and_then(|it| it.attribute(&format!("form{name}"))).or(form.attribute(name)) {
                twin.call2("setAttribute", &name.into(), &value.into());
            }
        }
        Ok(Self {
            url: destination(page, form, button)?,
            data: data_of(form, button)?,
            referrer: page.url.clone(),
            twin,
        })
    }

    /// Such a form only closes its dialog.
    pub fn goes_nowhere(&self) -> bool {
        self.twin.get("method") == "dialog"
    }

    /// The whole request, if it is a GET.
    pub fn address(&self) -> Option<String> {
        (self.twin.get("method") != "post")
            .then(|| query_string::onto(&self.url, &query_string::of(&self.twin, &self.data)))
    }

    /// Sends it from this page, which stays.
    pub async fn fetch(&self) -> Result<Response, JsValue> {
        let accept = ("accept", "text/html");
        let (url, options) = if let Some(url) = self.address() {
            (url, fetch::options("GET", &[accept]))
        } else if self.twin.get("enctype") == "multipart/form-data" {
            let options = fetch::options("POST", &[accept]);
            options.set_body(&self.data);
            (self.url.clone(), options)
        } else {
            let options = fetch::options("POST", &[accept, ("content-type", "application/x-www-form-urlencoded")]);
            options.set_body(&query_string::of(&self.twin, &self.data).into());
            (self.url.clone(), options)
        };
        // Shops answer by going back to the form's page.
        options.set_referrer(&self.referrer);
        fetch::send(&url, &options).await
    }

    /// Lets the browser send it and show the answer, once the call's result is out.
    pub fn leave(self) {
        turn::leave(move || {
            let Self { data, url, twin, .. } = self;
            twin.call2("setAttribute", &"action".into(), &url.into());
            let _fill = EventListener::new(twin.unchecked_ref(), "formdata", move |event| {
                let sent: FormData = js::field(event, "formData").unchecked_into();
                for (name, value) in query_string::entries(&data) {
                    let _ = match value.dyn_ref::<Blob>() {
                        Some(file) => sent.append_with_blob(&name, file),
                        None => sent.append_with_str(&name, &value.as_string().unwrap_or_default()),
                    };
                }
            });
            // The page's listeners have had their turn, and hear nothing from inside a shadow root.
            let host = Node::create("span");
            host.toggle("hidden", true);
            Node(host.call("attachShadow", &js::record(&[("mode", &"closed".into())]))).call("appendChild", &twin);
            Node(dom::document().get("documentElement")).call("appendChild", &host);
            twin.act("submit");
            wasm_bindgen_futures::spawn_local(async move {
                Sleep::new(1000).await;
                host.act("remove");
            });
        });
    }
}
