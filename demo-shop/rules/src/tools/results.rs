//! Results leave out whatever has its usual value, since a model pays for every word.

use crate::{Cart, Line, Listing, Money, NO_PAYMENT, Order, Product, Review, Screen};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// Enough for any one category.
const MOST_RESULTS: usize = 8;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Found {
    pub results: Vec<Hit>,
    /// What to try if there are more results than these, or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    pub id: String,
    pub name: String,
    pub price: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub sold_out: bool,
}

impl From<&Product> for Hit {
    fn from(product: &Product) -> Self {
        let Product { id, name, price, description, sizes, colours, .. } = product.clone();
        Self { id, name, price, description: Some(description), sizes, colours, sold_out: !product.in_stock() }
    }
}

impl From<&Listing> for Found {
    fn from(listing: &Listing) -> Self {
        let note = match listing.cards.len() {
            ..=MOST_RESULTS => listing.advice.clone(),
            all => Some(format!("The first {MOST_RESULTS} of {all}. Narrow or sort to see others.")),
        };
        Self { results: listing.cards.iter().take(MOST_RESULTS).map(|card| Hit::from(&card.product)).collect(), note }
    }
}

impl Found {
    pub fn without_descriptions(mut self) -> Self {
        self.results.iter_mut().for_each(|hit| hit.description = None);
        self
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    #[serde(flatten)]
    pub product: Hit,
    pub brand: String,
    pub category: String,
    /// How many there are, by the id that `add_to_cart` takes.
    pub stock: std::collections::BTreeMap<String, u32>,
    pub reviews: Vec<Review>,
}

impl From<&Product> for Details {
    fn from(product: &Product) -> Self {
        let Product { brand, category, variants, reviews, .. } = product.clone();
        let stock = variants.into_iter().map(|variant| (variant.id, variant.stock)).collect();
        Self { product: product.into(), brand, category, stock, reviews }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Categories {
    pub categories: Vec<CategorySummary>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct CategorySummary {
    pub name: String,
    pub description: String,
}

impl From<&Screen> for Categories {
    fn from(screen: &Screen) -> Self {
        let categories = screen.categories.iter().cloned();
        Self {
            categories: categories
                .map(|category| CategorySummary { name: category.name, description: category.tagline })
                .collect(),
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FilterValues {
    pub brand: Vec<String>,
    pub size: Vec<String>,
    pub colour: Vec<String>,
    pub min_price: Option<Money>,
    pub max_price: Option<Money>,
}

impl From<&Listing> for FilterValues {
    fn from(listing: &Listing) -> Self {
        let values = |name| {
            let facet = listing.facets.iter().filter(|facet| facet.name == name);
            facet.flat_map(|facet| &facet.choices).map(|choice| choice.label.clone()).collect()
        };
        let prices = || listing.cards.iter().map(|card| card.product.price);
        Self {
            brand: values("Brand"),
            size: values("Size"),
            colour: values("Colour"),
            min_price: prices().min(),
            max_price: prices().max(),
        }
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Added {
    pub ok: bool,
    pub message: String,
    pub cart_count: u32,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Updated {
    pub message: String,
    #[serde(flatten)]
    pub cart: CartSummary,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CartSummary {
    pub lines: Vec<LineSummary>,
    pub total: Money,
    pub cart_count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct LineSummary {
    pub id: String,
    pub name: String,
    pub quantity: u32,
    pub price: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortage: Option<String>,
}

impl From<&Cart> for CartSummary {
    fn from(cart: &Cart) -> Self {
        let lines = cart.lines.iter().cloned().map(|Line { id, name, quantity, price, shortage, .. }| LineSummary {
            id,
            name,
            quantity,
            price,
            shortage,
        });
        Self { lines: lines.collect(), total: Line::total(&cart.lines), cart_count: cart.count() }
    }
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Receipt {
    pub ok: bool,
    pub message: String,
    pub order_id: u32,
    pub total: Money,
}

impl Receipt {
    /// `repeated` if an earlier request had placed this order.
    pub fn new(order: &Order, repeated: bool) -> Self {
        let when = if repeated { "was already" } else { "is" };
        let message = format!("Order {} {when} placed. {NO_PAYMENT}", order.number);
        Self { ok: true, message, order_id: order.number, total: Line::total(&order.lines) }
    }
}

/// Where the person is.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Place {
    pub url: String,
    pub title: String,
    /// The products on a listing page.
    #[serde(flatten)]
    pub listed: Option<Found>,
}

impl From<&Screen> for Place {
    fn from(screen: &Screen) -> Self {
        let listed = screen.listing().ok().map(|listing| Found::from(listing).without_descriptions());
        Self { url: screen.url.clone(), title: screen.content.title(), listed }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ShopContext {
    pub currency: &'static str,
    pub page: Place,
    pub cart_count: u32,
}

impl From<&Screen> for ShopContext {
    fn from(screen: &Screen) -> Self {
        Self { currency: Money::CURRENCY, page: screen.into(), cart_count: screen.cart.count() }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Selected {
    Shown { url: String, stock: u32 },
    Added(Added),
}
