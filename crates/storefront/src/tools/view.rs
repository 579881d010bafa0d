//! A product as a result. What the page does not say is left out.

use std::cell::OnceCell;

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm_polyfill::page::{Node, js};

use crate::act::annotation::{self, Annotation};
use crate::read::catalog::Catalog;
use crate::read::offer::{Cost, Offer};
use crate::read::product::Product;
use crate::read::vocabulary::{self, Key};

const MAX_VARIANTS: usize = 250;
const PRODUCTS: &str = "[itemtype*=Product i]:not([itemprop=hasVariant i])";

/// A product as a list showed it.
#[derive(Clone)]
pub struct Summary {
    pub name: Option<String>,
    pub sku: Option<String>,
    pub url: Option<String>,
    pub shown: JsValue,
}

impl Summary {
    pub fn new(product: &Product, shown: JsValue) -> Self {
        Self { name: product.name.clone(), sku: product.sku.clone(), url: product.url.clone(), shown }
    }
}

/// Shows one catalog's products.
pub struct View<'a> {
    catalog: &'a Catalog,
    /// The actions that can be called on them: none for a page that was only fetched.
    actions: Vec<(String, OnceCell<Vec<Annotation>>)>,
}

pub fn optional(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::UNDEFINED, Into::into)
}

impl<'a> View<'a> {
    pub fn new(catalog: &'a Catalog, actions: Vec<String>) -> Self {
        Self { catalog, actions: actions.into_iter().map(|name| (name, OnceCell::new())).collect() }
    }

    pub fn summary(&self, product: &Product) -> Summary {
        let shown = self.basics(product, &[("brand", Key::Brand)]);
        let rating = product.rating(&self.catalog.graph).map(|it| {
            js::record(&[("value", &it.value.into()), ("best", &it.best.into()), ("count", &optional(it.count))])
        });
        set(&shown, "rating", rating);
        set(&shown, "variantCount", Some(product.variants.len() as u32).filter(|&count| count > 0));
        set(&shown, "actions", self.actions(product));
        Summary::new(product, shown)
    }

    pub fn details(&self, product: &Product) -> JsValue {
        const TRAITS: [(&str, Key); 4] =
            [("gtin", Key::Gtin), ("color", Key::Color), ("size", Key::Size), ("material", Key::Material)];
        let (Catalog { graph, page, .. }, shown) = (self.catalog, self.summary(product).shown);
        let texts = [("description", Key::Description), ("category", Key::Category), ("mpn", Key::Mpn)];
        for (name, key) in texts.into_iter().chain(TRAITS) {
            set(&shown, name, product.text(graph, key));
        }
        set(&shown, "condition", product.text(graph, Key::Condition).as_deref().map(vocabulary::condition));
        set(&shown, "image", [product].into_iter().chain(&product.variants).find_map(|it| it.image(graph, page)));
        let variants: Array = product.variants.iter().take(MAX_VARIANTS).map(|it| self.basics(it, &TRAITS)).collect();
        set(&shown, "variants", Some(variants).filter(|variants| variants.length() > 0));
        shown
    }

    fn basics(&self, product: &Product, texts: &[(&str, Key)]) -> JsValue {
        let (graph, shown) = (&self.catalog.graph, js::record(&[]));
        let Offer { cost, list_price, currency, availability } = &product.offer;
        set(&shown, "name", product.name.as_ref());
        set(&shown, "sku", product.sku.as_ref());
        set(&shown, "id", product.text(graph, Key::ProductId));
        for (name, key) in texts {
            set(&shown, name, product.text(graph, *key));
        }
        match cost {
            Cost::Range(low, high) => {
                set(&shown, "price", Some(*low));
                set(&shown, "highPrice", Some(*high).filter(|high| high > low));
            }
            Cost::AsWritten(text) => set(&shown, "priceText", Some(text)),
            Cost::Unknown => {}
        }
        set(&shown, "conflictingPrice", product.conflicting_price);
        set(&shown, "listPrice", *list_price);
        set(&shown, "currency", currency.as_ref());
        set(&shown, "availability", availability.as_ref());
        set(&shown, "url", product.url.as_ref());
        shown
    }

    /// For each action with one choice that is this product's, the input that makes it.
    fn actions(&self, product: &Product) -> Option<JsValue> {
        let (Catalog { graph, page, .. }, mut found) = (self.catalog, None);
        let ids = [product.sku.clone(), product.text(graph, Key::ProductId)];
        for (tool, all) in &self.actions {
            let scopes = product.items.iter().filter_map(|&id| graph.items[id].element.as_ref());
            let elements = scopes.flat_map(|scope| self.elements_of(scope, &annotation::selector(tool)));
            let mut own: Vec<_> = elements.filter_map(|element| Annotation::read(element, tool)).collect();
            if own.is_empty() {
                let names_it = |it: &&Annotation| match &it.choice[..] {
                    [(_, value)] => ids.iter().flatten().any(|id| id == value),
                    _ => false,
                };
                own = all.get_or_init(|| Annotation::all(page, tool)).iter().filter(names_it).cloned().collect();
            }
            if let Some(first) = own.first().filter(|first| own.iter().all(|it| it.is_chosen_like(first))) {
                js::set_field(found.get_or_insert_with(|| js::record(&[])), tool, &first.choice_to_js());
            }
        }
        found
    }

    /// Those in a product's element and in no other product's, or else the one that holds this product alone.
    fn elements_of(&self, scope: &Node, selector: &str) -> Vec<Node> {
        let mut inside = self.catalog.page.select_in(scope, selector);
        inside.retain(|it| it.closest(PRODUCTS).as_ref() == Some(scope));
        let around = scope.closest(selector).filter(|it| it == scope || it.select_with_self(PRODUCTS).len() == 1);
        inside.into_iter().chain(around).collect()
    }
}

pub fn set(object: &JsValue, key: &str, value: Option<impl Into<JsValue>>) {
    if let Some(value) = value {
        js::set_field(object, key, &value.into());
    }
}
