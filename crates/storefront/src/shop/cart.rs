//! The cart as agents see it, and what a change did to it.

use serde::{Deserialize, Serialize};

use super::naming::{enumerate, loose};
use super::product::{Options, Product, Variant};
use super::selection::describe;
use crate::caller::Caller;
use crate::read::text::digits;

/// Amounts are whole units, as the shopper sees them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cart {
    /// What is in it.
    pub lines: Vec<Line>,
    /// What the shop would charge now.
    pub total: Option<f64>,
    /// An ISO 4217 code.
    pub currency: Option<String>,
    /// The part of the total that is shipping.
    pub shipping: Option<f64>,
    /// The part of the total that is tax.
    pub tax: Option<f64>,
    /// What has been taken off the total.
    pub discount: Option<f64>,
    /// What the shop warns of.
    pub note: Option<String>,
}

/// One product, in one set of options.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    /// What `update_cart_line` takes.
    pub line_id: String,
    /// The product's or the variant's id.
    pub product_id: Option<String>,
    /// The product's name.
    pub name: String,
    /// What was chosen.
    #[serde(default)]
    pub options: Options,
    /// A fraction, where goods are sold by measure.
    pub quantity: f64,
    /// The price of one.
    pub price: Option<f64>,
    /// The product's page, which `navigate` can open.
    #[serde(skip_serializing)]
    pub url: Option<String>,
}

/// What `add_to_cart` asks for, checked against the product.
pub struct Addition {
    /// As [`Shop::product`](super::Shop::product) gave it.
    pub product: Product,
    /// The one that has the options.
    pub variant: Option<Variant>,
    /// A value for each of the product's options, as the shop spells them.
    pub options: Options,
    /// How many more the cart is to hold.
    pub quantity: u32,
    pub(crate) is_approved: bool,
    pub(crate) caller: Caller,
}

#[doc(hidden)]
#[derive(Default)]
pub struct Conditions {
    /// Whether the person is asked, whatever the owner's options say.
    pub is_consequential: bool,
    /// What would be sent besides the addition.
    pub unseen: Vec<String>,
}

impl Addition {
    /// The variant's id, or else the product's.
    pub fn id(&self) -> &str {
        self.variant.as_ref().map_or(&self.product.id, |variant| &variant.id)
    }

    /// False only if the line says that it is something else.
    pub(crate) fn may_be(&self, line: &Line) -> bool {
        let product = &self.product;
        let is_named = |id: &String| {
            let is_variant = |it: &Variant| it.id == *id && self.variant.is_none();
            id == self.id()
                || *id == product.id
                || product.sku.as_ref() == Some(id)
                || product.variants.iter().any(is_variant)
        };
        let differs = |(name, value): (&String, &String)| {
            line.options.iter().any(|(own, held)| loose(own) == loose(name) && loose(held) != loose(value))
        };
        line.product_id.as_ref().is_none_or(is_named) && !self.options.iter().any(differs)
    }
}

impl Cart {
    pub(crate) fn line(&self, id: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.line_id == id)
    }

    pub(crate) fn quantity_of(&self, id: &str) -> f64 {
        self.line(id).map_or(0.0, |line| line.quantity)
    }

    pub(crate) fn has_same_goods(&self, other: &Self) -> bool {
        self.lines.len() == other.lines.len()
            && self.lines.iter().all(|line| other.quantity_of(&line.line_id) == line.quantity)
    }

    /// For an error's message.
    pub(crate) fn in_words(&self) -> String {
        if self.lines.is_empty() {
            return "The cart is empty.".into();
        }
        let line = |it: &Line| format!("{} × {} (lineId {})", digits(it.quantity), it.label(), it.line_id);
        format!("The cart has {}.", enumerate(&self.lines, line))
    }
}

impl Line {
    pub(crate) fn label(&self) -> String {
        if self.options.is_empty() { self.name.clone() } else { format!("{} [{}]", self.name, describe(&self.options)) }
    }
}
