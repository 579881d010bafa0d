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

struct Shop;

impl Shop {
    /// `Shop` is not `Clone`.
    #[tool]
    async fn count(&self) {}
}

fn main() {}
