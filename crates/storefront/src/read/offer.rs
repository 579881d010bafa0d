//! What a product costs and whether it can be had, from however many offers it has.

use super::graph::{Graph, Id, Value};
use super::specification::Role;
use super::vocabulary::{self, Key};
use super::{Budget, price, specification};

#[derive(Clone, Default, PartialEq)]
pub enum Cost {
    #[default]
    Unknown,
    /// The lowest and the highest, which may be the same.
    Range(f64, f64),
    AsWritten(String),
}

#[derive(Default)]
pub struct Offer {
    pub cost: Cost,
    /// The price before a reduction.
    pub list_price: Option<f64>,
    pub currency: Option<String>,
    pub availability: Option<String>,
}

impl Offer {
    /// Reads a product's or an `AggregateOffer`'s own terms, and the offers inside it.
    pub fn read(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        Self::read_nested(graph, id, currency, 2)
    }

    fn read_nested(graph: &Graph, id: Id, currency: Option<&str>, levels: u8) -> Self {
        let (mut offer, mut inner) = (Self::read_own(graph, id, currency), Vec::new());
        for id in if levels > 0 { graph.children(id, Key::Offers) } else { Vec::new() } {
            let currency = offer.currency.as_ref().or_else(|| inner.last().and_then(|it: &Self| it.currency.as_ref()));
            inner.push(Self::read_nested(graph, id, currency.map(String::as_str), levels - 1));
        }
        offer.include_best(inner.iter());
        offer
    }

    fn read_own(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        let mut offer = Self::read_price(graph, id, currency);
        offer.availability = graph.term(id, Key::Availability).map(|it| vocabulary::availability(&it).into());
        if !specification::is_open_to_all(graph, id) {
            offer.cost = Cost::Unknown;
        }
        if graph.has(id, Key::PriceSpecification) {
            offer.read_specifications(graph, id);
        }
        // Shops put 0 where they no longer have a price.
        if offer.is_zero() && offer.stock() == Some(Stock::SoldOut) {
            (offer.cost, offer.list_price) = (Cost::Unknown, None);
        }
        offer
    }

    fn read_specifications(&mut self, graph: &Graph, id: Id) {
        let mut by_role = <[Self; Role::COUNT]>::default();
        for specification in graph.children(id, Key::PriceSpecification) {
            if let Some(role) = Role::of(graph, specification) {
                by_role[role as usize].include(&Self::read_price(graph, specification, self.currency.as_deref()));
            }
        }
        let (sale, mut before) = (&by_role[Role::Sale as usize], by_role[Role::List as usize].range());
        // The offer's own price may be the one that a sale reduces.
        if let (Some((low, high)), Some((_, reduced))) = (self.range(), sale.range())
            && (low == high && 0.0 < reduced && reduced < low && self.may_share_currency(sale))
        {
            (self.cost, before) = (Cost::Unknown, before.or(Some((low, high))));
        }
        for specified in by_role {
            if self.cost == Cost::Unknown && specified.cost != Cost::Unknown {
                (self.cost, self.currency) = (specified.cost, specified.currency);
            } else {
                self.currency = self.currency.take().or(specified.currency);
            }
        }
        self.list_price = before.zip(self.range()).and_then(|((before, _), (_, now))| (before > now).then_some(before));
    }

    fn read_price(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        graph.budget.spend(Budget::STRIDE);
        let declared = graph.text(id, Key::Currency).map(price::currency);
        let mut offer = Self { currency: declared.or_else(|| currency.map(String::from)), ..Self::default() };
        let mut earlier: Option<(f64, &Value)> = None;
        for value in graph.values(id, Key::Price) {
            let Some(amount) = offer.add_price(graph, value) else { continue };
            // One offer with two prices shows an old one and a new one, and does not say which is which.
            if let Some((_, earlier)) = earlier.filter(|(earlier, _)| *earlier != amount) {
                let written = |price| graph.plain(Key::Price, price).unwrap_or_default();
                offer.cost.widen(&Cost::AsWritten(format!("{} / {}", written(earlier), written(value))));
            }
            earlier = Some((amount, value));
        }
        let has_price = offer.range().is_some() && !offer.is_zero();
        for bound in graph.values(id, Key::PriceBound) {
            let stated = offer.cost.clone();
            // Beside a price, a bound of 0 is a field that was left empty.
            if offer.add_price(graph, bound) == Some(0.0) && has_price {
                offer.cost = stated;
            }
        }
        offer
    }

