//! Tools under plain `cargo test`.
#![cfg(not(target_arch = "wasm32"))]

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, bail};
use chrono::{DateTime, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime};
use futures_lite::future::zip;
use rust_decimal::Decimal;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use webmcp_wasm::testing::Agent;
use webmcp_wasm::{Call, Question, Tool, ToolError, ToolInput, fallible, tool};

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
    assert_eq!((result.unwrap_err().code(), agent.questions().len()), ("interrupted", 0));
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

/// The error that an agent reads, or nothing.
fn problems<I: ToolInput>(input: Value) -> String {
    let tool = Tool::new("t", "Test.", async |_: I, _| Ok(()));
    Agent::approved().call(&tool, &input).err().map(|error| error.to_string()).unwrap_or_default()
}

#[derive(Deserialize, JsonSchema)]
struct Transfer {
    #[schemars(range(min = 0, max = 500))]
    amount: Decimal,
    #[serde(default = "five")]
    fee: u8,
    note: Option<String>,
}

fn five() -> u8 {
    5
}

#[test]
fn a_range_holds_for_a_decimal_in_any_form() {
    let over = "amount: must be at most 500";
    for amount in [json!(9999), json!("9999"), json!("500.0000000000000000001"), json!("6e2"), json!("0501")] {
        assert_eq!(problems::<Transfer>(json!({"amount": amount})), over, "{amount}");
    }
    for amount in [json!(-5), json!("-5"), json!("-0.001")] {
        assert_eq!(problems::<Transfer>(json!({"amount": amount})), "amount: must be at least 0", "{amount}");
    }
    for amount in [json!(500), json!("500.00"), json!("0.05"), json!("-0"), json!("5e2"), json!("99")] {
        assert_eq!(problems::<Transfer>(json!({"amount": amount})), "", "{amount}");
    }
}

#[test]
fn the_question_shows_a_default_and_null_stands_for_one() {
    let tool =
        Tool::new("send", "Send.", async |it: Transfer, _| Ok(format!("{} {} {:?}", it.amount, it.fee, it.note)));
    let agent = Agent::approved();
    assert_eq!(agent.call(&tool.consequential(), &json!({"amount": "1.50", "fee": null})), Ok(json!("1.50 5 None")));
    assert_eq!(agent.questions()[0].details, [("amount".into(), "1.50".into()), ("fee".into(), "5".into())]);
}

#[test]
fn a_consequential_tool_without_input_takes_no_fields() {
    let (agent, clear) = (Agent::approved(), Rc::new(Shop::default()).clear_tool());
    let refusal = agent.call(&clear, &json!({"Total": "$0.00"})).unwrap_err();
    assert_eq!(refusal, ToolError::invalid_input("Total: is not a known field; this object takes none"));
    assert_eq!(agent.questions(), []);
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "kind")]
#[expect(dead_code, reason = "only serde reads it")]
enum Booking {
    Stay { from: NaiveDate, until: NaiveDate },
}

#[test]
fn a_bad_date_or_time_says_which_format_is_wanted() {
    assert_eq!(
        problems::<NaiveDateTime>(json!("2026-03-14T09:30:00Z")),
        "value: must be a date and time with no offset, such as 2026-03-14T09:30:00 (trailing input)"
    );
    assert!(
        problems::<Vec<NaiveDate>>(json!(["2026-02-30"])).starts_with("value[0]: must be a date, such as 2026-03-14 (")
    );
    assert!(problems::<NaiveTime>(json!("9 am")).contains("such as 09:30:00"));
    assert!(problems::<DateTime<FixedOffset>>(json!("2026-03-14T09:30:00")).contains("with Z or an offset"));
    let stay = problems::<Booking>(json!({"kind": "Stay", "from": "2026-03-14", "until": "15/03/2026"}));
    assert_eq!(stay.lines().skip(1).collect::<Vec<_>>(), ["until: must be a date, such as 2026-03-14"]);
}

fn quantity(text: &str) -> anyhow::Result<u8> {
    text.parse().context("bad quantity").context("could not add")
}

/// Add.
#[tool]
async fn add(text: String) -> anyhow::Result<u8> {
    quantity(&text)
}

#[test]
fn anyhow_gives_its_whole_chain_in_functions_and_closures() {
    let bailing = fallible(async |text: String, _| {
        if text.is_empty() {
            bail!("no text");
        }
        quantity(&text)
    });
    let bailing = Tool::new("add", "Add.", bailing);
    for tool in [&add_tool(), &Tool::new("add", "Add.", async |text: String, _| Ok(quantity(&text)?)), &bailing] {
        let chain = "could not add: bad quantity: invalid digit found in string";
        assert_eq!(Agent::approved().call(tool, &"two"), Err(ToolError::new(chain)));
    }
    assert_eq!(Agent::approved().call(&bailing, &""), Err(ToolError::new("no text")));
}

#[test]
fn a_type_with_a_loophole_does_not_register() {
    #[derive(Deserialize, JsonSchema)]
    #[serde(untagged)]
    #[expect(dead_code, reason = "only serde reads it")]
    enum Amount {
        Small(#[schemars(range(max = 9))] u8),
        Large(f64),
    }
    let refusal = Tool::new("pay", "Pay.", async |_: Amount, _| Ok(())).register().unwrap_err();
    assert_eq!(refusal.name(), "TypeError");
    assert!(
        refusal
            .to_string()
            .starts_with("The input schema of pay cannot be enforced. value: the untagged variants Small")
    );
}

#[derive(serde::Serialize)]
struct Receipt {
    cents: u32,
}

/// Give a receipt.
#[tool(without_output_schema)]
fn receipt(cents: u32) -> Result<Receipt, String> {
    (cents > 0).then_some(Receipt { cents }).ok_or_else(|| "Nothing was paid.".into())
}

#[test]
fn a_plain_function_is_a_tool_and_its_result_needs_no_schema() {
    assert_eq!(Agent::approved().call(&receipt_tool(), &5), Ok(json!({"cents": 5})));
    assert_eq!(Agent::approved().call(&receipt_tool(), &0), Err(ToolError::new("Nothing was paid.")));
}

struct Till;

impl Till {
    fn ask(&self, cents: u32, _: Call) -> Result<(Question, u32), ToolError> {
        Ok(("Pay with a tip?".into(), cents + 1))
    }

    /// Pay.
    #[tool(confirm = Self::ask)]
    fn pay(self: Rc<Self>, cents: u32) -> u32 {
        cents
    }
}

#[test]
fn a_method_on_an_rc_asks_through_a_plain_reference() {
    assert_eq!(Agent::approved().call(&Rc::new(Till).pay_tool(), &5), Ok(json!(6)));
}
