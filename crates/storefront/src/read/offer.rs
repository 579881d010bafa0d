//! What a product costs and whether it can be had, from however many offers it has.

use super::graph::{Graph, Id, Value};
use super::price;
use super::vocabulary::{self, Key, Kind};

#[derive(Clone, Default, PartialEq)]
pub enum Cost {
    #[default]
    Unknown,
    /// The lowest and the highest, which may be the same.
    Range(f64, f64),
    AsWritten(String),
}

#[derive(Clone, Default)]
pub struct Offer {
    pub cost: Cost,
    /// The price before a reduction.
    pub list_price: Option<f64>,
    pub currency: Option<String>,
    pub availability: Option<String>,
}

impl Offer {
    /// Reads an `Offer` or `AggregateOffer` with the offers inside it, or a product that holds its price itself.
    pub fn read(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        let mut offer = Self::read_own(graph, id, currency);
        if graph.items[id].kind != Kind::Product {
            for inner in graph.children(id, Key::Offers) {
                offer.include(&Self::read_own(graph, inner, offer.currency.as_deref()));
            }
        }
        offer
    }

    fn read_own(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        let mut offer = Self::read_price(graph, id, currency);
        offer.availability = graph.values(id, Key::Availability).find_map(|value| match value {
            Value::Item(member) => graph.text(*member, Key::Id),
            text => graph.plain(Key::Availability, text),
        });
        offer.availability = offer.availability.map(|written| vocabulary::availability(&written).into());
        let [mut sale, mut current, mut per_unit, mut list] = [(); 4].map(|()| Self::default());
        for specification in graph.children(id, Key::PriceSpecification) {
            let has = |key| graph.values(specification, key).next().is_some();
            let group = match graph.written(specification, Key::PriceType) {
                _ if has(Key::MemberTier) || graph.items[specification].kind == Kind::Charge => continue,
                Some(kind) if vocabulary::is_sale_price(kind) => &mut sale,
                Some(kind) if vocabulary::is_list_price(kind) => &mut list,
                Some(_) => continue,
                None if has(Key::ReferenceQuantity) => &mut per_unit,
                None => &mut current,
            };
            group.include(&Self::read_price(graph, specification, offer.currency.as_deref()));
        }
        // A price per kilogram is not what the pack costs, but it does name the currency.
        per_unit.cost = Cost::Unknown;
        let list_cost = list.cost.clone();
        for specified in [sale, current, list, per_unit] {
            if offer.cost == Cost::Unknown && specified.cost != Cost::Unknown {
                (offer.cost, offer.currency) = (specified.cost, specified.currency);
            } else {
                offer.currency = offer.currency.or(specified.currency);
            }
        }
        if let (Cost::Range(_, now), Cost::Range(before, _)) = (&offer.cost, list_cost) {
            offer.list_price = Some(before).filter(|before| before > now);
        }
        offer
    }

    fn read_price(graph: &Graph, id: Id, currency: Option<&str>) -> Self {
        let declared = graph.text(id, Key::Currency).map(|written| price::currency(&written));
        let mut offer = Self { currency: declared.or_else(|| currency.map(String::from)), ..Self::default() };
        let mut single: Option<(f64, &Value)> = None;
        for (key, value) in graph.properties(id) {
            if !matches!(key, Key::Price | Key::LowPrice | Key::HighPrice) {
                continue;
            }
            let amount = match value {
                Value::Number(number) if *number >= 0.0 => price::rounded(*number),
                _ => {
                    let Some(written) = graph.plain(*key, value) else { continue };
                    let Some(read) = price::parse(&written, offer.currency.as_deref()) else {
                        offer.cost.widen(&Cost::AsWritten(written));
                        continue;
                    };
                    offer.currency = read.currency;
                    read.amount
                }
            };
            // One offer with two prices shows an old one and a new one, and does not say which is which.
            if let Some((_, earlier)) = single.filter(|(earlier, _)| *key == Key::Price && *earlier != amount) {
                let both = [earlier, value].map(|it| graph.plain(*key, it).unwrap_or_default());
                offer.cost.widen(&Cost::AsWritten(both.join(" / ")));
            }
            single = if *key == Key::Price { Some((amount, value)) } else { single };
            offer.cost.widen(&Cost::Range(amount, amount));
        }
        offer
    }

    /// Takes in another way to buy the same product. One in another currency does not count towards the price.
    pub fn include(&mut self, other: &Self) {
        if self.cost == Cost::Unknown && other.cost != Cost::Unknown {
            (self.cost, self.list_price) = (other.cost.clone(), other.list_price);
            self.currency = other.currency.clone().or(self.currency.take());
        } else if self.currency.is_none() || other.currency.is_none() || self.currency == other.currency {
            if other.cost != Cost::Unknown && self.cost != other.cost {
                self.list_price = None;
            }
            self.cost.widen(&other.cost);
            self.currency = self.currency.take().or_else(|| other.currency.clone());
        }
        if rank(other.availability.as_deref()) > rank(self.availability.as_deref()) {
            self.availability.clone_from(&other.availability);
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
