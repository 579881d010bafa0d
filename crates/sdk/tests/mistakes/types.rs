use webmcp_wasm::tool;

#[derive(serde::Deserialize)]
struct Search;

struct Cart;

/// No schema for the input.
#[tool]
async fn search(_search: Search) {}

/// A result that is not JSON.
#[tool]
async fn view_cart() -> Cart {
    Cart
}

/// An error with no text.
#[tool]
async fn opaque() -> Result<u8, Cart> {
    Err(Cart)
}

struct Shop;

impl Shop {
    /// `Shop` is not `Clone`.
    #[tool]
    async fn count(&self) {}
}

fn main() {}
