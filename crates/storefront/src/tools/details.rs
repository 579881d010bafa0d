//! `get_product`: this page's product, or a listed one as its own page describes it.

use wasm_bindgen::JsValue;
use webmcp_wasm::values::{get, text};
use webmcp_wasm::{Call, ToolError};

use super::view::{Summary, View, set};
use super::{known, listing};
use crate::live;
use crate::page::{self, Page};
use crate::read::catalog::{Catalog, is_same_address, is_same_page};
use crate::read::fetch;
use crate::read::product::Product;
use crate::read::vocabulary::Key;
use crate::text::{agree, folded};

pub async fn get_product(input: JsValue, call: Call) -> Result<JsValue, ToolError> {
    let catalog = Catalog::read(Page::current())?;
    let view = View::new(&catalog, live::action_names());
    let Some(id) = text(&input, "id") else {
        let main = catalog.main.ok_or_else(|| not_found("This page is not about one product.", &catalog))?;
        return Ok(with_note(view.details(&catalog.products[main]), &catalog, Vec::new()));
    };
    let listed = match find(&catalog, &id)?.map(|at| &catalog.products[at]) {
        Some(product) => Summary::new(product, view.details(product)),
        None => find_searched(&catalog.page, &id)?.ok_or_else(|| not_found("No listed product matches.", &catalog))?,
    };
    let is_elsewhere = |url: &&String| page::is_same_origin(url) && !is_same_page(&catalog.page.url, url);
    let Some(url) = listed.url.as_ref().filter(is_elsewhere) else {
        return Ok(with_note(listed.shown, &catalog, Vec::new()));
    };
    // A card says little, and the product's own page says the rest.
    let Some(details) = read_own_page(&listed, url, &call).await else {
        let caveat = "Its own page could not be read, so this is what the list says.";
        return Ok(with_note(listed.shown, &catalog, vec![caveat.into()]));
    };
    set(&details, "url", Some(url));
    set(&details, "actions", Some(get(&listed.shown, "actions")).filter(JsValue::is_object));
    Ok(details)
}

async fn read_own_page(listed: &Summary, url: &str, call: &Call) -> Option<JsValue> {
    let catalog = Catalog::read(fetch::page(url, call).await.ok()?).ok()?;
    let product = &catalog.products[catalog.main?];
    let (sku, name) = (agree(&listed.sku, &product.sku), agree(&listed.name, &product.name));
    // A product that is gone may redirect to another, and the server never sees a fragment.
    let is_its_address = is_same_address(url, &catalog.page.url) && !url.contains('#') && sku != Some(false);
    let is_it = sku == Some(true) || name == Some(true) || is_its_address;
    is_it.then(|| with_note(View::new(&catalog, Vec::new()).details(product), &catalog, Vec::new()))
}

fn with_note(details: JsValue, catalog: &Catalog, caveats: Vec<String>) -> JsValue {
    set(&details, "note", listing::note(catalog, caveats));
    details
}

/// What a product can be asked for by.
struct Marks<'a> {
    ids: Vec<Option<String>>,
    url: &'a Option<String>,
    name: &'a Option<String>,
}

fn find(catalog: &Catalog, id: &str) -> Result<Option<usize>, ToolError> {
    let ids = |it: &Product| [it.sku.clone(), it.text(&catalog.graph, Key::ProductId)];
    let marks = catalog.products.iter().map(|product| {
        let ids = [product].into_iter().chain(&product.variants).flat_map(ids).collect();
        Marks { ids, url: &product.url, name: &product.name }
    });
    pick(&catalog.page, marks.collect(), id)
}

fn find_searched(page: &Page, id: &str) -> Result<Option<Summary>, ToolError> {
    let known = known::all();
    let marks =
        known.iter().map(|it| Marks { ids: vec![it.sku.clone(), text(&it.shown, "id")], url: &it.url, name: &it.name });
    Ok(pick(page, marks.collect(), id)?.map(|at| known[at].clone()))
}

/// The surest kind of match that there is decides.
fn pick(page: &Page, products: Vec<Marks>, id: &str) -> Result<Option<usize>, ToolError> {
    let (loose, url) = (folded(id), page.resolve(id).filter(|_| id.contains(['/', '?'])));
    let tests: [&dyn Fn(&Marks) -> bool; 5] = [
        &|it| it.ids.iter().flatten().any(|own| own == id),
        &|it| url.is_some() && *it.url == url,
        &|it| it.ids.iter().flatten().any(|own| folded(own) == loose),
        &|it| it.name.as_deref().is_some_and(|name| folded(name) == loose),
        &|it| it.url.as_ref().zip(url.as_ref()).is_some_and(|(own, url)| is_same_address(own, url)),
    ];
    for test in tests {
        match (0..products.len()).filter(|&at| test(&products[at])).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            _ => return Err(ToolError::new("Several products match. Give one's sku or url.").with_code("ambiguous")),
        }
    }
    Ok(None)
}

fn not_found(cause: &str, catalog: &Catalog) -> ToolError {
    let advice = format!(
        "{cause} This page describes {}: give an id from list_products or search_products.",
        match catalog.products.len() {
            1 => "1 product".into(),
            count => format!("{count} products"),
        }
    );
    ToolError::new(listing::note(catalog, vec![advice]).unwrap_or_default()).with_code("not_found")
}
