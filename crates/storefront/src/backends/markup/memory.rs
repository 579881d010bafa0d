//! What the tools have shown, kept for this tab so that an id still works on the next page.
//! They fetch and open no address but a product's, since a GET can change state too: `/logout`, `/?add-to-cart=7`.

use std::cell::RefCell;

use js_sys::JSON;
use serde::{Deserialize, Serialize};

use super::roles;
use crate::browser::window;
use crate::convert::{from_js, to_js};
use crate::page::{self, Page};
use crate::read::address::{host_and_path, is_same_page, root};
use crate::shop::{Line, Product, Variant};

const KEY: &str = "webmcp-storefront";
const MOST_PRODUCTS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub struct Known {
    /// The newest last.
    pub products: Vec<Product>,
    /// A checkout page, for one, often lacks the shop's usual links.
    cart_url: Option<String>,
    catalog_url: Option<String>,
}

pub struct Memory(RefCell<Known>);

impl Memory {
    /// Without storage it lasts as long as the page.
    pub fn load() -> Self {
        let stored = || from_js(JSON::parse(&window().session_storage().ok()??.get_item(KEY).ok()??).ok()?).ok();
        Self(RefCell::new(stored().unwrap_or_default()))
    }

    pub fn read<T>(&self, read: impl FnOnce(&Known) -> T) -> T {
        read(&self.0.borrow())
    }

    pub fn cart_url(&self) -> Option<String> {
        self.link("cart", |known| &mut known.cart_url)
    }

    pub fn catalog_url(&self) -> Option<String> {
        self.link("catalog", |known| &mut known.catalog_url)
    }

    /// Where the link with this role leads, on this page or on the last that had one.
    fn link(&self, role: &str, slot: fn(&mut Known) -> &mut Option<String>) -> Option<String> {
        let here = roles::link(&Page::current(), role).filter(|url| page::is_same_origin(url));
        let known = slot(&mut self.0.borrow_mut()).clone();
        if here.is_some() && here != known {
            self.change(|known| slot(known).clone_from(&here));
        }
        here.or(known)
    }

    fn change(&self, change: impl FnOnce(&mut Known)) {
        change(&mut self.0.borrow_mut());
        let known = self.read(to_js);
        if let (Ok(Some(storage)), Ok(text)) = (window().session_storage(), JSON::stringify(&known)) {
            // Storage may be full.
            let _ = storage.set_item(KEY, &String::from(text));
        }
    }

    /// Gives each line the id of the newest product at its address. An unknown address becomes an id itself.
    pub fn identify(&self, lines: &mut [Line]) {
        let mut unknown = Vec::new();
        self.read(|known| {
            // Worked out once: comparing 200 lines with 1,000 whole addresses would be most of a call's time.
            let paths: Vec<_> = known.products.iter().map(|it| it.url.as_deref().map(host_and_path)).collect();
            for line in lines {
                let Some(url) = &line.url else { continue };
                let path = Some(host_and_path(url));
                let near = known.products.iter().zip(&paths).filter(|(_, own)| **own == path).map(|(it, _)| it);
                let is_there = |it: &&Product| it.url.as_ref().is_some_and(|own| is_same_page(url, own));
                line.product_id = near.chain(&unknown).rfind(is_there).map(|it| it.id.clone()).or_else(|| {
                    let id = String::from(url.strip_prefix(root(url).filter(|_| page::is_same_origin(url))?)?);
                    unknown.push(Product { id: id.clone(), url: Some(url.clone()), ..Product::default() });
                    Some(id)
                });
            }
        });
        if !unknown.is_empty() {
            self.remember(&unknown);
        }
    }

    pub fn remember(&self, shown: &[Product]) {
        let named = |it: &Variant| Variant { id: it.id.clone(), sku: it.sku.clone(), ..Variant::default() };
        self.change(|Known { products, .. }| {
            for product in shown.iter().filter(|product| product.url.is_some()) {
                let earlier = products.iter().position(|it| it.id == product.id).map(|at| products.remove(at));
                let variants = earlier.filter(|_| product.variants.is_empty()).map(|it| it.variants);
                let variants = variants.unwrap_or_else(|| product.variants.iter().map(named).collect());
                products.push(Product { variants, note: None, ..product.summary() });
            }
            products.drain(..products.len().saturating_sub(MOST_PRODUCTS));
        });
    }
}
