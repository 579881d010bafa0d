//! Searches through the shop's own pages: its search, its categories and its list of everything.

use webmcp_wasm::ToolError;

use super::listing::{self, Listing, without_count};
use super::memory::Memory;
use super::roles;
use crate::page::search::Search;
use crate::page::{self, Page, fetch};
use crate::read::index::Seen;
use crate::shop::naming::note_of;
use crate::shop::{Category, Found, Query};

pub async fn find(memory: &Memory, query: &Query) -> Result<Found, ToolError> {
    let mut rest = query.clone();
    let category_url = query.category.as_ref().and_then(|category| category.url.clone());
    let search_url = match &query.query {
        Some(words) => search_url(memory, words).await?,
        None => None,
    };
    let mut listing = Listing::new();
    let mut url = search_url.clone().or(category_url.clone()).or_else(|| memory.catalog_url());
    if let Some(first) = &url {
        match listing::narrow(fetch::page(first).await?, &mut rest.options).await? {
            Ok(page) => {
                url = Some(page.url.clone());
                listing.read(page).await?;
            }
            Err(advice) => return Ok(Found { note: Some(advice), ..Found::default() }),
        }
    } else {
        read_what_is_linked(memory, &mut listing).await?;
    }

    let mut products = std::mem::take(&mut listing.products);
    let mut category_note = None;
    if search_url.is_none() {
        products.retain(|product| query.has_words_in(product));
    } else if let Some(category_url) = category_url.filter(|_| !products.is_empty()) {
        let mut category = Listing::new();
        category.read(fetch::page(&category_url).await?).await?;
        products.retain(|product| category.has(product));
        category_note = category.note;
    }
    let found = rest.select(&products);
    Ok(Found { url, note: note_of([listing.note, category_note, found.note]), ..found })
}

/// With no list of everything, the categories are the nearest thing, and after those the open page.
async fn read_what_is_linked(memory: &Memory, listing: &mut Listing) -> Result<(), ToolError> {
    let categories = categories(memory).await?;
    for url in categories.iter().filter_map(|category| category.url.as_ref()) {
        if !listing.is_spent() {
            listing.read(fetch::page(url).await?).await?;
        }
    }
    if categories.is_empty() {
        listing.read(Page::current()).await?;
        listing.note = Some("This shop links to no list of all its products, so only this page's were seen.".into());
    }
    Ok(())
}

/// `None` if the shop has no search.
async fn search_url(memory: &Memory, words: &str) -> Result<Option<String>, ToolError> {
    let Some(search) = here_or_in_catalog(memory, Search::find).await? else { return Ok(None) };
    search.url(words).map(Some).ok_or_else(|| ToolError::invalid_input("query: must hold words to search for"))
}

pub async fn categories(memory: &Memory) -> Result<Vec<Category>, ToolError> {
    let found = here_or_in_catalog(memory, |page| Some(categories_on(page)).filter(|all| !all.is_empty())).await?;
    Ok(found.unwrap_or_default())
}

async fn here_or_in_catalog<T>(memory: &Memory, find: impl Fn(&Page) -> Option<T>) -> Result<Option<T>, ToolError> {
    match (find(&Page::current()), memory.catalog_url()) {
        (None, Some(url)) => Ok(find(&fetch::page(&url).await?)),
        (found, _) => Ok(found),
    }
}

fn categories_on(page: &Page) -> Vec<Category> {
    let (mut categories, mut urls, mut names) = (Vec::new(), Seen::default(), Seen::default());
    for link in roles::all(page, &page.document, "category").iter().flat_map(|it| roles::controls(page, it)) {
        let url = roles::address(page, &link).filter(|url| page::is_same_origin(url));
        let Some((label, url)) = roles::name(page, &link).zip(url).filter(|(_, url)| urls.insert(url)) else {
            continue;
        };
        // "Shoes" may be under both "Men" and "Women", and only the address then tells them apart.
        let name = without_count(&label);
        let name = if names.insert(name) { name.into() } else { format!("{name} ({url})") };
        categories.push(Category { name, url: Some(url), ..Category::default() });
    }
    categories
}
