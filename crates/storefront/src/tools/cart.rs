//! The cart tools. A change is sent once, and what the cart then holds decides the result.

use serde::Deserialize;
use wasm_bindgen::JsValue;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{self as dom, js};

use super::browse::find_product;
use super::context::{Answer, Tools, read_input};
use crate::browser::{Reach, custom_event};
use crate::caller::Terms;
use crate::convert::to_js;
use crate::errors::{UNCONFIRMED, not_found, refused, unconfirmed};
use crate::read::text::digits;
use crate::shop::naming::{named, note_of, quoted};
use crate::shop::{Addition, Cart, Line, Options, Shop};
use crate::sys::{self, NumberFormat};
use crate::wait::sleep;

/// The pauses between looks at the cart, while a change that got no answer may still be on its way.
const PAUSES_MS: [u32; 5] = [200, 400, 800, 1200, 1600];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AddInput {
    product_id: String,
    #[serde(default)]
    options: Options,
    quantity: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct UpdateInput {
    line_id: String,
    quantity: u32,
}

enum Change {
    Add(Box<Addition>),
    Set(Line, u32),
}

/// A change, checked against the shop as it is now.
pub(super) struct Plan {
    change: Change,
    before: Cart,
    pub terms: Terms,
    is_consequential: bool,
}

impl Tools {
    pub(super) async fn view_cart(&self) -> Answer {
        let shop = self.shop().await?;
        Ok(shown(&*shop, shop.cart().await?))
    }

    /// What a question about the whole cart shows.
    pub(super) async fn cart_terms(&self) -> Result<Terms, ToolError> {
        let cart = self.shop().await?.cart().await?;
        let mut details: Vec<_> = cart.lines.iter().map(|line| (line.label(), digits(line.quantity))).collect();
        details.extend(cart.total.map(|total| ("Total".into(), amount(total, cart.currency.as_ref()))));
        Ok(Terms { details, unseen: Vec::new() })
    }

    pub(super) async fn plan(&self, tool: &str, input: &JsValue) -> Result<Plan, ToolError> {
        let shop = self.shop().await?;
        if tool == "update_cart_line" {
            return plan_update(read_input(input.clone())?, shop.cart().await?);
        }
        let AddInput { product_id, options, quantity } = read_input(input.clone())?;
        // Any later page may void the token in the product's form, so the cart is read first.
        let before = shop.cart().await;
        let product = find_product(&*shop, &product_id).await?;
        let (options, variant) = product.choose(product_id.trim(), &options)?;
        let (quantity, caller) = (quantity.unwrap_or(1), self.caller.clone());
        let addition = Addition { product, variant, options, quantity, is_approved: false, caller };
        let conditions = shop.conditions(&addition).await?;
        Ok(Plan {
            terms: Terms { details: details_of(&addition), unseen: conditions.unseen },
            change: Change::Add(Box::new(addition)),
            before: before?,
            is_consequential: conditions.is_consequential,
        })
    }

    pub(super) async fn change_cart(&self, tool: &str, input: &JsValue) -> Answer {
        let shop = self.shop().await?;
        let plan = async || self.plan(tool, input).await.map(|plan| (plan.terms.clone(), plan.is_consequential, plan));
        let (_turn, Plan { mut change, before, .. }, is_approved) = self.caller.agree(plan).await?;
        let sent = match &mut change {
            Change::Set(line, quantity) if line.quantity == f64::from(*quantity) => return Ok(shown(&*shop, before)),
            Change::Set(line, quantity) => shop.set_quantity(line, *quantity).await,
            Change::Add(addition) => {
                addition.is_approved = is_approved;
                shop.add(addition).await
            }
        };
        let is_lost = sent.as_ref().is_err_and(|error| error.code() == UNCONFIRMED);
        let mut after = shop.cart().await;
        for pause in if is_lost { &PAUSES_MS[..] } else { &[] } {
            if after.as_ref().is_ok_and(|after| !after.has_same_goods(&before)) {
                break;
            }
            sleep(*pause).await;
            after = shop.cart().await;
        }
        let after = after.map_err(|unread| cart_unread(sent.clone(), &unread))?;
        let has_changed = !after.has_same_goods(&before);
        if has_changed {
            announce(&*shop, &after);
        }
        if change.is_done(&before, &after) {
            return Ok(shown(&*shop, after));
        }
        Err(failure(sent.err(), has_changed, shop.notice().filter(|_| is_lost), &after))
    }
}

fn plan_update(UpdateInput { line_id, quantity }: UpdateInput, before: Cart) -> Result<Plan, ToolError> {
    let line = named(&before.lines, line_id.trim(), |line| &line.line_id).cloned();
    let line =
        line.ok_or_else(|| not_found(format!("No line has the lineId {}. {}", quoted(&line_id), before.in_words())))?;
    let change = match quantity {
        0 => format!("Remove all {}", digits(line.quantity)),
        _ => format!("From {} to {quantity}", digits(line.quantity)),
    };
    let mut details = vec![("Item".into(), line.label()), ("Quantity".into(), change)];
    details.extend(line.price.map(|price| ("Price each".into(), amount(price, before.currency.as_ref()))));
    let terms = Terms { details, unseen: Vec::new() };
    Ok(Plan { change: Change::Set(line, quantity), before, terms, is_consequential: false })
}

fn details_of(Addition { product, variant, options, quantity, .. }: &Addition) -> Vec<(String, String)> {
    let variant_name = variant.as_ref().and_then(|it| it.name.as_deref()).filter(|_| options.is_empty());
    let mut details = vec![("Item".into(), variant_name.unwrap_or(product.label()).into())];
    details.extend(options.clone());
    details.push(("Quantity".into(), quantity.to_string()));
    let prices = variant.as_ref().and_then(|variant| variant.price_range()).or(product.price_range());
    let price = prices.filter(|(low, high)| low == high).map(|(price, _)| amount(price, product.currency.as_ref()));
    details.extend(price.map(|price| ("Price each".into(), price)));
    details
}

/// As the browser's language writes it.
fn amount(units: f64, currency: Option<&String>) -> String {
    let style = js::record(&[("style", &"currency".into()), ("currency", &to_js(&currency))]);
    NumberFormat::new(None, &style).map_or_else(|_| digits(units), |format| format.format(units))
}

impl Change {
    fn is_done(&self, before: &Cart, after: &Cart) -> bool {
        match self {
            Self::Set(line, quantity) => after.quantity_of(&line.line_id) == f64::from(*quantity),
            Self::Add(addition) => {
                let gain = |line: &Line| line.quantity - before.quantity_of(&line.line_id);
                let gains: Vec<_> = after.lines.iter().filter(|line| addition.may_be(line)).map(gain).collect();
                // A gift may come with it, and some shops give each piece a line.
                let wanted = f64::from(addition.quantity);
                gains.contains(&wanted) || gains.iter().sum::<f64>() == wanted
            }
        }
    }
}

fn failure(error: Option<ToolError>, has_changed: bool, notice: Option<String>, cart: &Cart) -> ToolError {
    let (words, cart) = (error.as_ref().map(ToolError::to_string), Some(cart.in_words()));
    let say = |sentences: [Option<String>; 3]| note_of(sentences).unwrap_or_default();
    match (error, notice) {
        _ if has_changed => {
            ToolError::new(say([words, Some("The cart changed, but not as asked.".into()), cart])).with_code("differs")
        }
        (Some(error), _) if error.code() != UNCONFIRMED => error,
        (Some(_), Some(notice)) => {
            refused(say([Some(format!("The cart did not change. The page says: {notice}")), None, None]))
        }
        (Some(_), None) => {
            let doubt =
                "The cart does not show the change, but it may still arrive. Use view_cart before trying again.";
            unconfirmed(say([words, Some(doubt.into()), cart]))
        }
        (None, _) => refused(say([Some("The shop gave no reason, and its cart did not change.".into()), cart, None])),
    }
}

fn cart_unread(sent: Result<(), ToolError>, unread: &ToolError) -> ToolError {
    match sent {
        Err(refusal) if refusal.code() != UNCONFIRMED => refusal,
        _ => unconfirmed(format!(
            "The change was sent, and whether it took effect is not known. {unread} Use view_cart before trying again."
        )),
    }
}

/// Tells the theme, and any script that draws a cart of its own.
fn announce(shop: &dyn Shop, cart: &Cart) {
    shop.show(cart);
    sys::dispatch(&dom::document(), &custom_event("webmcp-cart", Reach::Target, &to_js(cart)));
}

fn shown(shop: &dyn Shop, mut cart: Cart) -> JsValue {
    shop.identify(&mut cart.lines);
    to_js(&cart)
}
