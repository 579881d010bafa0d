//! Filtering, sorting and paging.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::naming::{enumerate, loose, note_of, quoted};
use super::product::{Category, Options, Product, Variant};
use crate::read::order::Order;
use crate::read::text::folded;
use crate::read::vocabulary::is_in_stock;

/// A search, with its input checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Query {
    /// The words to look for.
    pub query: Option<String>,
    /// One of [`Shop::categories`](super::Shop::categories).
    #[serde(skip)]
    pub category: Option<Category>,
    /// Values that a product must come in.
    pub options: Options,
    /// The lowest price that matches.
    pub min_price: Option<f64>,
    /// The highest price that matches.
    pub max_price: Option<f64>,
    /// Whether only what is in stock matches.
    pub in_stock: bool,
    /// The order of the results.
    pub sort: Sort,
    /// How many results to skip.
    pub offset: u64,
    /// How many to give after those.
    pub limit: u32,
}

/// An order of products. Those without the value come last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// The shop's own.
    #[default]
    Page,
    /// Cheapest first.
    PriceAsc,
    /// Dearest first, each by its lowest price.
    PriceDesc,
    /// Alphabetical.
    Name,
    /// Best rated first.
    Rating,
}

/// One page of a search's results.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Found {
    /// How many match in all.
    pub total: usize,
    /// Those from the query's `offset`, up to its `limit`.
    pub products: Vec<Product>,
    /// The shop's own page for this search, which `navigate` can then open.
    pub url: Option<String>,
    /// What the agent should know, above all that only a part of the catalogue was seen.
    pub note: Option<String>,
}

impl Default for Query {
    fn default() -> Self {
        let (query, category, options, min_price, max_price, in_stock, sort, offset) = Default::default();
        Self { query, category, options, min_price, max_price, in_stock, sort, offset, limit: 10 }
    }
}

impl Query {
    /// Applies all but the words and the category to `candidates`, which match those.
    pub fn select(&self, candidates: &[Product]) -> Found {
        let (mut admitted, mut order) = (Vec::new(), Order::default());
        for product in candidates.iter().filter(|product| self.admits(product)) {
            let (number, name) = self.rank(product);
            order.push(number, name);
            admitted.push(product);
        }
        let skipped = usize::try_from(self.offset).unwrap_or(usize::MAX);
        let products = order.skip(skipped).take(self.limit as usize).map(|at| admitted[at].clone()).collect();
        Found { total: admitted.len(), products, url: None, note: self.caveats(candidates) }
    }

    /// Whether each word, or its singular, is somewhere in what the product says of itself.
    pub fn has_words_in(&self, product: &Product) -> bool {
        let texts = [&product.name, &product.sku, &product.brand, &product.category, &product.description];
        let values = product.options.values().chain(product.attributes.values()).flatten();
        let said = folded(&texts.into_iter().flatten().chain(values).cloned().collect::<Vec<_>>().join(" "));
        self.stems().iter().all(|stem| said.contains(stem))
    }

    pub(crate) fn stems(&self) -> Vec<String> {
        let stem = |word: &str| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned();
        let words = folded(self.query.as_deref().unwrap_or_default());
        words.split([' ', ',', ';']).filter(|word| word.contains(char::is_alphanumeric)).map(stem).collect()
    }

    pub(crate) fn filters_by_price(&self) -> bool {
        self.min_price.is_some() || self.max_price.is_some()
    }

    pub(crate) fn sorts_by_price(&self) -> bool {
        matches!(self.sort, Sort::PriceAsc | Sort::PriceDesc)
    }

    /// With variants, one and the same has to meet every condition.
    pub(crate) fn admits(&self, product: &Product) -> bool {
        let has_option = |(name, value): (&String, &String)| {
            values_of(product, name).is_some_and(|values| values.iter().any(|own| loose(own) == loose(value)))
        };
        let fits = |variant: &Variant| {
            let contradicts = |(name, value): (&String, &String)| {
                variant.options.iter().any(|(own, held)| loose(own) == loose(name) && loose(held) != loose(value))
            };
            let availability = variant.availability.as_ref().or(product.availability.as_ref());
            !self.options.iter().any(contradicts)
                && self.admits_offer(variant.price_range().or(product.price_range()), availability)
        };
        self.options.iter().all(has_option)
            && match &product.variants[..] {
                [] => self.admits_offer(product.price_range(), product.availability.as_ref()),
                variants => variants.iter().any(fits),
            }
    }

    fn admits_offer(&self, prices: Option<(f64, f64)>, availability: Option<&String>) -> bool {
        let (min, max) = (self.min_price.unwrap_or(0.0), self.max_price.unwrap_or(f64::INFINITY));
        (!self.filters_by_price() || prices.is_some_and(|(low, high)| low <= max && high >= min))
            && (!self.in_stock || availability.is_some_and(|name| is_in_stock(name)))
    }

