//! What a form would send, taken at one moment, and the two ways to send it.

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element, FormData, HtmlElement, HtmlFormElement, Response, ShadowRootInit, ShadowRootMode};
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{self as dom, Node};

use crate::errors::cannot_act;
use crate::page::control::submitted_form;
use crate::page::{self, Page, fetch, query_string};
use crate::sys::{self, FormDataEvent, SubmittedData};
use crate::{browser, turn, wait};

const ATTRIBUTES: [&str; 5] = ["method", "enctype", "target", "accept-charset", "rel"];

pub struct Submission {
    pub data: FormData,
    url: String,
    referrer: String,
    /// An empty form with the real one's attributes.
    twin: HtmlFormElement,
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
    let data = SubmittedData::new(form, submitter.map_or(&JsValue::UNDEFINED, |it| it));
    data.map(Into::into).map_err(|_| cannot_act("its form cannot be read"))
}

impl Submission {
    pub fn of(page: &Page, form: &Node, button: Option<&Node>) -> Result<Self, ToolError> {
        let twin: HtmlFormElement = browser::create("form");
        for name in ATTRIBUTES {
            if let Some(value) = button.and_then(|it| it.attribute(&format!("form{name}"))).or(form.attribute(name)) {
                sys::set_attribute(&twin, name, &value);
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
        self.twin.method() == "dialog"
    }

    /// The whole request, if it is a GET.
    pub fn address(&self) -> Option<String> {
        (self.twin.method() != "post").then(|| query_string::onto(&self.url, &self.query()))
    }

    fn query(&self) -> String {
        query_string::of(&Node(self.twin.clone().into()), &self.data)
    }

    /// Sends it from this page, which stays.
    pub async fn fetch(&self) -> Result<Response, JsValue> {
        let accept = ("accept", "text/html");
        let (url, options) = if let Some(url) = self.address() {
            (url, fetch::options("GET", &[accept]))
        } else if self.twin.enctype() == "multipart/form-data" {
            let options = fetch::options("POST", &[accept]);
            options.set_body(&self.data);
            (self.url.clone(), options)
        } else {
            let options = fetch::options("POST", &[accept, ("content-type", "application/x-www-form-urlencoded")]);
            options.set_body(&self.query().into());
            (self.url.clone(), options)
        };
        // Shops answer by going back to the form's page.
        options.set_referrer(&self.referrer);
        fetch::send(&url, &options).await
    }

    /// Lets the browser send it and show the answer, once the call's result is out.
    pub fn leave(self) {
        turn::leave(|| self.submit_twin());
    }

    fn submit_twin(self) -> Result<(), JsValue> {
        let Self { data, url, twin, .. } = self;
        twin.set_action(&url);
        let _fill = EventListener::new(&twin, "formdata", move |event| {
            let sent = event.unchecked_ref::<FormDataEvent>().form_data();
            for (name, value) in query_string::entries(&data) {
                match value.dyn_ref::<Blob>() {
                    Some(file) => sent.append_with_blob(&name, file),
                    None => sent.append_with_str(&name, &value.as_string().unwrap_or_default()),
                }
                .unwrap_throw();
            }
        });
        // The page's listeners have had their turn, and hear nothing from inside a shadow root.
        let host: HtmlElement = browser::create("span");
        host.set_hidden(true);
        host.attach_shadow(&ShadowRootInit::new(ShadowRootMode::Closed))?.append_child(&twin)?;
        dom::document().get("documentElement").unchecked_ref::<Element>().append_child(&host)?;
        wasm_bindgen_futures::spawn_local(async move {
            wait::sleep(1000).await;
            host.remove();
        });
        twin.submit()
    }
}
