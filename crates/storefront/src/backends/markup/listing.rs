//! Reads a listing to its last page.

use rustc_hash::FxHashSet;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::now;

use super::roles;
use crate::backends::SEARCH_MS;
use crate::page::{Page, fetch};
use crate::read::address::is_same_page;
use crate::read::index::Seen;
use crate::shop::naming::{enumerate, loose, named, quoted};
use crate::shop::{Options, Product};
use crate::view;

const MOST_PAGES: usize = 200;

/// The products of one or more listings, each once.
pub struct Listing {
    pub products: Vec<Product>,
    /// What could not be seen.
    pub note: Option<String>,
    seen: FxHashSet<String>,
    pages: FxHashSet<String>,
    deadline: f64,
}

impl Listing {
    pub fn new() -> Self {
        let (products, note, seen, pages) = Default::default();
        Self { products, note, seen, pages, deadline: now() + SEARCH_MS }
    }

    pub async fn read(&mut self, first: Page) -> Result<(), ToolError> {
        let mut page = first;
        while let Some(next) = self.take_from(&page)?.filter(|next| !self.pages.contains(next)) {
            if self.is_spent() {
                break;
            }
            match fetch::page(&next).await {
                Ok(fetched) => page = fetched,
                Err(error) => {
                    self.cut_short(error.message());
                    break;
                }
            }
            self.pages.insert(next);
        }
        Ok(())
    }

    /// Whether it may read no further page. It then says so in its note.
    pub fn is_spent(&mut self) -> bool {
        let is_spent = self.pages.len() >= MOST_PAGES || now() > self.deadline;
        if is_spent {
            self.cut_short("Narrow the search.");
        }
        is_spent
    }

    pub fn cut_short(&mut self, cause: &str) {
        let count = self.products.len();
        self.note = Some(format!("The total, filters and order cover only the first {count} products. {cause}"));
    }

    pub fn has(&self, product: &Product) -> bool {
        self.seen.contains(identity(product))
    }

    /// Gives the next page's address.
    fn take_from(&mut self, page: &Page) -> Result<Option<String>, ToolError> {
        self.pages.insert(page.url.clone());
        let (products, is_listing, note) = view::read(page, |view| {
            // A search with one hit may go straight to it, and what stands beside it there is no hit.
            let is_here = |&at: &usize| view.products[at].url.as_ref().is_some_and(|url| is_same_page(&page.url, url));
            match view.main().filter(is_here).filter(|_| !page.is_open()) {
                Some(main) => (vec![view.products[main].clone()], false, view.note()),
                None => (view.products.clone(), true, view.note()),
            }
        })?;
        let before = self.products.len();
        self.products.extend(products.into_iter().filter(|it| self.seen.insert(identity(it).into())));
        self.note = self.note.take().or(note);
        // Some shops answer any page past the last with the last again.
        Ok(roles::next_page(page).filter(|_| is_listing && self.products.len() > before))
    }
}

fn identity(product: &Product) -> &str {
    product.url.as_ref().unwrap_or(&product.id)
}

/// Follows the listing's own filter for each option that has one, and takes those options out.
/// The error is a note that says which values there are.
pub async fn narrow(mut page: Page, options: &mut Options) -> Result<Result<Page, String>, ToolError> {
    for (name, value) in options.clone() {
        let is_named = |it: &_| roles::name(&page, it).is_some_and(|own| loose(&own) == loose(&name));
        let Some(filter) = roles::all(&page, &page.document, "filter").into_iter().find(is_named) else { continue };
        let choice = |it: &_| Some((roles::name(&page, it)?, roles::address(&page, it)?));
        // A theme may have each value twice, as for phones.
        let mut seen = Seen::default();
        let choices: Vec<_> =
            roles::controls(&page, &filter).iter().filter_map(choice).filter(|(label, _)| seen.insert(label)).collect();
        let Some((_, url)) = named(&choices, &value, |(label, _)| without_count(label)) else {
            let values = enumerate(&choices, |(label, _)| quoted(without_count(label)));
            return Ok(Err(format!("{name} can be {values}.")));
        };
        page = fetch::page(url).await?;
        options.shift_remove(&name);
    }
    Ok(Ok(page))
}

/// "Audio (12)" is "Audio".
pub fn without_count(label: &str) -> &str {
    let counted = label.strip_suffix(')').and_then(|label| label.rsplit_once('('));
    counted
        .filter(|(name, count)| !name.is_empty() && count.parse::<u32>().is_ok())
        .map_or(label, |(name, _)| name.trim_end())
}
