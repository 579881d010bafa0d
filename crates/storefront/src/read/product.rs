//! One product, from one item or from several that describe it.

use std::collections::HashSet;

use super::graph::{Graph, Id, Value};
use super::offer::{Cost, Offer};
use super::price;
use super::vocabulary::Key;
use crate::page::Page;

/// What filtering, sorting and telling products apart need. The rest is read from `items` for those that are shown.
#[derive(Clone, Default)]
pub struct Product {
    /// The descriptions of it, the most trusted first.
    pub items: Vec<Id>,
    pub name: Option<String>,
    pub sku: Option<String>,
    pub url: Option<String>,
    pub offer: Offer,
    /// What another description says that it costs, where the two disagree.
    pub conflicting_price: Option<f64>,
    pub variants: Vec<Product>,
    /// Whether it is only mentioned, in a list or beside another product.
    pub is_aside: bool,
}

pub struct Rating {
    pub value: f64,
    pub best: f64,
    pub count: Option<f64>,
}

impl Product {
    pub fn read(graph: &Graph, page: &Page, id: Id) -> Self {
        let mut product = Self::read_alone(graph, page, id, None);
        let mut seen = HashSet::new();
        let offers: Vec<_> = graph.children(id, Key::Offers).collect();
        for variant in graph.children(id, Key::HasVariant).filter(|&it| it != id && seen.insert(it)) {
            let variant = Self::read_alone(graph, page, variant, product.offer.currency.as_deref());
            product.offer.include(&variant.offer);
            product.variants.push(variant);
        }
        // Older Shopify themes list variants as offers, each with its own SKU, name or address.
        let nested = offers.iter().flat_map(|&offer| graph.children(offer, Key::Offers));
        let offers: Vec<_> = offers.iter().copied().chain(nested).collect();
        if product.variants.is_empty() && offers.len() > 1 {
            let currency = product.offer.currency.as_deref();
            let mut variants: Vec<_> = offers.iter().map(|&it| Self::read_alone(graph, page, it, currency)).collect();
            variants.retain(|it| it.sku.is_some() || it.name.is_some() || it.url.is_some());
            if variants
                .windows(2)
                .any(|it| (&it[0].sku, &it[0].name, &it[0].url) != (&it[1].sku, &it[1].name, &it[1].url))
            {
                product.variants = variants;
            }
        }
        product
    }

    fn read_alone(graph: &Graph, page: &Page, id: Id, currency: Option<&str>) -> Self {
        // A product costs far more to make than a step, and many groups may share their variants.
        graph.spend(100);
        let mut offer = Offer::read(graph, id, currency);
        let offers: Vec<_> = graph.children(id, Key::Offers).collect();
        for &other in &offers {
            offer.include(&Offer::read(graph, other, offer.currency.as_deref()));
        }
        let only_offer = offers.first().copied().filter(|_| offers.len() == 1);
        let url = |id| graph.written(id, Key::Url).and_then(|url| page.resolve(url));
        // An `@id` is often the product's address and a fragment; a fragment alone says nothing.
        let by_id = || page.resolve(graph.written(id, Key::Id)?.split('#').next().filter(|it| it.contains('/'))?);
        Self {
            items: vec![id],
            name: graph.text(id, Key::Name),
            sku: graph.text(id, Key::Sku).or_else(|| graph.text(only_offer?, Key::Sku)),
            url: url(id).or_else(|| url(only_offer?)).or_else(by_id),
            offer,
            ..Self::default()
        }
    }

    /// Fills this one's gaps from another description of the same product.
    pub fn absorb(&mut self, other: Self) {
        self.items.extend(other.items);
        self.name = self.name.take().or(other.name);
        self.sku = self.sku.take().or(other.sku);
        self.url = self.url.take().or(other.url);
        self.is_aside &= other.is_aside;
        let (ours, theirs) = (&mut self.offer, other.offer);
        let is_same_currency = ours.currency.is_none() || theirs.currency.is_none() || ours.currency == theirs.currency;
        let adds_variants = self.variants.is_empty() && !other.variants.is_empty();
        match (&ours.cost, &theirs.cost) {
            (Cost::Unknown, Cost::AsWritten(_)) | (Cost::Unknown | Cost::AsWritten(_), Cost::Range(..)) => {
                (ours.cost, ours.list_price) = (theirs.cost, theirs.list_price);
                ours.currency = theirs.currency.or(ours.currency.take());
            }
            (Cost::Range(low, high), Cost::Range(from, to)) if is_same_currency => {
                if from > high || to < low {
                    self.conflicting_price = Some(*from);
                } else if adds_variants {
                    (ours.cost, ours.list_price) = (Cost::Range(low.min(*from), high.max(*to)), None);
                }
                ours.currency = ours.currency.take().or(theirs.currency);
            }
            _ => {}
        }
        // The description with variants knows of them all, and the other perhaps of one.
        ours.availability = match adds_variants {
            true => theirs.availability.or(ours.availability.take()),
            false => ours.availability.take().or(theirs.availability),
        };
        if adds_variants {
            self.variants = other.variants;
        }
    }

    pub fn text(&self, graph: &Graph, key: Key) -> Option<String> {
        let own = self.items.iter().find_map(|&id| graph.text(id, key));
        let from_offer = |&id: &Id| graph.text(graph.children(id, Key::Offers).next()?, key);
        own.or_else(|| self.items.iter().filter(|_| key == Key::Condition).find_map(from_offer))
    }

    pub fn rating(&self, graph: &Graph) -> Option<Rating> {
        self.items.iter().flat_map(|&id| graph.children(id, Key::AggregateRating)).find_map(|rating| {
            let value = graph.number(rating, Key::RatingValue, price::score)?;
            let best = graph.number(rating, Key::BestRating, price::score).unwrap_or(5.0);
            let count = graph.number(rating, Key::RatingCount, price::count);
            (best > 0.0 && value <= best && count != Some(0.0)).then_some(Rating { value, best, count })
        })
    }

    pub fn image(&self, graph: &Graph, page: &Page) -> Option<String> {
        self.items.iter().flat_map(|&id| graph.values(id, Key::Image)).find_map(|image| match image {
            Value::Text(url) => page.resolve(url),
            Value::Item(object) => page.resolve(graph.written(*object, Key::Url)?),
            Value::Number(_) => None,
        })
    }
}
