//! What WooCommerce's themes say in a page, and how they hear of a change to the cart.

use js_sys::{JSON, decode_uri_component};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::js::text;
use webmcp_wasm_dom::{self as dom, Node, js};

use crate::browser::{Reach, custom_event};
use crate::page::{self, Page};
use crate::sys;

/// The REST root, if this is a WooCommerce page. On another origin the visitor's cookies would not go with a request.
pub fn api_root(page: &Page) -> Option<String> {
    page::first(&page.document, "body[class*=woocommerce]")?;
    let root = page::first(&page.document, "link[rel='https://api.w.org/']")?.attribute("href")?;
    page.resolve(&root).filter(|root| page::is_same_origin(root))
}

fn id_in_class(element: &Node, prefix: &str) -> Option<u64> {
    element.attribute("class")?.split_ascii_whitespace().find_map(|name| name.strip_prefix(prefix)?.parse().ok())
}

pub fn own_product(page: &Page) -> Option<u64> {
    id_in_class(&page::first(&page.document, "body.single-product")?, "postid-")
}

/// The page's own product and its cards, in order.
pub fn products(page: &Page) -> Vec<u64> {
    let cards = page.select(".type-product,.wc-block-product,.wc-block-grid__product [data-product_id]");
    let id = |card: &Node| id_in_class(card, "post-").or_else(|| card.attribute("data-product_id")?.parse().ok());
    let mut seen = rustc_hash::FxHashSet::default();
    own_product(page).into_iter().chain(cards.iter().filter_map(id)).filter(|&id| seen.insert(id)).collect()
}

/// The address of the page `name`, "cart" or "checkout", as far as this page gives it.
pub fn store_page(page: &Page, name: &str) -> Option<String> {
    let in_settings = |settings: JsValue| text(&js::field(&js::field(&settings, "storePages"), name), "permalink");
    let link = match name {
        "cart" => "a.cart-contents,.woocommerce-mini-cart__buttons a:not(.checkout),a.wc-block-mini-cart__footer-cart",
        _ => "a.checkout-button,.woocommerce-mini-cart__buttons a.checkout,a.wc-block-mini-cart__footer-checkout",
    };
    let for_scripts =
        || text(&js::field(&dom::window(), "wc_add_to_cart_params"), "cart_url").filter(|_| name == "cart");
    let written = block_settings(page).and_then(in_settings).or_else(|| page.select(link).first()?.attribute("href"));
    page.resolve(&written.or_else(for_scripts)?)
}

/// What the blocks' script is given. A fetched page has it only as that script's text.
fn block_settings(page: &Page) -> Option<JsValue> {
    let script = page::first(&page.document, "script#wc-settings-js-before")?;
    let script = script.unchecked_ref::<web_sys::Node>().text_content()?;
    let encoded = script.split_once("decodeURIComponent(")?.1.split('\'').nth(1)?;
    JSON::parse(&String::from(decode_uri_component(encoded).ok()?)).ok()
}

/// The theme's cart does not refresh by itself.
pub fn announce_change() {
    let Some(body) = dom::document().node("body") else { return };
    if let Ok(body) = sys::jquery(&body) {
        // The header's cart, the cart's page and the checkout's summary.
        for event in ["wc_fragment_refresh", "wc_update_cart", "update_checkout"] {
            // jQuery passes on what a theme's listener throws. The cart has changed all the same.
            let _ = body.trigger(event);
        }
    }
    sys::dispatch(&body, &custom_event("wc-blocks_added_to_cart", Reach::Bubbling, &js::record(&[])));
}
