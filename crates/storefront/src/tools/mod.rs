//! What each tool does, for any [`Shop`]. `js/front.js` lists them, and calls [`serve`].

mod action;
mod browse;
mod cart;
mod context;
mod navigate;
mod results;

pub use context::use_shop;

use js_sys::Function;
use wasm_bindgen::prelude::*;

use self::context::{Answer, Tools};
use crate::wait;

/// Does one `job` for the front: "run" or "prepare" for a call of the tool `name`, or "follow", where `input` is
/// a function that from then on gets the actions' definitions. Throws what the SDK makes an error result.
pub async fn serve(
    job: &str,
    settings: JsValue,
    name: &str,
    input: JsValue,
    call: JsValue,
) -> Result<JsValue, JsValue> {
    let tools = Tools::new(settings, call.unchecked_into())?;
    wait::until_parsed().await;
    match job {
        "follow" => Ok(tools.follow(input.unchecked_into::<Function>())),
        "prepare" => tools.prepare(name, input).await,
        _ => tools.run(name, input).await,
    }
    .map_err(|error| error.to_thrown())
}

impl Tools {
    async fn run(&self, name: &str, input: JsValue) -> Answer {
        let caller = &self.caller;
        match name {
            _ if self.is_action(name) => self.act(name, &input).await,
            "search_products" => caller.while_wanted(self.search_products(input)).await,
            "list_categories" => caller.while_wanted(self.list_categories()).await,
            "get_product" => caller.while_wanted(self.get_product(&input)).await,
            "list_products" => caller.while_wanted(self.list_products(input)).await,
            "get_breadcrumbs" => self.get_breadcrumbs(),
            "view_cart" => caller.while_wanted(self.view_cart()).await,
            "navigate" => self.navigate(&input).await,
            "go_to_checkout" => self.go_to_checkout().await,
            _ => self.change_cart(name, &input).await,
        }
    }

    /// The question that a consequential tool asks.
    async fn prepare(&self, name: &str, input: JsValue) -> Answer {
        let terms = match name {
            _ if self.is_action(name) => action::request(name, &input)?.terms(),
            "add_to_cart" | "update_cart_line" => self.plan(name, &input).await?.terms,
            _ => self.cart_terms().await?,
        };
        Ok(terms.to_question())
    }

    fn is_action(&self, name: &str) -> bool {
        self.settings.actions.iter().any(|action| action.name == name)
    }
}
