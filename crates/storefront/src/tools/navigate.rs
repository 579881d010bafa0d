//! Opens pages for the person: only those that the shop has named, since a GET can change state.

use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::text;

use super::browse::list_of_categories;
use super::context::{Answer, Tools};
use crate::browser::window;
use crate::errors::{not_found, unsupported};
use crate::page::Page;
use crate::read::address::without_fragment;
use crate::shop::Shop;
use crate::shop::naming::{self, loose, quoted};
use crate::turn::{self, Turn};

const MOST_LISTINGS: usize = 100;

/// A page's name and address.
type Place = (String, Option<String>);

impl Tools {
    pub(super) fn allow_listing(&self, url: Option<&String>) {
        let mut listings = self.state.listings.borrow_mut();
        listings.extend(url.cloned());
        let excess = listings.len().saturating_sub(MOST_LISTINGS);
        listings.drain(..excess);
    }

    pub(super) async fn navigate(&self, input: &JsValue) -> Answer {
        let (to, shop) = (text(input, "to").unwrap_or_default(), self.shop().await?);
        let _turn = Turn::take().await?;
        let (name, url) = self.caller.while_wanted(self.find_place(&*shop, to.trim())).await?;
        self.open(&*shop, &name, url).await
    }

    pub(super) async fn go_to_checkout(&self) -> Answer {
        let shop = self.shop().await?;
        let _turn = Turn::take().await?;
        if shop.cart().await?.lines.is_empty() {
            return Err(ToolError::new("The cart is empty. Add a product first.").with_code("empty_cart"));
        }
        let result = self.open(&*shop, "Checkout", Some(shop.checkout_url().await?)).await?;
        js::set_field(&result, "note", &"Nothing is bought yet. The person checks the order and pays there.".into());
        Ok(result)
    }

    async fn find_place(&self, shop: &dyn Shop, to: &str) -> Result<Place, ToolError> {
        if loose(to) == "cart" {
            return Ok(("Cart".into(), Some(shop.cart_url().await?)));
        }
        if self.state.listings.borrow().iter().any(|url| url == to) {
            return Ok(("Products".into(), Some(to.into())));
        }
        let categories = shop.categories().await?;
        let category = naming::category(&categories, to)?.map(|it| (it.name.clone(), it.url.clone()));
        // A category may be called "2024", and a product have that id.
        if let Some(category) = category.clone().filter(|_| !to.bytes().all(|it| it.is_ascii_digit())) {
            return Ok(category);
        }
        let product = shop.product(to).await?.map(|product| {
            let own_url = product.variant_named(to).and_then(|variant| variant.url.clone());
            (product.label().to_owned(), own_url.or(product.url))
        });
        product.or(category).ok_or_else(|| {
            let categories = list_of_categories(&categories);
            not_found(format!("Nothing was opened: {} is no product's id, no category and not \"cart\". The categories: {categories}.", quoted(to)))
        })
    }

    async fn open(&self, shop: &dyn Shop, name: &str, url: Option<String>) -> Answer {
        let page = Page::current();
        let url =
            url.and_then(|url| page.resolve(&url)).ok_or_else(|| unsupported(&format!("open {}", quoted(name))))?;
        self.caller.ensure_wanted()?;
        let result = js::record(&[("opened", &name.into()), ("url", &url.as_str().into())]);
        if without_fragment(&page.url) != url && !shop.route(&url).await? {
            turn::leave(move || window().location().assign(&url));
        }
        Ok(result)
    }
}
