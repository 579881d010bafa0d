//! Filtering, sorting and paging, for a page's own products and for a search's.

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm::values::text;
use webmcp_wasm_polyfill::page::js;

use super::view::{Summary, View, set};
use crate::read::catalog::Catalog;
use crate::read::order::Order;
use crate::read::product::Product;
use crate::read::text::{digits, folded};
use crate::read::vocabulary;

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
        let number = |name| js::field(input, name).as_f64();
        let (min_price, max_price) = (number("minPrice"), number("maxPrice"));
        if min_price.zip(max_price).is_some_and(|(min, max)| min > max) {
            return Err(ToolError::invalid_input("minPrice: must be at most maxPrice"));
        }
        Ok(Self {
            min_price,
            max_price,
            in_stock: js::field(input, "inStock").is_truthy(),
            sort: text(input, "sort").unwrap_or_default(),
            offset: number("offset").unwrap_or(0.0) as usize,
            limit: number("limit").unwrap_or(10.0) as usize,
        })
    }

    /// `on_shown` gets each product in the result.
    pub fn of(&self, view: &View, on_shown: fn(Summary)) -> Result<JsValue, ToolError> {
        let (catalog, page) = (&view.catalog, view.markup.page);
        let (mut admitted, mut order) = (Vec::new(), Order::default());
        for product in &catalog.products {
            if self.admits(product) {
                let (number, name) = self.rank(catalog, product);
                order.push(number, name);
                admitted.push(product);
            }
        }
        let (shown, end) = (Array::new(), self.offset.saturating_add(self.limit));
        for at in order.take(end).skip(self.offset) {
            let summary = view.summary(admitted[at]);
            shown.push(&summary);
            on_shown(Summary::new(admitted[at], summary));
        }
        let result = js::record(&[("total", &(admitted.len() as u32).into()), ("products", &shown)]);
        set(&result, "nextOffset", (end < admitted.len()).then_some(end as u32));
        let next = page.select(":is(a,link)[rel~=next i][href]");
        set(&result, "nextPageUrl", next.first().and_then(|link| page.resolve(&link.attribute("href")?)));
        view.finish(result, &self.caveats(&catalog.products))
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

    fn rank(&self, catalog: &Catalog, product: &Product) -> (Option<f64>, String) {
        let lowest = product.offer.range().map(|(low, _)| low);
        let number = match (&*self.sort, &product.marks.name) {
            ("price_asc", _) => lowest,
            ("price_desc", _) => lowest.map(|price| -price),
            ("rating", _) => product.rating(&catalog.graph).map(|rating| -rating.value / rating.best),
            ("name", Some(name)) => return (Some(0.0), folded(name)),
            _ => None,
        };
        (number, String::new())
    }

    fn caveats(&self, all: &[Product]) -> String {
        if all.is_empty() {
            return "The page has no structured product data: it may list nothing, or its theme marks nothing up."
                .into();
        }
        let mut caveats = String::new();
        let mut left_out = |is_filtered: bool, what: &str, is_unknown: fn(&&Product) -> bool| {
            let count = if is_filtered { all.iter().filter(is_unknown).count() } else { 0 };
            if count > 0 {
                caveats += &[" Left out for lack of a readable ", what, ": ", &digits(count as f64), "."].concat();
            }
        };
        left_out(self.filters_by_price(), "price", |it| it.offer.range().is_none());
        left_out(self.in_stock, "availability", |it| it.offer.availability.is_none());
        let mut currencies = all.iter().filter_map(|it| it.offer.currency.as_ref());
        let first = currencies.next();
        if (self.filters_by_price() || self.sort.starts_with("price")) && currencies.any(|it| Some(it) != first) {
            caveats += " Prices are in several currencies, and were compared as plain numbers.";
        }
        caveats
    }
}
