//! The tools that read. Each call reads afresh, so nothing is done before an agent asks.

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::text;

use super::context::{Answer, Tools, read_input};
use super::results::{self, Actions, set};
use crate::backends::markup::roles;
use crate::convert::to_js;
use crate::errors::not_found;
use crate::page::{Page, is_same_origin};
use crate::read::breadcrumbs;
use crate::read::text::one_line;
use crate::shop::naming::{self, enumerate, note_of, quoted};
use crate::shop::{Category, Found, Product, Query, Shop};
use crate::view;

impl Tools {
    pub(super) async fn search_products(&self, input: JsValue) -> Answer {
        let (mut query, shop) = (read_query(&input)?, self.shop().await?);
        if let Some(name) = text(&input, "category").filter(|name| !name.trim().is_empty()) {
            let all = shop.categories().await?;
            let category = naming::category(&all, &name)?.ok_or_else(|| no_such_category(&name, &all))?;
            query.category = Some(category.clone());
        }
        let mut found = shop.search(&query).await?;
        if found.total == 0 {
            found = explain_no_hits(&*shop, &query, found).await?;
        }
        self.allow_listing(found.url.as_ref());
        Ok(results::list(&found, &query, None))
    }

    pub(super) async fn list_categories(&self) -> Answer {
        let categories = self.shop().await?.categories().await?;
        let result = js::record(&[("categories", &to_js(&categories))]);
        set(&result, "note", categories.is_empty().then_some("This shop names no categories. Use search_products."));
        Ok(result)
    }

    pub(super) async fn get_product(&self, input: &JsValue) -> Answer {
        let shop = self.shop().await?;
        let product = match text(input, "id") {
            Some(id) => find_product(&*shop, &id).await?,
            None => product_on_page(&*shop).await?,
        };
        if self.settings.actions.is_empty() {
            return Ok(results::details(&product, None));
        }
        view::read(&Page::current(), |view| {
            results::details(&product, Some(&Actions::new(view, &self.settings.actions)))
        })
    }

    pub(super) async fn list_products(&self, input: JsValue) -> Answer {
        let (query, shop) = (read_query(&input)?, self.shop().await?);
        let (from_shop, page) = (shop.products_on_page().await?, Page::current());
        let (found, result) = view::read(&page, |view| {
            let products = from_shop.as_ref().filter(|all| !all.is_empty()).unwrap_or(&view.products);
            let mut found = query.select(products);
            let nothing = products.is_empty().then(|| match from_shop {
                Some(_) => "This page shows no products. Use search_products.".into(),
                None => "The page has no structured product data: it may list nothing, or its theme marks nothing up."
                    .into(),
            });
            found.note = note_of([nothing, found.note, view.note()]);
            let result = results::list(&found, &query, Some(&Actions::new(view, &self.settings.actions)));
            (found, result)
        })?;
        shop.has_shown(&found.products);
        let next = roles::next_page(&page);
        self.allow_listing(next.as_ref().filter(|url| is_same_origin(url)));
        set(&result, "nextPageUrl", next);
        Ok(result)
    }

    pub(super) fn get_breadcrumbs(&self) -> Answer {
        view::read(&Page::current(), |view| {
            let crumb = |it: breadcrumbs::Crumb| js::record(&[("name", &it.name.into()), ("url", &to_js(&it.url))]);
            let crumbs: Array = breadcrumbs::read(&view.catalog).into_iter().map(crumb).collect();
            js::record(&[("breadcrumbs", &crumbs), ("note", &to_js(&view.note()))])
        })
    }
}

fn read_query(input: &JsValue) -> Result<Query, ToolError> {
    let mut query: Query = read_input(input.clone())?;
    if query.min_price.zip(query.max_price).is_some_and(|(min, max)| min > max) {
        return Err(ToolError::invalid_input("minPrice: must be at most maxPrice"));
    }
    query.query = query.query.map(|words| one_line(&words)).filter(|words| !words.is_empty());
    query.options.retain(|_, value| !value.trim().is_empty());
    Ok(query)
}

/// Words that no product has may be a category's name, as "hoodies" is.
async fn explain_no_hits(shop: &dyn Shop, query: &Query, found: Found) -> Result<Found, ToolError> {
    if let (Some(words), None) = (&query.query, &query.category) {
        let all = shop.categories().await.unwrap_or_default();
        if let Ok(Some(category)) = naming::category(&all, words) {
            let found = shop.search(&Query { query: None, category: Some(category.clone()), ..query.clone() }).await?;
            let why = format!("No product matched the words, so this is the category {}.", quoted(&category.name));
            return Ok(Found { note: note_of([Some(why), found.note.clone()]), ..found });
        }
    }
    Ok(Found {
        note: note_of([Some("No product matches. Try other words or fewer filters.".into()), found.note.clone()]),
        ..found
    })
}

pub fn list_of_categories(all: &[Category]) -> String {
    if all.is_empty() { "none".into() } else { enumerate(all, |category| quoted(&category.name)) }
}

fn no_such_category(name: &str, all: &[Category]) -> ToolError {
    not_found(format!("There is no category {}. The categories: {}.", quoted(name), list_of_categories(all)))
}

pub async fn find_product(shop: &dyn Shop, id: &str) -> Result<Product, ToolError> {
    let missing = || not_found(format!("No product has the id {}. Give one from search_products.", quoted(id)));
    shop.product(id.trim()).await?.ok_or_else(missing)
}

async fn product_on_page(shop: &dyn Shop) -> Result<Product, ToolError> {
    if let Some(product) = shop.product_on_page().await? {
        return Ok(product);
    }
    let described = view::read(&Page::current(), |view| {
        let count = view.products.len();
        let noun = if count == 1 { "product" } else { "products" };
        let cause = format!(
            "This page is not about one product. It describes {count} {noun}: give an id from list_products or search_products."
        );
        view.main()
            .map(|at| view.details(at))
            .ok_or_else(|| not_found(note_of([Some(cause), view.note()]).unwrap_or_default()))
    })??;
    Ok(shop.product(&described.id).await?.unwrap_or(described))
}
