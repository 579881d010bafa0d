//! A product as a result. What the page does not say is left out.

use std::cell::OnceCell;

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm_polyfill::page::{Node, js};

use crate::act::annotation::{self, Annotation};
use crate::live;
use crate::page::markup::Markup;
use crate::read::catalog::Catalog;
use crate::read::offer::{Cost, Offer};
use crate::read::product::{Marks, Product};
use crate::read::text::digits;
use crate::read::vocabulary::{self, Key};

const MAX_VARIANTS: usize = 250;
const PRODUCTS: &str = "[itemtype*=Product i]:not([itemprop~=hasVariant i])";

/// A product as a list showed it.
#[derive(Clone)]
pub struct Summary {
    pub marks: Marks,
    pub shown: JsValue,
}

impl Summary {
    pub fn new(product: &Product, shown: JsValue) -> Self {
        Self { marks: product.marks.clone(), shown }
    }
}

/// Shows one page's products.
pub struct View<'a> {
    pub markup: &'a Markup<'a>,
    pub catalog: Catalog<'a>,
    /// The actions that can be called on them: none for a page that was only fetched.
    actions: Vec<(String, OnceCell<Vec<Annotation>>)>,
}

pub fn optional(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::UNDEFINED, Into::into)
}

impl<'a> View<'a> {
    pub fn new(markup: &'a Markup<'a>) -> Self {
        Self { markup, catalog: Catalog::read(markup), actions: Vec::new() }
    }

    pub fn with_actions(markup: &'a Markup<'a>) -> Self {
        let actions = live::action_names().into_iter().map(|name| (name, OnceCell::new())).collect();
        Self { actions, ..Self::new(markup) }
    }

    /// Adds a note to a result, and lets it out only if all that it says could be read.
    pub fn finish(&self, result: JsValue, caveats: &str) -> Result<JsValue, ToolError> {
        set(&result, "note", Some(self.note(caveats)?).filter(|note| !note.is_empty()));
        Ok(result)
    }

    /// The caveats, and what the reader had to skip.
    pub fn note(&self, caveats: &str) -> Result<String, ToolError> {
        if !self.catalog.is_complete() {
            return Err(ToolError::new("This page's structured data is too large or too tangled to read."));
        }
        let note = match self.catalog.broken_blocks {
            0 => caveats,
            count => &[caveats, " Broken JSON-LD blocks were skipped: ", &digits(count as f64), "."].concat(),
        };
        Ok(note.trim().into())
    }

    pub fn summary(&self, product: &Product) -> JsValue {
        let shown = self.basics(product, &[("brand", Key::Brand)]);
        let rating = product.rating(&self.catalog.graph).map(|it| {
            js::record(&[("value", &it.value.into()), ("best", &it.best.into()), ("count", &optional(it.count))])
        });
        set(&shown, "rating", rating);
        set(&shown, "variantCount", Some(product.variants.len() as u32).filter(|&count| count > 0));
        set(&shown, "actions", self.actions(product));
        shown
    }

    pub fn details(&self, product: &Product) -> JsValue {
        const TRAITS: [(&str, Key); 4] =
            [("gtin", Key::Gtin), ("color", Key::Color), ("size", Key::Size), ("material", Key::Material)];
        let (graph, shown) = (&self.catalog.graph, self.summary(product));
        self.add_texts(
            &shown,
            product,
            &[("description", Key::Description), ("category", Key::Category), ("mpn", Key::Mpn)],
        );
        self.add_texts(&shown, product, &TRAITS);
        set(&shown, "condition", product.text(graph, Key::Condition).as_deref().map(vocabulary::condition));
        set(&shown, "image", product.image(graph));
        let variants: Array = product.variants.iter().take(MAX_VARIANTS).map(|it| self.basics(it, &TRAITS)).collect();
        set(&shown, "variants", Some(variants).filter(|variants| variants.length() > 0));
        shown
    }

    fn basics(&self, product: &Product, texts: &[(&str, Key)]) -> JsValue {
        let shown = js::record(&[]);
        let Offer { cost, list_price, currency, availability } = &product.offer;
        set(&shown, "name", product.marks.name.as_ref());
        set(&shown, "sku", product.marks.sku.as_ref());
        self.add_texts(&shown, product, &[("id", Key::ProductId)]);
        self.add_texts(&shown, product, texts);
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
        set(&shown, "url", product.marks.url.as_ref());
        shown
    }

    fn add_texts(&self, shown: &JsValue, product: &Product, texts: &[(&str, Key)]) {
        for (name, key) in texts {
            set(shown, name, product.text(&self.catalog.graph, *key));
        }
    }

    /// For each action with one choice that is this product's, the input that makes it.
    fn actions(&self, product: &Product) -> Option<JsValue> {
        let (graph, mut found) = (&self.catalog.graph, None);
        let ids = [product.marks.sku.clone(), product.text(graph, Key::ProductId)];
        let names_it = |it: &&Annotation| matches!(&it.choice[..], [(_, value)] if ids.iter().any(|id| id.as_ref() == Some(value)));
        for (tool, all) in &self.actions {
            let mut inside = Vec::new();
            for scope in product.items.iter().filter_map(|&id| graph.item(id).element) {
                let elements = self.elements_of(&self.markup.node(scope), &annotation::selector(tool));
                inside.append(&mut Annotation::read_each(elements, tool));
            }
            let own: Vec<_> = match inside.is_empty() {
                true => all.get_or_init(|| Annotation::all(self.markup.page, tool)).iter().filter(names_it).collect(),
                false => inside.iter().collect(),
            };
            if let Some(first) = own.first().filter(|first| own.iter().all(|it| it.is_chosen_like(first))) {
                js::set_field(found.get_or_insert_with(|| js::record(&[])), tool, &first.choice_to_js());
            }
        }
        found
    }

    /// Those in a product's element and in no other product's, or else the one that holds this product alone.
    fn elements_of(&self, scope: &Node, selector: &str) -> Vec<Node> {
        let mut inside = self.markup.page.select_in(scope, selector);
        inside.retain(|it| it.closest(PRODUCTS).as_ref() == Some(scope));
        let around = scope.closest(selector).filter(|it| it == scope || it.select_with_self(PRODUCTS).len() == 1);
        inside.extend(around);
        inside
    }
}

pub fn set(object: &JsValue, key: &str, value: Option<impl Into<JsValue>>) {
    if let Some(value) = value {
        js::set_field(object, key, &value.into());
    }
}
