use webmcp_wasm::tool;

/// Two inputs.
#[tool]
async fn loose(_sku: String, _quantity: u8) {}

/// Borrowed input.
#[tool]
async fn borrowed(_query: &str) {}

/// Generic.
#[tool]
async fn generic<T>(_input: T) {}

/// Not a function.
#[tool]
struct Shop;

impl Shop {
    /// Exclusive access.
    #[tool]
    async fn exclusive(&mut self) {}
}

fn main() {}
