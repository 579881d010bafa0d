//! The one tool's input and result.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
pub struct Add {
    /// How much to add.
    #[schemars(range(max = 100))]
    pub amount: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct Total {
    pub count: u32,
}
