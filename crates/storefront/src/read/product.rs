//! One product, from one item or from several that describe it.

use super::address::without_fragment;
use super::graph::{Graph, Id, Value};
use super::offer::{Cost, Offer};
use super::vocabulary::Key;
use super::{Budget, price};

/// What filtering, sorting and telling products apart need. The rest is read from `items` for those that are shown.
pub struct Product {
    /// The descriptions of it, the most trusted first.
    pub items: Vec<Id>,
    pub marks: Marks,
    pub offer: Offer,
    /// What another description says that it costs, where the two disagree.
    pub conflicting_price: Option<f64>,
    pub variants: Vec<Product>,
    /// Whether it is only mentioned, in a list or beside another product.
    pub is_aside: bool,
}

/// What tells a product from the others.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    pub name: Option<String>,
    pub sku: Option<String>,
    pub url: Option<String>,
}

pub struct Rating {
    pub value: f64,
    pub best: f64,
    pub count: Option<f64>,
}

impl Product {
    pub fn read(graph: &Graph, id: Id) -> Self {
        let mut product = Self::read_alone(graph, id, None);
        for variant in graph.children(id, Key::HasVariant) {
            let variant = Self::read_alone(graph, variant, product.offer.currency.as_deref());
            product.offer.include(&variant.offer);
            product.variants.push(variant);
        }
        if product.variants.is_empty() {
            product.variants = product.variants_among_offers(graph, id);
        }
        product
    }

    /// Older Shopify themes list variants as offers, each with its own SKU, name or address.
    fn variants_among_offers(&self, graph: &Graph, id: Id) -> Vec<Self> {
        let mut offers = graph.children(id, Key::Offers);
        for at in 0..offers.len() {
            let mut inner = graph.children(offers[at], Key::Offers);
            if graph.budget.spend(inner.len() * Budget::STRIDE) {
                offers.append(&mut inner);
            }
        }
        let (mut variants, mut do_differ) = (Vec::<Self>::new(), false);
        for &offer in if offers.len() > 1 { &offers[..] } else { &[] } {
            let variant = Self::read_alone(graph, offer, self.offer.currency.as_deref());
            if variant.marks != Marks::default() {
                do_differ |= variants.last().is_some_and(|last| last.marks != variant.marks);
                variants.push(variant);
            }
        }
        if do_differ { variants } else { Vec::new() }
    }

    fn read_alone(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        graph.budget.spend(Budget::STRIDE);
        let (mut offer, offers) = (Offer::read_own(graph, id, currency), graph.children(id, Key::Offers));
        for &other in &offers {
            offer.include(&Offer::read(graph, other, offer.currency.as_deref()));
        }
        let only_offer = if let [only] = offers[..] { Some(only) } else { None };
        // An `@id` is often the product's address and a fragment; a fragment alone says nothing.
        let by_id =
            || graph.resolve(Some(without_fragment(graph.written(id, Key::Id)?)).filter(|it| it.contains('/'))?);
        Self {
            items: vec![id],
            marks: Marks {
                name: graph.text(id, Key::Name),
                sku: graph.text(id, Key::Sku).or_else(|| graph.text(only_offer?, Key::Sku)),
                url: graph.url(id, Key::Url).or_else(|| graph.url(only_offer?, Key::Url)).or_else(by_id),
            },
            offer,
            conflicting_price: None,
            variants: Vec::new(),
            is_aside: false,
        }
    }

    /// Fills this one's gaps from another description of the same product.
    pub fn absorb(&mut self, mut other: Self) {
        self.items.append(&mut other.items);
        self.marks.name = self.marks.name.take().or(other.marks.name);
        self.marks.sku = self.marks.sku.take().or(other.marks.sku);
        self.marks.url = self.marks.url.take().or(other.marks.url);
        self.is_aside &= other.is_aside;
        let (ours, theirs) = (&mut self.offer, other.offer);
        let is_same_currency = ours.may_share_currency(&theirs);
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
                    let (low, high) = (low.min(*from), high.max(*to));
                    (ours.cost, ours.list_price) = (Cost::Range(low, high), None);
                    // What seemed to disagree may be a variant's price.
                    self.conflicting_price = self.conflicting_price.filter(|other| !(low..=high).contains(other));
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
        let from_offer = |&id: &Id| graph.text(graph.child(id, Key::Offers)?, key);
        if own.is_none() && key == Key::Condition { self.items.iter().find_map(from_offer) } else { own }
    }

    pub fn rating(&self, graph: &Graph) -> Option<Rating> {
        let read = |rating: &Id| {
            let value = graph.number(*rating, Key::RatingValue, price::score)?;
            let best = graph.number(*rating, Key::BestRating, price::score).unwrap_or(5.0);
            let count = graph.number(*rating, Key::RatingCount, price::count).filter(|count| count.fract() == 0.0);
            (best > 0.0 && value <= best && count != Some(0.0)).then_some(Rating { value, best, count })
        };
        self.items.iter().find_map(|&id| graph.children(id, Key::AggregateRating).iter().find_map(read))
    }

    /// Its own, or else a variant's.
    pub fn image(&self, graph: &Graph) -> Option<String> {
        let url = |image: &Value| match image {
            Value::Text(url) => graph.resolve(url),
            Value::Item(object) => graph.url(*object, Key::Url),
            Value::Number(_) => None,
        };
        let own = self.items.iter().find_map(|&id| graph.values(id, Key::Image).find_map(url));
        own.or_else(|| self.variants.iter().find_map(|variant| variant.image(graph)))
    }
}
