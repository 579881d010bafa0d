//! `get_product`: this page's product, or a listed one as its own page describes it.

use js_sys::Object;
use wasm_bindgen::prelude::*;
use webmcp_wasm::values::text;
use webmcp_wasm::{Call, ToolError};
use webmcp_wasm_polyfill::page::js;

use super::known;
use super::view::{Summary, View, set};
use crate::page::markup::Markup;
use crate::page::{self, Page, fetch};
use crate::read::address::{is_same_address, is_same_page};
use crate::read::product::Marks;
use crate::read::text::{agree, digits, folded};
use crate::read::vocabulary::Key;

pub async fn get_product(input: &JsValue, call: &Call) -> Result<JsValue, ToolError> {
    let page = Page::current();
    let markup = Markup::of(&page);
    let view = View::with_actions(&markup);
    let Some(id) = text(input, "id") else {
        let main = view.catalog.main().ok_or_else(|| not_found("This page is not about one product.", &view))?;
        return view.finish(view.details(main), "");
    };
    let Summary { marks, shown } = find(&view, &id)?;
    let Some(url) = marks.url.as_ref().filter(|url| page::is_same_origin(url) && !is_same_page(&page.url, url)) else {
        return view.finish(shown, "");
    };
    // A card says little, and the product's own page says the rest.
    let Some(details) = fetch::page(url, call).await.ok().and_then(|own| read_own_page(&own, &marks, url)) else {
        return view.finish(shown, "Its own page could not be read, so this is what the list says.");
    };
    set(&details, "url", Some(url));
    set(&details, "actions", Some(js::field(&shown, "actions")).filter(JsValue::is_object));
    Ok(details)
}

fn read_own_page(page: &Page, listed: &Marks, url: &str) -> Option<JsValue> {
    let markup = Markup::of(page);
    let view = View::new(&markup);
    let product = view.catalog.main()?;
    let (sku, name) = (agree(&listed.sku, &product.marks.sku), agree(&listed.name, &product.marks.name));
    // A product that is gone may redirect to another, and the server never sees a fragment.
    let is_its_address = is_same_address(url, &page.url) && !url.contains('#') && sku != Some(false);
    let is_it = sku == Some(true) || name == Some(true) || is_its_address;
    is_it.then(|| view.finish(view.details(product), "").ok())?
}

/// Among the page's products, and then among those that searches have shown.
fn find(view: &View, id: &str) -> Result<Summary, ToolError> {
    let (catalog, mut candidates) = (&view.catalog, Vec::new());
    for product in &catalog.products {
        let mut ids = Vec::new();
        for it in [product].into_iter().chain(&product.variants) {
            ids.push(it.marks.sku.clone());
            ids.push(it.text(&catalog.graph, Key::ProductId));
        }
        candidates.push(Candidate { ids, marks: &product.marks });
    }
    if let Some(at) = pick(view.markup.page, &candidates, id)? {
        return Ok(Summary::new(&catalog.products[at], view.details(&catalog.products[at])));
    }
    let (known, mut candidates) = (known::all(), Vec::new());
    for Summary { marks, shown } in &known {
        candidates.push(Candidate { ids: vec![marks.sku.clone(), text(shown, "id")], marks });
    }
    let at = pick(view.markup.page, &candidates, id)?.ok_or_else(|| not_found("No listed product matches.", view))?;
    let Summary { marks, shown } = &known[at];
    // A copy, since it may get a note.
    Ok(Summary { marks: marks.clone(), shown: Object::assign(&Object::new(), shown.unchecked_ref()).into() })
}

/// What a product can be asked for by.
struct Candidate<'a> {
    ids: Vec<Option<String>>,
    marks: &'a Marks,
}

/// The surest kind of match that there is decides.
fn pick(page: &Page, candidates: &[Candidate], id: &str) -> Result<Option<usize>, ToolError> {
    let (loose, url) = (folded(id), page.resolve(id).filter(|_| id.contains(['/', '?'])));
    let is_like_id = |text: &Option<String>| text.as_ref().is_some_and(|text| folded(text) == loose);
    let tests: [&dyn Fn(&Candidate) -> bool; 5] = [
        &|it| it.ids.iter().any(|own| own.as_deref() == Some(id)),
        &|it| url.is_some() && it.marks.url == url,
        &|it| it.ids.iter().any(is_like_id),
        &|it| is_like_id(&it.marks.name),
        &|it| it.marks.url.as_ref().zip(url.as_ref()).is_some_and(|(own, url)| is_same_address(own, url)),
    ];
    for test in tests {
        if let Some(first) = candidates.iter().position(test) {
            if candidates[first + 1..].iter().any(test) {
                return Err(ToolError::new("Several products match. Give one's sku or url.").with_code("ambiguous"));
            }
            return Ok(Some(first));
        }
    }
    Ok(None)
}

fn not_found(cause: &str, view: &View) -> ToolError {
    let count = view.catalog.products.len();
    let noun = if count == 1 { " product" } else { " products" };
    let advice = ": give an id from list_products or search_products.";
    match view.note(&[cause, " This page describes ", &digits(count as f64), noun, advice].concat()) {
        Ok(note) => ToolError::new(note).with_code("not_found"),
        Err(error) => error,
    }
}