    /// Returns the amount, if it is certain.
    fn add_price(&mut self, graph: &Graph, value: &Value) -> Option<f64> {
        let amount = match value {
            Value::Number(number) if price::RANGE.contains(number) => price::rounded(*number),
            _ => {
                let written = graph.plain(Key::Price, value)?;
                let Some(price) = price::parse(&written, self.currency.as_deref()) else {
                    self.cost.widen(&Cost::AsWritten(written));
                    return None;
                };
                self.currency = self.currency.take().or_else(|| price.currency.map(String::from));
                price.amount
            }
        };
        self.cost.widen(&Cost::Range(amount, amount));
        Some(amount)
    }

    pub fn may_share_currency(&self, other: &Self) -> bool {
        self.currency.is_none() || other.currency.is_none() || self.currency == other.currency
    }

    /// Takes in the ways to buy a product. Only the most available count, so that its price goes with its stock.
    pub(super) fn include_best<'a>(&mut self, ways: impl Iterator<Item = &'a Self> + Clone) {
        let best = ways.clone().filter_map(Self::stock).max();
        let is_outdone = |way: &Self| way.stock().is_some_and(|stock| Some(stock) < best);
        let any_priced = |outdone| ways.clone().any(|way| is_outdone(way) == outdone && way.cost != Cost::Unknown);
        // What was said of them all covers those that do not count.
        if any_priced(true) && any_priced(false) {
            (self.cost, self.list_price) = (Cost::Unknown, None);
        }
        for way in ways.filter(|way| !is_outdone(way)) {
            self.include(way);
        }
    }

    /// Takes in another way to buy the same product. One in another currency does not count towards the price.
    pub fn include(&mut self, other: &Self) {
        if self.cost == Cost::Unknown && other.cost != Cost::Unknown {
            (self.cost, self.list_price) = (other.cost.clone(), other.list_price);
            self.currency = other.currency.clone().or(self.currency.take());
        } else if self.may_share_currency(other) {
            if other.cost != Cost::Unknown && self.cost != other.cost {
                self.list_price = None;
            }
            self.cost.widen(&other.cost);
            self.currency = self.currency.take().or_else(|| other.currency.clone());
        }
        if other.stock() > self.stock() || other.availability.as_deref() == Some("InStock") {
            self.availability = other.availability.clone();
        }
    }

    pub fn range(&self) -> Option<(f64, f64)> {
        if let Cost::Range(low, high) = self.cost { Some((low, high)) } else { None }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.cost == Cost::Range(0.0, 0.0)
    }

    fn stock(&self) -> Option<Stock> {
        self.availability.as_deref().map(|availability| match availability {
            _ if vocabulary::is_in_stock(availability) => Stock::Now,
            _ if vocabulary::is_sold_out(availability) => Stock::SoldOut,
            _ => Stock::Later,
        })
    }
}

impl Cost {
    /// A range that left out a price that could not be read would be wrong, so the text wins.
    fn widen(&mut self, other: &Self) {
        *self = match (&*self, other) {
            (Self::AsWritten(_), _) | (_, Self::Unknown) => return,
            (Self::Range(low, high), Self::Range(from, to)) => Self::Range(low.min(*from), high.max(*to)),
            _ => other.clone(),
        };
    }
}

/// The worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stock {
    SoldOut,
    Later,
    Now,
}
