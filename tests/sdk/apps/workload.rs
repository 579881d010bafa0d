//! Tools and components for the benchmarks and the stress tests. The types match the schemas in
//! `tests/bench/sdk/workloads.mjs`.
#![expect(dead_code, reason = "the inputs are only read by serde")]

mod checker;

use schemars::JsonSchema;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use webmcp_wasm::{Tool, ToolInput};
use webmcp_yew::{use_tool, use_tools};
use yew::prelude::*;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Item {
    #[schemars(length(max = 40))]
    sku: String,
    #[schemars(range(min = 1, max = 99))]
    quantity: Option<u8>,
    size: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
enum Size {
    S,
    M,
    L,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Order {
    #[schemars(length(min = 1))]
    lines: Vec<Item>,
    address: Address,
    payment: Payment,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Address {
    name: String,
    street: String,
    #[schemars(regex(pattern = "^[0-9]{5}$"))]
    postcode: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, tag = "kind", rename_all = "lowercase")]
enum Payment {
    Card { token: String },
    Invoice,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Limited {
    #[schemars(length(max = 2_000_000))]
    text: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Text {
    text: String,
}

fn accepting<I: ToolInput>(interface: &str, input: &str) -> Tool {
    Tool::new([interface, input].join("_"), "Timed.", async |_: I, _| Ok(true))
}

fn tools(interface: &str) -> [Tool; 4] {
    [
        accepting::<Item>(interface, "item"),
        accepting::<Order>(interface, "order"),
        accepting::<Limited>(interface, "limited"),
        accepting::<Text>(interface, "text"),
    ]
}

#[component]
fn Timed() -> Html {
    let [item, order, limited, text] = tools("yew");
    use_tool(item);
    use_tool(order);
    use_tool(limited);
    use_tool(text);
    html! {}
}

/// Registers `rust_item`, `yew_item` and so on.
#[wasm_bindgen(js_name = registerTimed)]
pub fn register_timed() {
    for tool in tools("rust") {
        tool.register().unwrap().forget();
    }
    yew::Renderer::<Timed>::new().render();
}

#[component]
fn Passing() -> Html {
    use_tool(Tool::new("passing", "Here for a moment.", async |it: Text, _| Ok(it.text)));
    let tools = use_tools();
    html! { { tools.len() } }
}

#[derive(Properties, PartialEq)]
struct Switch {
    is_on: bool,
}

#[component]
fn Parent(switch: &Switch) -> Html {
    html! { if switch.is_on { <Passing /> } }
}

/// Mounts and unmounts a component with a tool and a list of tools.
#[wasm_bindgen]
pub struct Stage(AppHandle<Parent>);

#[wasm_bindgen]
impl Stage {
    pub fn empty() -> Self {
        Self(yew::Renderer::with_props(Switch { is_on: false }).render())
    }

    pub fn show(&mut self, is_on: bool) {
        self.0.update(Switch { is_on });
    }
}
