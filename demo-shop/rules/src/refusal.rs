use serde::{Deserialize, Serialize};
use std::fmt;

/// Why the shop said no. The message is for a person or a model, and says what to try next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Reason,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    InvalidInput,
    NotFound,
    OutOfStock,
    EmptyCart,
    CartChanged,
    Unavailable,
}

impl Reason {
    /// As it is written in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::InvalidInput => "invalid_input",
            Self::NotFound => "not_found",
            Self::OutOfStock => "out_of_stock",
            Self::EmptyCart => "empty_cart",
            Self::CartChanged => "cart_changed",
            Self::Unavailable => "unavailable",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self, message: message.into() }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
