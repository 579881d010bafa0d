//! What a product costs and whether it can be had, from however many offers it has.

use super::graph::{Graph, Id, Value};
use super::vocabulary::{self, Key, Kind};
use super::{Budget, price};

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
    /// Reads an `Offer`, or an `AggregateOffer` with the offers inside it.
    pub fn read(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        let mut offer = Self::read_own(graph, id, currency);
        for inner in graph.children(id, Key::Offers) {
            offer.include(&Self::read_own(graph, inner, offer.currency.as_deref()));
        }
        offer
    }

    /// Reads what the item says itself: a product, too, may hold its price.
    pub fn read_own(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        let mut offer = Self::read_price(graph, id, currency);
        let availability = graph.values(id, Key::Availability).find_map(|value| match value {
            Value::Item(member) => graph.text(*member, Key::Id),
            text => graph.plain(Key::Availability, text),
        });
        offer.availability = availability.map(|written| vocabulary::availability(&written).into());
        if graph.has(id, Key::PriceSpecification) {
            offer.read_specifications(graph, id);
        }
        offer
    }

    fn read_specifications(&mut self, graph: &Graph, id: Id) {
        let [mut sale, mut current, mut per_unit, mut list] = <[Self; 4]>::default();
        for specification in graph.children(id, Key::PriceSpecification) {
            let has = |key| graph.has(specification, key);
            let group = match graph.written(specification, Key::PriceType) {
                _ if has(Key::MemberTier) || graph.item(specification).kind == Kind::Charge => continue,
                Some(kind) if vocabulary::is_sale_price(kind) => &mut sale,
                Some(kind) if vocabulary::is_list_price(kind) => &mut list,
                Some(_) => continue,
                None if has(Key::ReferenceQuantity) => &mut per_unit,
                None => &mut current,
            };
            group.include(&Self::read_price(graph, specification, self.currency.as_deref()));
        }
        // A price per kilogram is not what the pack costs, but it does name the currency.
        per_unit.cost = Cost::Unknown;
        let list_cost = list.cost.clone();
        for specified in [sale, current, list, per_unit] {
            if self.cost == Cost::Unknown && specified.cost != Cost::Unknown {
                (self.cost, self.currency) = (specified.cost, specified.currency);
            } else {
                self.currency = self.currency.take().or(specified.currency);
            }
        }
        if let (Cost::Range(_, now), Cost::Range(before, _)) = (&self.cost, list_cost) {
            self.list_price = Some(before).filter(|before| before > now);
        }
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
                offer.cost.widen(&Cost::AsWritten([&written(earlier), " / ", &written(value)].concat()));
            }
            earlier = Some((amount, value));
        }
        for bound in graph.values(id, Key::PriceBound) {
            offer.add_price(graph, bound);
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
        if rank(other.availability.as_deref()) > rank(self.availability.as_deref()) {
            self.availability = other.availability.clone();
        }
    }

    pub fn range(&self) -> Option<(f64, f64)> {
        if let Cost::Range(low, high) = self.cost { Some((low, high)) } else { None }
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

/// A product is as available as the best of its offers.
fn rank(availability: Option<&str>) -> u8 {
    match availability {
        None => 0,
        Some("OutOfStock" | "SoldOut" | "Discontinued") => 1,
        Some("InStock") => 4,
        Some(other) => 2 + u8::from(vocabulary::is_in_stock(other)),
    }
}
