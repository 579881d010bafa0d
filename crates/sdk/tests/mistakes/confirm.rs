use webmcp_wasm::{Call, Question, ToolError, tool};

#[derive(Clone)]
struct Shop;

impl Shop {
    async fn without_arguments(&self) -> Result<(Question, u32), ToolError> {
        Ok(("Pay?".into(), 1))
    }

    /// Too few arguments.
    #[tool(confirm = Self::without_arguments)]
    async fn pay(&self, _cents: u32) {}

    async fn swapped(&self, _: Call, _: String) -> Result<(Question, u32), ToolError> {
        Ok(("Refund?".into(), 1))
    }

    /// Arguments in the wrong order.
    #[tool(confirm = Self::swapped)]
    async fn refund(&self, _cents: u32) {}
}

async fn without_call(note: String) -> Result<(Question, String), ToolError> {
    Ok(("Send?".into(), note))
}

/// No `Call`.
#[tool(confirm = without_call)]
async fn send(_note: String) {}

fn main() {}
