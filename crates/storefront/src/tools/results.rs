//! Products as results.

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm_dom::js;

use crate::convert::to_js;
use crate::options::Action;
use crate::read::address::is_same_address;
use crate::shop::{Found, Product, Query};
use crate::view::{Elements, View};

/// The open page's actions, for saying which input chooses a product there.
pub struct Actions<'a> {
    view: &'a View<'a>,
    tools: Vec<Elements<'a>>,
}

impl<'a> Actions<'a> {
    pub fn new(view: &'a View<'a>, actions: &'a [Action]) -> Self {
        Self { view, tools: actions.iter().map(|action| Elements::of(&action.name)).collect() }
    }

    /// For each action with one choice that is this product's, the input that makes it.
    fn of(&self, product: &Product) -> Option<JsValue> {
        let all = Some(&self.view.products).filter(|_| !self.tools.is_empty())?;
        let is_at_its_address =
            |it: &Product| it.url.as_ref().zip(product.url.as_ref()).is_some_and(|(a, b)| is_same_address(a, b));
        let at = all
            .iter()
            .position(|it| it.id == product.id && it.url == product.url)
            .or_else(|| all.iter().position(is_at_its_address))?;
        let mut found = None;
        for elements in &self.tools {
            let own = self.view.annotations(at, elements);
            if let Some(first) = own.first().filter(|first| own.iter().all(|it| it.is_chosen_like(first))) {
                js::set_field(found.get_or_insert_with(|| js::record(&[])), elements.tool, &first.choice_to_js());
            }
        }
        found
    }
}

pub fn details(product: &Product, actions: Option<&Actions>) -> JsValue {
    complete(to_js(product), product, actions)
}

fn complete(shown: JsValue, product: &Product, actions: Option<&Actions>) -> JsValue {
    set(&shown, "variantCount", Some(product.variants.len() as u32).filter(|&count| count > 0));
    set(&shown, "actions", actions.and_then(|actions| actions.of(product)));
    shown
}

pub fn list(found: &Found, query: &Query, actions: Option<&Actions>) -> JsValue {
    let shown = found.products.iter().take(query.limit as usize);
    let products: Array = shown.map(|product| complete(to_js(&product.summary()), product, actions)).collect();
    let end = query.offset.saturating_add(products.length().into());
    let result = js::record(&[("total", &(found.total as f64).into()), ("products", &products)]);
    set(&result, "nextOffset", (products.length() > 0 && end < found.total as u64).then_some(end as f64));
    set(&result, "url", found.url.as_ref());
    set(&result, "note", found.note.as_ref());
    result
}

pub fn set(object: &JsValue, key: &str, value: Option<impl Into<JsValue>>) {
    if let Some(value) = value {
        js::set_field(object, key, &value.into());
    }
}
