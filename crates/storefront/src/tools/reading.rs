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
use crate::live;
use crate::page::Page;
use crate::read::catalog::Catalog;
use crate::read::search::Search;
use crate::read::{breadcrumbs, fetch};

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
    let search = Search::find(page).map(|_| Reader::Search);
    [Reader::Product, Reader::List, Reader::Breadcrumbs].into_iter().chain(search).map(Reader::tool).collect()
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
            Self::Product => get_product(input, call).await,
            Self::List => list_products(&input),
            Self::Breadcrumbs => get_breadcrumbs(),
            Self::Search => search_products(input, call).await,
        });
        Wanted { name: name.into(), description: description.into(), tool: tool.read_only().untrusted_content() }
    }
}

fn list_products(input: &JsValue) -> Answer {
    let (listing, catalog) = (Listing::from_input(input)?, Catalog::read(Page::current())?);
    Ok(listing.of(&catalog, &View::new(&catalog, live::action_names())).0)
}

fn get_breadcrumbs() -> Answer {
    let catalog = Catalog::read(Page::current())?;
    let crumbs = breadcrumbs::read(&catalog).into_iter();
    let crumbs: Array = crumbs.map(|it| js::record(&[("name", &it.name.into()), ("url", &optional(it.url))])).collect();
    Ok(js::record(&[("breadcrumbs", &crumbs), ("note", &optional(listing::note(&catalog, Vec::new())))]))
}

async fn search_products(input: JsValue, call: Call) -> Answer {
    let (listing, query) = (Listing::from_input(&input)?, text(&input, "query").unwrap_or_default());
    let search = Search::find(&Page::current()).ok_or("This page no longer has a search.")?;
    let url = Some(query.trim()).filter(|query| !query.is_empty()).and_then(|query| search.url(query));
    let url = url.ok_or_else(|| ToolError::invalid_input("query: must hold words to search for"))?;
    let catalog = Catalog::read(fetch::page(&url, &call).await?)?;
    let (result, shown) = listing.of(&catalog, &View::new(&catalog, Vec::new()));
    known::remember(&shown);
    set(&result, "url", Some(&catalog.page.url));
    Ok(result)
}
