//! Tools under plain `cargo test`.
#![cfg(not(target_arch = "wasm32"))]

use std::cell::RefCell;
use std::rc::Rc;

use futures_lite::future::zip;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use webmcp_wasm::testing::Agent;
use webmcp_wasm::{Call, Question, Tool, ToolError, tool};

#[derive(Deserialize, JsonSchema)]
struct AddItem {
    #[schemars(length(min = 3))]
    sku: String,
}

type ApiResult<T> = Result<T, std::num::ParseIntError>;

#[derive(Clone, Default)]
struct Shop {
    cart: Rc<RefCell<Vec<String>>>,
}

impl Shop {
    /// Add a product.
    #[tool]
    async fn add(&self, item: AddItem) -> usize {
        self.cart.borrow_mut().push(item.sku);
        self.cart.borrow().len()
    }

    /// Count the lines.
    #[tool(read_only)]
    async fn count(self) -> usize {
        self.cart.borrow().len()
    }

    /// Empty the cart.
    #[tool(name = "cart.clear", consequential)]
    async fn clear(self: Rc<Self>, _call: Call, _input: ()) {
        self.cart.take();
    }

    async fn review(&self, _: (), _: Call) -> Result<(Question, Vec<String>), ToolError> {
        let cart = self.cart.borrow().clone();
        let first = cart.first().ok_or("The cart is empty.")?;
        Ok((Question::new("Order?").detail("First", first), cart))
    }

    /// Place the order.
    #[tool(confirm = Self::review)]
    async fn checkout(&self, approved: Vec<String>) -> Vec<String> {
        self.cart.take();
        approved
    }
}

#[tool(description = concat!("Read ", "a number."))]
async fn r#type(text: String) -> ApiResult<u64> {
    text.parse()
}

#[test]
fn a_method_shares_its_state_and_gets_only_checked_input() {
    let (shop, agent) = (Shop::default(), Agent::approved());
    let error = agent.call(&shop.add_tool(), &json!({"sku": "x"})).unwrap_err();
    assert_eq!((error.code(), error.message()), ("invalid_input", "sku: must have at least 3 characters"));
    assert_eq!(agent.call(&shop.add_tool(), &json!({"sku": "MUG"})), Ok(json!(1)));
    assert_eq!(agent.call(&shop.count_tool(), &()), Ok(json!(1)));
    assert_eq!(agent.questions(), []);
}

#[test]
fn a_declined_call_changes_nothing() {
    let shop = Rc::new(Shop::default());
    shop.cart.borrow_mut().push("MUG".into());
    let agent = Agent::declined();
    for tool in [shop.clear_tool(), shop.checkout_tool()] {
        assert_eq!(agent.call(&tool, &()).unwrap_err().code(), "declined");
    }
    assert_eq!(*shop.cart.borrow(), ["MUG"]);
    let [clear, checkout] = &agent.questions()[..] else { panic!("two questions were due") };
    assert_eq!((&*clear.tool, &*clear.message), ("cart.clear", "Empty the cart."));
    assert_eq!(checkout.details, [("First".into(), "MUG".into())]);
}

#[test]
fn a_prepared_tool_fails_early_or_asks_once() {
    let (shop, agent) = (Shop::default(), Agent::approved());
    assert_eq!(agent.call(&shop.checkout_tool(), &()), Err(ToolError::new("The cart is empty.")));
    shop.cart.borrow_mut().push("MUG".into());
    assert_eq!(agent.call(&shop.checkout_tool(), &()), Ok(json!(["MUG"])));
    assert_eq!(agent.questions().len(), 1);
}

#[test]
fn ordinary_errors_and_large_integers_become_error_results() {
    let read = |text: &str| Agent::approved().call(&type_tool(), &text);
    assert_eq!(read("9007199254740991"), Ok(json!(9_007_199_254_740_991_u64)));
    assert_eq!(read("9007199254740992").unwrap_err().code(), "invalid_output");
    assert_eq!(read("two"), Err(ToolError::new("invalid digit found in string")));
}

#[test]
fn a_running_tool_hears_of_cancellation() {
    let tool = Tool::new("wait", "Wait.", async |(): (), call: Call| {
        call.cancelled().await;
        call.confirm("Carry on?").await
    });
    let agent = Agent::approved();
    let (result, ()) = pollster::block_on(zip(agent.call_async(&tool, &()), async { agent.cancel() }));
    assert_eq!((result.unwrap_err().code(), agent.questions().len()), ("cancelled", 0));
}

#[test]
fn registering_off_wasm_is_harmless() {
    let shop = Shop::default();
    let mut registration = shop.add_tool().register().unwrap();
    registration.replace(shop.count_tool()).unwrap();
    assert_eq!(pollster::block_on(registration.ready()), Ok(()));
    assert_eq!(pollster::block_on(webmcp_wasm::call::<u8>("count", &())).unwrap_err().code(), "unavailable");
    drop(registration);
    assert_eq!(Rc::strong_count(&shop.cart), 1);
}
