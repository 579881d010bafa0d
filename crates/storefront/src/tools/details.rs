//! `get_product`: this page's product, or a listed one as its own page describes it.

use wasm_bindgen::JsValue;
use webmcp_wasm::values::text;
use webmcp_wasm::{Call, ToolError};

use super::view::{Summary, View, set};
use super::{known, listing};
use crate::live;
use crate::page::{self, Page};
use crate::read::catalog::{Catalog, is_same_address};
use crate::read::fetch;
use crate::read::product::Product;
use crate::read::vocabulary::Key;
use crate::text::folded;

pub async fn get_product(input: JsValue, call: Call) -> Result<JsValue, ToolError> {
    let catalog = Catalog::read(Page::current())?;
    let view = View::new(&catalog, live::action_names());
    let id = text(&input, "id");
    let found = match &id {
        Some(id) => find(&catalog, id)?,
        None => Some(catalog.main.ok_or_else(|| not_found("This page is not about one product.", &catalog))?),
    };
    let (listed, actions) = match found.map(|at| &catalog.products[at]) {
        Some(product) if found == catalog.main => return Ok(with_note(view.details(product), &catalog, Vec::new())),
        Some(product) => (Summary { shown: view.details(product), ..view.summary(product) }, view.actions(product)),
        None => {
            let (id, known) = (id.unwrap_or_default(), known::all());
            let marks = known.iter().map(|it| Marks {
                ids: [it.sku.clone(), text(&it.shown, "id")].into(),
                url: &it.url,
                name: &it.name,
            });
            let at = pick(&catalog.page, marks.collect(), &id)?;
            (known[at.ok_or_else(|| not_found("No listed product matches.", &catalog))?].clone(), None)
        }
    };
    // A card says little, and the product's own page says the rest.
    let elsewhere = listed
        .url
        .as_ref()
        .filter(|url| page::is_same_origin(url) && !url.starts_with(&[&catalog.page.url, "#"].concat()));
    let Some(url) = elsewhere else { return Ok(listed.shown) };
    let fetched = fetch::page(url, &call).await.ok().and_then(|page| Catalog::read(page).ok());
    let details = fetched.as_ref().and_then(|fetched| {
        let product = &fetched.products[fetched.main?];
        let same = |ours: &Option<String>, theirs: &Option<String>| {
            ours.is_some() && ours.as_deref().map(folded) == theirs.as_deref().map(folded)
        };
        // A product that is gone may redirect to another.
        let is_it = is_same_address(url, &fetched.page.url)
            || same(&listed.sku, &product.sku)
            || same(&listed.name, &product.name);
        is_it.then(|| with_note(View::new(fetched, Vec::new()).details(product), fetched, Vec::new()))
    });
    let unread = || vec!["Its own page could not be read, so this is what the list says.".into()];
    let details = details.unwrap_or_else(|| with_note(listed.shown, &catalog, unread()));
    set(&details, "url", Some(url));
    set(&details, "actions", actions);
    Ok(details)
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
