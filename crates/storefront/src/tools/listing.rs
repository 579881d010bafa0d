//! Filtering, sorting and paging, for a page's own products and for a search's.

use std::collections::BinaryHeap;

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm::values::{get, text};
use webmcp_wasm_polyfill::page::js;

use super::view::{Summary, View, set};
use crate::read::catalog::Catalog;
use crate::read::product::Product;
use crate::read::{sort_by_number, vocabulary};
use crate::text::folded;

/// Members of `properties`.
pub const PARAMETERS: &str = r#""minPrice":{"type":"number","minimum":0},"maxPrice":{"type":"number","minimum":0},
"inStock":{"type":"boolean","description":"Only products known to be in stock."},
"sort":{"type":"string","enum":["page","price_asc","price_desc","name","rating"]},
"offset":{"type":"integer","minimum":0},"limit":{"type":"integer","minimum":1,"maximum":100,"default":10}"#;

pub struct Listing {
    min_price: Option<f64>,
    max_price: Option<f64>,
    in_stock: bool,
    sort: String,
    offset: usize,
    limit: usize,
}

impl Listing {
    pub fn from_input(input: &JsValue) -> Result<Self, ToolError> {
        let number = |name| get(input, name).as_f64();
        let (min_price, max_price) = (number("minPrice"), number("maxPrice"));
        if min_price.zip(max_price).is_some_and(|(min, max)| min > max) {
            return Err(ToolError::invalid_input("minPrice: must be at most maxPrice"));
        }
        Ok(Self {
            min_price,
            max_price,
            in_stock: get(input, "inStock").is_truthy(),
            sort: text(input, "sort").unwrap_or_default(),
            offset: number("offset").unwrap_or(0.0) as usize,
            limit: number("limit").unwrap_or(10.0) as usize,
        })
    }

    /// The result, and the products in it.
    pub fn of(&self, catalog: &Catalog, view: &View) -> (JsValue, Vec<Summary>) {
        let mut products: Vec<_> = catalog.products.iter().filter(|product| self.admits(product)).collect();
        self.sort(catalog, &mut products);
        let shown: Vec<_> = products.iter().skip(self.offset).take(self.limit).map(|it| view.summary(it)).collect();
        let list: Array = shown.iter().map(|it| &it.shown).collect();
        let result = js::record(&[("total", &(products.len() as u32).into()), ("products", &list)]);
        let end = self.offset.saturating_add(self.limit);
        set(&result, "nextOffset", (end < products.len()).then_some(end as u32));
        let next = catalog.page.select(":is(a,link)[rel~=next i][href]").into_iter().next();
        set(&result, "nextPageUrl", next.and_then(|link| catalog.page.resolve(&link.attribute("href")?)));
        set(&result, "note", note(catalog, self.caveats(&catalog.products)));
        (result, shown)
    }

    fn filters_by_price(&self) -> bool {
        self.min_price.is_some() || self.max_price.is_some()
    }

    /// With variants, one and the same has to be both affordable and in stock.
    fn admits(&self, product: &Product) -> bool {
        let fits = |own: &Product| {
            let (min, max) = (self.min_price.unwrap_or(0.0), self.max_price.unwrap_or(f64::INFINITY));
            let range = own.offer.range().or(product.offer.range());
            let availability = own.offer.availability.as_ref().or(product.offer.availability.as_ref());
            (!self.filters_by_price() || range.is_some_and(|(low, high)| low <= max && high >= min))
                && (!self.in_stock || availability.is_some_and(|it| vocabulary::is_in_stock(it)))
        };
        fits(product) && (product.variants.is_empty() || product.variants.iter().any(fits))
    }

    fn sort(&self, catalog: &Catalog, products: &mut Vec<&Product>) {
        let lowest = |product: &Product| product.offer.range().map(|(low, _)| low);
        match &*self.sort {
            "price_asc" => sort_by_number(products, |it| lowest(it)),
            "price_desc" => sort_by_number(products, |it| lowest(it).map(|price| -1.0 - price)),
            "rating" => sort_by_number(products, |it| it.rating(&catalog.graph).map(|it| 1.0 - it.value / it.best)),
            "name" => {
                let named =
                    products.iter().enumerate().map(|(at, it)| (it.name.is_none(), it.name.as_deref().map(folded), at));
                *products =
                    named.collect::<BinaryHeap<_>>().into_sorted_vec().iter().map(|it| products[it.2]).collect();
            }
            _ => {}
        }
    }

    fn caveats(&self, all: &[Product]) -> Vec<String> {
        let mut caveats = Vec::new();
        if all.is_empty() {
            caveats.push(
                "The page has no structured product data: it may list nothing, or its theme marks nothing up.".into(),
            );
        }
        let mut left_out = |is_filtered: bool, what: &str, is_unknown: fn(&&Product) -> bool| {
            let count = if is_filtered { all.iter().filter(is_unknown).count() } else { 0 };
            caveats.extend((count > 0).then(|| format!("Left out for lack of a readable {what}: {count}.")));
        };
        left_out(self.filters_by_price(), "price", |it| it.offer.range().is_none());
        left_out(self.in_stock, "availability", |it| it.offer.availability.is_none());
        let mut currencies = all.iter().filter_map(|it| it.offer.currency.as_ref());
        let first = currencies.next();
        if (self.filters_by_price() || self.sort.starts_with("price")) && currencies.any(|it| Some(it) != first) {
            caveats.push("Prices are in several currencies, and were compared as plain numbers.".into());
        }
        caveats
    }
}

/// Adds what the reader had to skip.
pub fn note(catalog: &Catalog, mut caveats: Vec<String>) -> Option<String> {
    if catalog.broken_blocks > 0 {
        caveats.push(format!("Broken JSON-LD blocks were skipped: {}.", catalog.broken_blocks));
    }
    Some(caveats.join(" ")).filter(|note| !note.is_empty())
}
