//! The tools that read. Each call reads the page afresh, so nothing is done before an agent asks.

use js_sys::Array;
use wasm_bindgen::JsValue;
use webmcp_wasm::values::text;
use webmcp_wasm::{Call, Tool, ToolError};
use webmcp_wasm_polyfill::page::js;

use super::details::get_product;
use super::listing::{self, Listing};
use super::view::{View, optional, set};
use super::{Wanted, known};
use crate::page::markup::Markup;
use crate::page::search::Search;
use crate::page::{Page, fetch};
use crate::read::breadcrumbs;

type Answer = Result<JsValue, ToolError>;

const ID: &str = r#""id":{"type":"string","minLength":1,"maxLength":2000,
"description":"A listed product's sku, id, url or full name. Leave out for the product that this page is about."}"#;
const QUERY: &str = r#""query":{"type":"string","minLength":1,"maxLength":200},"#;

#[derive(Clone, Copy)]
enum Reader {
    Product,
    List,
    Breadcrumbs,
    Search,
}

pub fn tools(page: &Page) -> Vec<Wanted> {
    let readers = [Reader::Product, Reader::List, Reader::Breadcrumbs, Reader::Search];
    readers
        .iter()
        .filter(|it| !matches!(it, Reader::Search) || Search::find(page).is_some())
        .map(|it| it.tool())
        .collect()
}

impl Reader {
    fn tool(self) -> Wanted {
        let (name, description, properties): (_, _, &[&str]) = match self {
            Self::Product => (
                "get_product",
                "Get a product's details, price and variants, without leaving this page. \
                 A priceText is a price that could not be read for certain.",
                &[ID],
            ),
            Self::List => (
                "list_products",
                "List the products on this page. A product's actions give the input for the tools that act on it.",
                &[listing::PARAMETERS],
            ),
            Self::Breadcrumbs => ("get_breadcrumbs", "Get the way from the home page to this one.", &[]),
            Self::Search => (
                "search_products",
                "Search the shop, without leaving this page. Filters and sorting apply to its first page of results. \
                 To act on a product that is not on this page, open its url.",
                &[QUERY, listing::PARAMETERS],
            ),
        };
        let required = if matches!(self, Self::Search) { r#","required":["query"]"# } else { "" };
        let properties = properties.concat();
        let schema =
            [r#"{"type":"object","properties":{"#, &properties, "}", required, r#","additionalProperties":false}"#];
        let tool = Tool::untyped(name, description, schema.concat(), async move |input, call| match self {
            Self::Product => get_product(&input, &call).await,
            Self::List => list_products(&input),
            Self::Breadcrumbs => get_breadcrumbs(),
            Self::Search => search_products(&input, &call).await,
        });
        Wanted { name: name.into(), description: description.into(), tool: tool.read_only().untrusted_content() }
    }
}

fn list_products(input: &JsValue) -> Answer {
    Listing::from_input(input)?.of(&View::with_actions(&Markup::of(&Page::current())), drop)
}

fn get_breadcrumbs() -> Answer {
    let page = Page::current();
    let markup = Markup::of(&page);
    let (view, crumbs) = (View::new(&markup), Array::new());
    for crumb in breadcrumbs::read(&view.catalog) {
        crumbs.push(&js::record(&[("name", &crumb.name.into()), ("url", &optional(crumb.url))]));
    }
    view.finish(js::record(&[("breadcrumbs", &crumbs)]), "")
}

async fn search_products(input: &JsValue, call: &Call) -> Answer {
    let (listing, query) = (Listing::from_input(input)?, text(input, "query").unwrap_or_default());
    let search = Search::find(&Page::current()).ok_or_else(|| ToolError::new("This page no longer has a search."))?;
    let url =
        search.url(query.trim()).ok_or_else(|| ToolError::invalid_input("query: must hold words to search for"))?;
    let page = fetch::page(&url, call).await?;
    let result = listing.of(&View::new(&Markup::of(&page)), known::remember)?;
    set(&result, "url", Some(&page.url));
    Ok(result)
}
