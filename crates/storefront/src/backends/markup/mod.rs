//! Any server-rendered shop, through its structured data and a few annotations.

mod cart;
mod listing;
mod lookup;
mod memory;
mod offer;
mod products;
pub mod roles;
mod search;

use std::cell::RefCell;

use async_trait::async_trait;
use webmcp_wasm::ToolError;

use self::memory::Memory;
use self::products::LastPage;
use crate::act::request::Outcome;
use crate::browser::window;
use crate::errors::{refused, unconfirmed, unsupported};
use crate::page::{self, Page, fetch};
use crate::read::address::is_same_address;
use crate::shop::{Addition, Cart, Category, Conditions, Found, Line, Product, Query, Shop};
use crate::{turn, wait};

pub struct Markup {
    memory: Memory,
    product_page: LastPage,
    /// The cart's page as it was last read.
    cart_page: RefCell<Option<Page>>,
}

impl Markup {
    pub fn new() -> Self {
        Self { memory: Memory::load(), product_page: LastPage::default(), cart_page: RefCell::default() }
    }
}

#[async_trait(?Send)]
impl Shop for Markup {
    async fn search(&self, query: &Query) -> Result<Found, ToolError> {
        let found = search::find(&self.memory, query).await?;
        self.memory.remember(&found.products);
        Ok(found)
    }

    async fn product(&self, id: &str) -> Result<Option<Product>, ToolError> {
        products::find(&self.memory, &self.product_page, id).await
    }

    async fn categories(&self) -> Result<Vec<Category>, ToolError> {
        search::categories(&self.memory).await
    }

    async fn cart(&self) -> Result<Cart, ToolError> {
        let page = fetch::page(&self.cart_url().await?).await?;
        let cart = cart::read(&page)?;
        self.cart_page.replace(Some(page));
        Ok(cart)
    }

    async fn conditions(&self, addition: &Addition) -> Result<Conditions, ToolError> {
        let request = products::offer_for(addition, &self.product_page).await?.request(addition)?;
        // A page that is fetched anew has new tokens each time, and no script that could change it.
        let unseen = if request.page.is_open() { request.terms().unseen } else { Vec::new() };
        Ok(Conditions { is_consequential: request.is_consequential, unseen })
    }

    async fn add(&self, addition: &Addition) -> Result<(), ToolError> {
        let (request, caller) =
            (products::offer_for(addition, &self.product_page).await?.request(addition)?, &addition.caller);
        // Its form is about to be filled, and its token spent.
        self.product_page.forget();
        if let Some(answer) = request.offer(caller) {
            return match wait::within(fetch::TIMEOUT_MS, wait::answer(answer.clone())).await {
                Some(Err(thrown)) => Err(refused(ToolError::from_js(thrown).message())),
                Some(Ok(_)) if !answer.is_undefined() => Ok(()),
                _ => Err(unconfirmed("The page's script took over and gave no answer.")),
            };
        }
        match request.perform(addition.is_approved, caller).await?.0 {
            Outcome::Held(submission) => cart::verdict(submission.fetch().await).await,
            _ => Err(unconfirmed("The page's script took over and gave no answer.")),
        }
    }

    async fn set_quantity(&self, line: &Line, quantity: u32) -> Result<(), ToolError> {
        let page = match self.cart_page.take() {
            Some(page) => page,
            None => fetch::page(&self.cart_url().await?).await?,
        };
        cart::set_quantity(&page, &line.line_id, quantity).await
    }

    async fn cart_url(&self) -> Result<String, ToolError> {
        self.memory.cart_url().ok_or_else(|| lacks("cart", "find its cart"))
    }

    async fn checkout_url(&self) -> Result<String, ToolError> {
        let in_cart = self.cart_page.borrow().as_ref().and_then(|page| roles::link(page, "checkout"));
        // Other pages may hold customers' HTML, so only the cart's can send the person to another origin.
        let here = || roles::link(&Page::current(), "checkout").filter(|url| page::is_same_origin(url));
        in_cart.or_else(here).ok_or_else(|| lacks("checkout", "open its checkout"))
    }

    fn show(&self, _: &Cart) {
        let (open, Some(cart_page)) = (Page::current(), self.cart_page.take()) else { return };
        // Left as it is, a stale cart page would send its old quantities with the person's next change.
        if cart::refresh(&open, &cart_page) && is_same_address(&open.url, &cart_page.url) {
            turn::leave(move || window().location().replace(&cart_page.url));
        }
    }

    async fn product_on_page(&self) -> Result<Option<Product>, ToolError> {
        products::find_main(&self.memory)
    }

    fn notice(&self) -> Option<String> {
        cart::refusal(&Page::current())
    }

    fn identify(&self, lines: &mut [Line]) {
        self.memory.identify(lines);
    }

    fn has_shown(&self, products: &[Product]) {
        self.memory.remember(products);
    }
}

fn lacks(role: &str, job: &str) -> ToolError {
    let error = unsupported(job);
    ToolError::new(format!("{error} No link has data-webmcp=\"{role}\".")).with_code(error.code().to_owned())
}
