//! Searches the Store API. Its price filter and order go by stored prices, which tax can make differ from the shown
//! ones, and it cannot filter by every option. So it only narrows the candidates, and they are judged here.

use futures_util::future::try_join_all;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::now;

use super::api::{Answer, Api, Parameters};
use super::item::{Item, LISTED};
use crate::backends::SEARCH_MS;
use crate::shop::naming::note_of;
use crate::shop::{Found, Map, Product, Query, Sort};

/// The API's limit.
pub const PER_PAGE: usize = 100;
const REQUESTS_AT_ONCE: usize = 3;
const MOST_CANDIDATES: usize = 10_000;
/// No tax puts a shown price further from the stored one than this factor.
const TAX: f64 = 1.35;
/// A word with more hits than this is not worth reading through, if another has fewer.
const COMMON: usize = 500;

pub struct Catalog<'a> {
    pub api: &'a Api,
    /// Of the shop's currency.
    pub decimals: i32,
}

impl Catalog<'_> {
    pub async fn find(&self, query: &Query) -> Result<Found, ToolError> {
        let found = self.find_phrase(query).await?;
        let stems = query.stems();
        // The API looks for the words as one phrase, and in names and SKUs alone.
        let is_phrase = stems.len() > 1
            || stems.first().zip(query.query.as_ref()).is_some_and(|(stem, word)| !stem.eq_ignore_ascii_case(word));
        if found.total > 0 || !is_phrase {
            return Ok(found);
        }
        let by_words = self.find_words(query, stems).await?;
        Ok(Found { note: by_words.note.clone().or(found.note.filter(|_| by_words.total == 0)), ..by_words })
    }

    async fn find_phrase(&self, query: &Query) -> Result<Found, ToolError> {
        let parameters = self.narrowing(query, query.query.as_deref());
        let counts_alike = !query.filters_by_price() && query.options.is_empty();
        if counts_alike && !query.sorts_by_price() {
            let offset = query.offset.min(i32::MAX as u64) as usize;
            let Answer { body, total } = self.page(&parameters, offset, query.limit as usize).await?;
            // Past the end, the API counts none.
            let total = if body.is_empty() && offset > 0 { self.page(&parameters, 0, 1).await?.total } else { total };
            let products = body.iter().map(|item| item.to_product(&Map::default())).collect();
            return Ok(Found { total, products, ..Found::default() });
        }
        let Answer { body, total } = self.scan(&parameters, |seen| counts_alike && has_the_first(query, seen)).await?;
        let is_settled = body.len() >= total || (counts_alike && has_the_first(query, &body));
        let found = self.judge(query, body.iter(), |_| true).await?;
        let note = note_of([(!is_settled).then(|| only_a_part(body.len(), total)), found.note]);
        Ok(Found { total: if counts_alike { total } else { found.total }, note, ..found })
    }

    /// Each word may be anywhere in a product, such as in an option: "blue hoodie".
    async fn find_words(&self, query: &Query, stems: Vec<String>) -> Result<Found, ToolError> {
        let searches = try_join_all(stems.iter().take(6).map(async |stem| {
            let parameters = self.narrowing(query, Some(stem));
            Ok::<_, ToolError>((self.page(&parameters, 0, 1).await?.total, parameters))
        }));
        let mut searches = searches.await?;
        searches.retain(|(total, _)| *total > 0);
        let fewest = searches.iter().map(|(total, _)| *total).min();
        let (mut items, mut note) = (Map::default(), None);
        for (total, parameters) in &searches {
            if Some(*total) == fewest || *total <= COMMON {
                let Answer { body, total } = self.scan(parameters, |_| false).await?;
                note = note.or((body.len() < total).then(|| only_a_part(body.len(), total)));
                items.extend(body.into_iter().map(|item| (item.id, item)));
            }
        }
        let found = self.judge(query, items.values(), |product| query.has_words_in(product)).await?;
        Ok(Found { note: note_of([note, found.note]), ..found })
    }

    async fn judge(
        &self,
        query: &Query,
        items: impl Iterator<Item = &Item>,
        is_hit: impl Fn(&Product) -> bool,
    ) -> Result<Found, ToolError> {
        let unread = Map::default();
        let hits: Vec<_> = items.map(|item| (item, item.to_product(&unread))).filter(|(_, it)| is_hit(it)).collect();
        // One and the same variation has to meet two conditions, or a price may fall between two of them.
        let conditions = [query.filters_by_price(), query.in_stock, !query.options.is_empty()];
        let needs_variations =
            conditions.iter().filter(|&&it| it).count() > 1 || query.min_price.and(query.max_price).is_some();
        let doubtful = hits.iter().filter(|(_, product)| needs_variations && query.admits(product));
        let variations = self.variations(doubtful.map(|(item, _)| *item)).await?;
        let with_variations = |(item, product): (&Item, _)| {
            if item.variations.is_empty() { product } else { item.to_product(&variations) }
        };
        Ok(query.select(&hits.into_iter().map(with_variations).collect::<Vec<_>>()))
    }

    /// The variations of these products, by id.
    pub async fn variations(&self, items: impl Iterator<Item = &Item>) -> Result<Map<u64, Item>, ToolError> {
        let parents: Vec<_> =
            items.filter(|item| !item.variations.is_empty()).map(|item| item.id.to_string()).collect();
        let mut variations = Map::default();
        for parents in parents.chunks(PER_PAGE) {
            let fixed = [("type", "variation"), ("orderby", "id"), ("_fields", LISTED), ("parent", &parents.join(","))];
            let all = self.scan(&fixed.map(|(name, value)| (name, value.into())).into(), |_| false).await?;
            variations.extend(all.body.into_iter().map(|item| (item.id, item)));
        }
        Ok(variations)
    }

    /// Parameters that leave out nothing that could match.
    fn narrowing(&self, query: &Query, words: Option<&str>) -> Parameters {
        let (orderby, order) = match query.sort {
            Sort::Page => ("menu_order", "asc"),
            Sort::PriceAsc => ("price", "asc"),
            Sort::PriceDesc => ("price", "desc"),
            Sort::Name => ("title", "asc"),
            Sort::Rating => ("rating", "desc"),
        };
        // Without a visibility, hidden products are listed too.
        let visibility = if words.is_some() { "search" } else { "catalog" };
        let fixed = [("orderby", orderby), ("order", order), ("catalog_visibility", visibility), ("_fields", LISTED)];
        let mut parameters: Parameters = fixed.map(|(name, value)| (name, value.into())).into();
        parameters.extend(words.map(|words| ("search", words.into())));
        parameters.extend(query.category.as_ref().and_then(|it| it.id.clone()).map(|id| ("category", id)));
        parameters.extend(query.in_stock.then(|| ("stock_status", "instock".into())));
        if query.filters_by_price() {
            let minor = |price: f64| price * 10_f64.powi(self.decimals);
            parameters.extend(query.min_price.map(|it| ("min_price", ((minor(it) / TAX) as u64).to_string())));
            parameters.extend(query.max_price.map(|it| ("max_price", ((minor(it) * TAX + 1.0) as u64).to_string())));
        }
        parameters
    }

    async fn page(&self, parameters: &Parameters, offset: usize, count: usize) -> Result<Answer<Vec<Item>>, ToolError> {
        let paging = [("offset", offset.to_string()), ("per_page", count.to_string())];
        self.api.get("products", &[&parameters[..], &paging].concat()).await
    }

    /// Reads page after page, until there are no more, `is_enough` says so, or a limit is reached.
    async fn scan(
        &self,
        parameters: &Parameters,
        is_enough: impl Fn(&[Item]) -> bool,
    ) -> Result<Answer<Vec<Item>>, ToolError> {
        let deadline = now() + SEARCH_MS;
        let mut all = self.page(parameters, 0, PER_PAGE).await?;
        let mut offsets = (PER_PAGE..all.total.min(MOST_CANDIDATES)).step_by(PER_PAGE).peekable();
        while offsets.peek().is_some() && !is_enough(&all.body) && now() < deadline {
            let pages = offsets.by_ref().take(REQUESTS_AT_ONCE).map(|offset| self.page(parameters, offset, PER_PAGE));
            all.body.extend(try_join_all(pages).await?.into_iter().flat_map(|page| page.body));
        }
        Ok(all)
    }
}

/// Whether no product after `seen`, which are in the order of their stored prices, could be among those asked for.
fn has_the_first(query: &Query, seen: &[Item]) -> bool {
    let prices = || seen.iter().filter_map(Item::price_range);
    let Some((last_low, last_high)) = prices().next_back() else { return false };
    let is_ahead_of_the_rest = |&(price, _): &(f64, f64)| match query.sort {
        Sort::PriceAsc => price <= last_low / TAX,
        _ => price >= last_high * TAX,
    };
    prices().filter(is_ahead_of_the_rest).count() as u64 >= query.offset.saturating_add(query.limit.into())
}

fn only_a_part(seen: usize, total: usize) -> String {
    format!("The filters and the order cover only {seen} of {total} candidates. Narrow the search.")
}
