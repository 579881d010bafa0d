//! The cart as the Store API gives it.

use serde::Deserialize;

use super::item::line;
use super::money::{Prices, whole_units};
use crate::read::text::{LONGEST_DESCRIPTION, plain};
use crate::shop::naming::note_of;
use crate::shop::{self, Line};

#[derive(Deserialize)]
pub struct Cart {
    items: Vec<CartItem>,
    totals: Totals,
    #[serde(default)]
    errors: Vec<Warning>,
}

#[derive(Deserialize)]
struct CartItem {
    key: String,
    id: u64,
    name: String,
    quantity: f64,
    permalink: Option<String>,
    variation: Vec<Held>,
    prices: Prices,
}

#[derive(Deserialize)]
struct Held {
    attribute: String,
    value: String,
}

#[derive(Deserialize)]
struct Totals {
    total_price: Option<String>,
    total_shipping: Option<String>,
    total_tax: Option<String>,
    total_discount: Option<String>,
    currency_code: Option<String>,
    currency_minor_unit: i32,
}

#[derive(Deserialize)]
struct Warning {
    message: String,
}

impl From<Cart> for shop::Cart {
    fn from(Cart { items, totals, errors }: Cart) -> Self {
        let units = |minor: &Option<String>| whole_units(minor.as_ref(), totals.currency_minor_unit);
        let part = |minor| units(minor).filter(|&amount| amount != 0.0);
        let to_line = |item: CartItem| Line {
            line_id: item.key,
            product_id: Some(item.id.to_string()),
            name: line(&item.name),
            options: item.variation.iter().map(|it| (line(&it.attribute), line(&it.value))).collect(),
            quantity: item.quantity,
            price: item.prices.units(&item.prices.price),
            url: item.permalink,
        };
        Self {
            lines: items.into_iter().map(to_line).collect(),
            total: units(&totals.total_price),
            currency: totals.currency_code.clone(),
            shipping: part(&totals.total_shipping),
            tax: part(&totals.total_tax),
            discount: part(&totals.total_discount),
            note: note_of(errors.iter().map(|warning| plain(&warning.message, LONGEST_DESCRIPTION))),
        }
    }
}
