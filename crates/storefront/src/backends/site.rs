//! A shop that is the site's own async functions.

use async_trait::async_trait;
use js_sys::{Array, Function};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::text;

use crate::convert::{from_js, to_js};
use crate::errors::{UNCONFIRMED, refused, unsupported};
use crate::page::fetch::TIMEOUT_MS;
use crate::shop::{Addition, Cart, Category, Found, Line, Product, Query, Shop};
use crate::wait;

/// What `fetch` throws when no answer comes.
const LOST: [&str; 4] = ["TypeError", "AbortError", "TimeoutError", "NetworkError"];

pub struct Site(pub JsValue);

impl Site {
    fn has(&self, name: &str) -> bool {
        js::field(&self.0, name).is_function()
    }

    async fn call(&self, name: &str, arguments: &[JsValue]) -> Result<JsValue, JsValue> {
        let function: Function =
            js::field(&self.0, name).dyn_into().map_err(|_| format!("The shop has no {name}()."))?;
        let answer = wait::answer(function.apply(&self.0, &arguments.iter().collect())?);
        wait::within(TIMEOUT_MS, answer).await.unwrap_or_else(|| {
            let message = format!("The shop's {name}() gave no answer in 30 seconds.");
            Err(js::record(&[("name", &"TimeoutError".into()), ("message", &message.into())]))
        })
    }

    async fn read<T: DeserializeOwned>(&self, name: &str, arguments: &[JsValue]) -> Result<T, ToolError> {
        convert(name, self.call(name, arguments).await.map_err(ToolError::from_js)?)
    }

    async fn change(&self, name: &str, arguments: &[JsValue]) -> Result<(), ToolError> {
        self.call(name, arguments).await.map(drop).map_err(|thrown| {
            let is_lost = text(&thrown, "name").is_some_and(|name| LOST.contains(&&*name));
            match ToolError::from_js(thrown) {
                error if is_lost => error.with_code(UNCONFIRMED),
                error if error.code() == "failed" => refused(error.message()),
                error => error,
            }
        })
    }

    async fn url(&self, name: &str, job: &str) -> Result<String, ToolError> {
        match text(&self.0, name) {
            Some(url) => Ok(url),
            None if self.has(name) => self.read(name, &[]).await,
            None => Err(unsupported(job)),
        }
    }
}

fn convert<T: DeserializeOwned>(name: &str, answer: JsValue) -> Result<T, ToolError> {
    let wrong =
        |why| ToolError::new(format!("The shop's {name}() gave the wrong shape: {why}")).with_code("invalid_output");
    from_js(answer).map_err(wrong)
}

#[async_trait(?Send)]
impl Shop for Site {
    async fn search(&self, query: &Query) -> Result<Found, ToolError> {
        let asked = to_js(query);
        if let Some(Category { name, id, .. }) = &query.category {
            js::set_field(&asked, "category", &id.as_ref().unwrap_or(name).into());
        }
        let answer = self.call("search", &[asked]).await.map_err(ToolError::from_js)?;
        if Array::is_array(&answer) {
            return Ok(query.select(&convert::<Vec<Product>>("search", answer)?));
        }
        convert("search", answer)
    }

    async fn product(&self, id: &str) -> Result<Option<Product>, ToolError> {
        self.read("product", &[id.into()]).await
    }

    async fn categories(&self) -> Result<Vec<Category>, ToolError> {
        if self.has("categories") { self.read("categories", &[]).await } else { Ok(Vec::new()) }
    }

    async fn cart(&self) -> Result<Cart, ToolError> {
        self.read("cart", &[]).await
    }

    async fn add(&self, addition: &Addition) -> Result<(), ToolError> {
        let item = js::record(&[
            ("productId", &addition.product.id.as_str().into()),
            ("variantId", &to_js(&addition.variant.as_ref().map(|variant| &variant.id))),
            ("options", &to_js(&addition.options)),
            ("quantity", &addition.quantity.into()),
        ]);
        self.change("add", &[item]).await
    }

    async fn set_quantity(&self, line: &Line, quantity: u32) -> Result<(), ToolError> {
        self.change("setQuantity", &[line.line_id.as_str().into(), quantity.into()]).await
    }

    async fn cart_url(&self) -> Result<String, ToolError> {
        self.url("cartUrl", "open its cart").await
    }

    async fn checkout_url(&self) -> Result<String, ToolError> {
        self.url("checkoutUrl", "open its checkout").await
    }

    async fn route(&self, url: &str) -> Result<bool, ToolError> {
        if self.has("navigate") {
            self.call("navigate", &[url.into()]).await.map_err(ToolError::from_js)?;
        }
        Ok(self.has("navigate"))
    }
}
