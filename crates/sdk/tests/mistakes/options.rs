use webmcp_wasm::tool;

#[tool]
async fn undescribed() {}

/// A misspelt option.
#[tool(readonly)]
async fn misspelt() {}

/// A flag with a value.
#[tool(consequential = false)]
async fn flagged() {}

/// A bad name.
#[tool(name = "add to cart")]
async fn spaced() {}

fn main() {}
