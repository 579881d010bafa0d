//! Reads the shop's cart page, and sends its forms.

use wasm_bindgen::prelude::*;
use web_sys::Response;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::Node;

use super::roles;
use crate::act::submission::Submission;
use crate::errors::{cannot_act, refused, unavailable, unconfirmed};
use crate::page::control::{self, submitted_form};
use crate::page::{Page, fetch};
use crate::read::price;
use crate::read::text::plain;
use crate::shop::naming::note_of;
use crate::shop::{Cart, Line};
use crate::sys;

const UNREADABLE_PRICE: &str = "A price could not be read for certain, and is left out.";

pub fn read(page: &Page) -> Result<Cart, ToolError> {
    let root = &page.document;
    let (elements, total) = (roles::all(page, root, "line"), roles::text(page, root, "total"));
    if elements.is_empty() && total.is_none() {
        // A login page, say, must not pass for an empty cart.
        return Err(unavailable(format!("Could not read the cart: {} has no annotated line or total.", page.url)));
    }
    let mut cart = Cart { currency: roles::text(page, root, "currency").map(price::currency), ..Cart::default() };
    let mut is_unreadable = false;
    let mut amount = |written: Option<String>| {
        let price = price::parse(&written?, cart.currency.as_deref());
        is_unreadable |= price.is_none();
        cart.currency = cart.currency.take().or_else(|| price.as_ref()?.currency.map(String::from));
        price.map(|price| price.amount)
    };
    cart.total = amount(total);
    for (element, line_id) in elements.iter().zip(line_ids(page, &elements)) {
        let text = |role| roles::text(page, element, role);
        let Some(quantity) = text("quantity").and_then(|it| price::score(it.trim_matches(['×', 'x', ' ']))) else {
            return Err(unavailable("Could not read the cart: a line has no readable quantity."));
        };
        let option = |it: &Node| {
            let written = roles::value(page, it)?;
            let (name, value) = written.split_once(':').unwrap_or(("Option", &written));
            Some((name.trim().into(), value.trim().into()))
        };
        let links = roles::all(page, element, "name");
        cart.lines.push(Line {
            line_id,
            product_id: None,
            name: text("name").unwrap_or_default(),
            options: roles::all(page, element, "option").iter().filter_map(option).collect(),
            quantity,
            price: amount(text("price")),
            url: links
                .iter()
                .flat_map(|it| roles::controls(page, it))
                .find_map(|it| page.resolve(&it.attribute("href")?)),
        });
    }
    cart.note = note_of([refusal(page), is_unreadable.then(|| UNREADABLE_PRICE.into())]);
    Ok(cart)
}

/// A line with no id is named by what it is, as its position changes when another goes.
fn line_ids(page: &Page, lines: &[Node]) -> Vec<String> {
    let mut ids = Vec::new();
    for line in lines {
        let said =
            |role| roles::all(page, line, role).iter().filter_map(|it| roles::value(page, it)).collect::<Vec<_>>();
        let own = line.attribute("data-webmcp-id").and_then(|id| plain(&id, 200));
        let id = own.unwrap_or_else(|| [said("name"), said("option")].concat().join(", "));
        ids.push(if ids.contains(&id) { format!("{id} #{}", ids.len() + 1) } else { id });
    }
    ids
}

/// The shop's own words.
pub fn refusal(page: &Page) -> Option<String> {
    let shown = |it: &&Node| !it.has("hidden");
    note_of(roles::all(page, &page.document, "refusal").iter().filter(shown).take(5).map(|it| roles::value(page, it)))
}

/// Uses the line's own controls on a cart page that was just fetched.
pub async fn set_quantity(page: &Page, line_id: &str, quantity: u32) -> Result<(), ToolError> {
    let lines = roles::all(page, &page.document, "line");
    let at = line_ids(page, &lines).iter().position(|id| id == line_id);
    let line = at.map(|at| &lines[at]).ok_or_else(|| refused("That line is no longer in the cart."))?;
    let control = |role| roles::all(page, line, role).iter().flat_map(|it| roles::controls(page, it)).next();
    if let Some(remove) = control("remove").filter(|_| quantity == 0) {
        if let Some(form) = submitted_form(&remove) {
            return verdict(Submission::of(page, &form, Some(&remove))?.fetch().await).await;
        }
        if let Some(url) = roles::address(page, &remove) {
            return verdict(fetch::send(&url, &fetch::options("GET", &[("accept", "text/html")])).await).await;
        }
    }
    let field = roles::all(page, line, "quantity").into_iter().find(|it| it.matches("input[name],select[name]"));
    let Some((form, field)) = field.and_then(|field| Some((control::form(&field)?, field))) else {
        return Err(cannot_act("the cart's line has no quantity field"));
    };
    // Any button that is not marked could be "Check out".
    let is_its_own = |button: &Node| submitted_form(button).as_ref() == Some(&form);
    let update = control("update").or_else(|| roles::all(page, &page.document, "update").into_iter().find(is_its_own));
    if !control::set_value(&field, &quantity.to_string()) {
        return Err(cannot_act(&format!("the cart's line does not offer a quantity of {quantity}")));
    }
    verdict(Submission::of(page, &form, update.as_ref())?.fetch().await).await
}

/// What the shop said to a form. Whether the cart changed is for the cart to say.
pub async fn verdict(answer: Result<Response, JsValue>) -> Result<(), ToolError> {
    let response = answer.map_err(|thrown| unconfirmed(format!("No answer came: {}.", ToolError::from_js(thrown))))?;
    let words = fetch::parse(&response).await.ok().flatten().as_ref().and_then(refusal);
    match (words, response.status()) {
        (Some(words), _) => Err(refused(words)),
        (None, ..400) => Ok(()),
        (None, status @ ..500) => Err(refused(format!("The shop answered with status {status}."))),
        (None, status) => Err(unconfirmed(format!("The shop answered with status {status}."))),
    }
}

/// Gives each region that asks for it the content of its namesake on the cart's page. Says whether any lines are stale still.
pub fn refresh(open: &Page, cart_page: &Page) -> bool {
    for region in roles::all(open, &open.document, "refresh") {
        let Some(fresh) = region.attribute("id").and_then(|id| cart_page.element_by_id(&id)) else { continue };
        let copy = Node(sys::import_node(&open.document, &fresh, true));
        sys::replace_children(&region, copy.get("childNodes").unchecked_ref());
        if let Some(label) = fresh.attribute("aria-label") {
            sys::set_attribute(&region, "aria-label", &label);
        }
    }
    let is_stale = |it: &Node| it.closest(&roles::selector("refresh")).is_none();
    ["line", "total"].iter().flat_map(|role| roles::all(open, &open.document, role)).any(|it| is_stale(&it))
}