    fn rank(&self, product: &Product) -> (Option<f64>, String) {
        let number = match (self.sort, &product.name) {
            (Sort::PriceAsc, _) => product.price,
            (Sort::PriceDesc, _) => product.price.map(|price| -price),
            (Sort::Rating, _) => product.rating.as_ref().map(|rating| -rating.value / rating.best),
            (Sort::Name, Some(name)) => return (Some(0.0), folded(name)),
            _ => None,
        };
        (number, String::new())
    }

    fn caveats(&self, all: &[Product]) -> Option<String> {
        let left_out = |is_filtered: bool, what: &str, is_unknown: &dyn Fn(&&Product) -> bool| {
            let count = if is_filtered { all.iter().filter(is_unknown).count() } else { 0 };
            (count > 0).then(|| format!("Left out for lack of a readable {what}: {count}."))
        };
        let mut currencies = all.iter().filter_map(|it| it.currency.as_ref());
        let first = currencies.next();
        let is_mixed = (self.filters_by_price() || self.sorts_by_price()) && currencies.any(|it| Some(it) != first);
        let general = [
            left_out(self.filters_by_price(), "price", &|it| it.price.is_none()),
            left_out(self.in_stock, "availability", &|it| it.availability.is_none()),
            is_mixed.then(|| "Prices are in several currencies, and were compared as plain numbers.".into()),
        ];
        note_of(general.into_iter().chain(self.options.iter().map(|(name, value)| option_advice(all, name, value))))
    }
}

/// Each thing that a product can be filtered by, with its values.
fn traits(product: &Product) -> impl Iterator<Item = (&str, &[String])> {
    let Product { brand, color, size, material, .. } = product;
    let fixed = [("Brand", brand), ("Color", color), ("Size", size), ("Material", material)];
    let listed = product.options.iter().chain(&product.attributes).map(|(name, values)| (&**name, &**values));
    listed.chain(fixed.into_iter().map(|(name, value)| (name, value.as_slice()))).filter(|it| !it.1.is_empty())
}

fn values_of<'a>(product: &'a Product, name: &str) -> Option<&'a [String]> {
    let name = loose(name);
    traits(product).find(|(own, _)| loose(own) == name).map(|(_, values)| values)
}

/// What would have matched, where no product has this option or this value of it.
fn option_advice(all: &[Product], name: &str, value: &str) -> Option<String> {
    let values: IndexSet<_, FxBuildHasher> = all.iter().filter_map(|it| values_of(it, name)).flatten().collect();
    if all.is_empty() || values.iter().any(|own| loose(own) == loose(value)) {
        return None;
    }
    if !values.is_empty() {
        return Some(format!("{name} can be {}.", enumerate(values, quoted)));
    }
    let names: IndexSet<_, FxBuildHasher> = all.iter().flat_map(traits).map(|(name, _)| name).collect();
    let known = if names.is_empty() { "none".into() } else { enumerate(names, quoted) };
    Some(format!("No listed product names an option {}. Their options: {known}.", quoted(name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn priced(id: &str, price: Option<f64>) -> Product {
        Product { id: id.into(), price, ..Product::default() }
    }

    #[test]
    fn a_product_with_no_price_is_neither_cheapest_nor_dearest() {
        let all = [priced("none", None), priced("b", Some(5.0)), priced("free", Some(0.0))];
        let ids = |sort| Query { sort, ..Query::default() }.select(&all).products.into_iter().map(|it| it.id);
        assert_eq!(ids(Sort::PriceAsc).collect::<Vec<_>>(), ["free", "b", "none"]);
        assert_eq!(ids(Sort::PriceDesc).collect::<Vec<_>>(), ["b", "free", "none"]);
    }

    #[test]
    fn one_variant_has_to_meet_every_condition() {
        let variant = |size: &str, price, availability: &str| Variant {
            options: [("Size".into(), size.into())].into_iter().collect(),
            price: Some(price),
            availability: Some(availability.into()),
            ..Variant::default()
        };
        let tee = Product {
            options: [("Size".into(), vec!["S".into(), "M".into()])].into_iter().collect(),
            variants: vec![variant("S", 5.0, "OutOfStock"), variant("M", 50.0, "InStock")],
            ..priced("tee", Some(5.0))
        };
        let sized =
            |size: &str| Query { options: [("size".into(), size.into())].into_iter().collect(), ..Query::default() };
        assert!(Query { in_stock: true, ..sized("m") }.admits(&tee));
        assert!(!Query { in_stock: true, ..sized("s") }.admits(&tee));
        assert!(!Query { max_price: Some(10.0), ..sized("m") }.admits(&tee));
        assert_eq!(sized("XL").select(&[tee]).note.unwrap(), r#"size can be "S", "M"."#);
    }
}
