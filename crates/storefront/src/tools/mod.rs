//! What each tool does, for any [`Shop`]. `js/front.js` lists them, and calls [`serve`].

mod action;
mod browse;
mod cart;
mod context;
mod navigate;
mod results;

pub use context::use_shop;

use futures_util::FutureExt;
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
        let reading = match name {
            _ if self.is_action(name) => return self.act(name, &input).await,
            "search_products" => self.search_products(input).boxed_local(),
            "list_categories" => self.list_categories().boxed_local(),
            "get_product" => self.get_product(&input).boxed_local(),
            "list_products" => self.list_products(input).boxed_local(),
            "view_cart" => self.view_cart().boxed_local(),
            "get_breadcrumbs" => return self.get_breadcrumbs(),
            "navigate" => return self.navigate(&input).await,
            "go_to_checkout" => return self.go_to_checkout().await,
            _ => return self.change_cart(name, &input).await,
        };
        self.caller.while_wanted(reading).await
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
