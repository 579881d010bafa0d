//! Requests to the Store API.

use std::cell::RefCell;

use js_sys::{JSON, encode_uri_component};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::Response;
use webmcp_wasm::ToolError;

use crate::convert::{from_js, to_js};
use crate::errors::{refused, unconfirmed};
use crate::page::fetch::{self, bad_status, could_not_read};
use crate::read::text::{LONGEST_DESCRIPTION, plain};
use crate::wait;

pub type Parameters = Vec<(&'static str, String)>;

const STORE: &str = "wc/store/v1";
const JSON_TYPE: &str = "application/json";

pub struct Api {
    /// WordPress's REST root. With plain permalinks it ends in `?rest_route=/`.
    root: String,
    /// From the API's last answer. One in the page could be stale, as pages are cached.
    nonce: RefCell<String>,
}

pub struct Answer<T> {
    pub body: T,
    /// How many there are on all pages.
    pub total: usize,
}

#[derive(Deserialize)]
struct Refusal {
    code: String,
    message: String,
}

impl Api {
    pub fn new(root: String) -> Self {
        Self { root, nonce: RefCell::default() }
    }

    /// The theme's own page for a search.
    pub fn search_page(&self, words: &str) -> String {
        let home = ["index.php", "wp-json", "?"]
            .iter()
            .fold(&*self.root, |url, end| url.rsplit_once(end).map_or(url, |it| it.0));
        format!("{home}?s={}&post_type=product", String::from(encode_uri_component(words)))
    }

    fn url(&self, route: &str, parameters: &[(&str, String)]) -> String {
        let (before, after) =
            self.root.split_once('?').filter(|(_, query)| !query.contains("rest_route=")).unwrap_or((&self.root, ""));
        let mut url = format!("{}/{route}", before.trim_end_matches('/'));
        // What else the root's query holds, such as a language, goes with each request.
        let pairs =
            parameters.iter().map(|(name, value)| format!("{name}={}", String::from(encode_uri_component(value))));
        for pair in pairs.chain(Some(after.into()).filter(|query: &String| !query.is_empty())) {
            url = format!("{url}{}{pair}", if url.contains('?') { '&' } else { '?' });
        }
        url
    }

    /// A route of the Store API.
    pub async fn get<T: DeserializeOwned>(
        &self,
        route: &str,
        parameters: &[(&str, String)],
    ) -> Result<Answer<T>, ToolError> {
        self.get_core(&format!("{STORE}/{route}"), parameters).await
    }

    /// Any route of WordPress's.
    pub async fn get_core<T: DeserializeOwned>(
        &self,
        route: &str,
        parameters: &[(&str, String)],
    ) -> Result<Answer<T>, ToolError> {
        read(&self.request(route, parameters).await?).await
    }

    /// `None` if the Store API is closed to this visitor, as some security plugins leave it.
    pub async fn get_if_open<T: DeserializeOwned>(
        &self,
        route: &str,
        parameters: &[(&str, String)],
    ) -> Result<Option<T>, ToolError> {
        let response = self.request(&format!("{STORE}/{route}"), parameters).await?;
        if matches!(response.status(), 401 | 403 | 404) { Ok(None) } else { Ok(Some(read(&response).await?.body)) }
    }

    async fn request(&self, route: &str, parameters: &[(&str, String)]) -> Result<Response, ToolError> {
        let response =
            fetch::send(&self.url(route, parameters), &fetch::options("GET", &[("accept", JSON_TYPE)])).await;
        response.inspect(|response| self.keep_nonce(response)).map_err(unreadable)
    }

    /// Sends a change. It is sent again only after a refusal for its nonce, which comes before anything is done.
    pub async fn post(&self, route: &str, body: &impl Serialize) -> Result<(), ToolError> {
        match self.post_once(route, body).await? {
            Some(refusal) if refusal.code.ends_with("_nonce") => self.post_once(route, body).await?,
            verdict => verdict,
        }
        .map_or(Ok(()), |refusal| Err(refused(refusal.message)))
    }

    async fn post_once(&self, route: &str, body: &impl Serialize) -> Result<Option<Refusal>, ToolError> {
        let nonce = self.nonce.borrow().clone();
        let options = fetch::options("POST", &[("accept", JSON_TYPE), ("content-type", JSON_TYPE), ("nonce", &nonce)]);
        options.set_body(&JSON::stringify(&to_js(body)).map_err(ToolError::from_js)?.into());
        let response = fetch::send(&self.url(&format!("{STORE}/{route}"), &[]), &options).await;
        let response =
            response.map_err(|thrown| unconfirmed(format!("No answer came: {}.", ToolError::from_js(thrown))))?;
        self.keep_nonce(&response);
        let status = format!("The shop answered with status {}.", response.status());
        match response.status() {
            ..400 => Ok(None),
            400..500 => Ok(Some(refusal(&response).await.unwrap_or(Refusal { code: String::new(), message: status }))),
            _ => Err(unconfirmed(status)),
        }
    }

    fn keep_nonce(&self, response: &Response) {
        if let Ok(Some(nonce)) = response.headers().get("nonce") {
            self.nonce.replace(nonce);
        }
    }
}

fn unreadable(thrown: JsValue) -> ToolError {
    could_not_read("the shop's API", thrown)
}

async fn read<T: DeserializeOwned>(response: &Response) -> Result<Answer<T>, ToolError> {
    let read = async {
        if !response.ok() {
            return Err(refusal(response).await.map_or_else(|| bad_status(response), |it| it.message.into()));
        }
        let total = response.headers().get("x-wp-total")?.and_then(|total| total.parse().ok());
        Ok(Answer { body: from_js(wait::answer(response.json()?).await?)?, total: total.unwrap_or_default() })
    };
    read.await.map_err(unreadable)
}

async fn refusal(response: &Response) -> Option<Refusal> {
    let Refusal { code, message } = from_js(wait::answer(response.json().ok()?).await.ok()?).ok()?;
    Some(Refusal { code, message: plain(&message, LONGEST_DESCRIPTION)? })
}
