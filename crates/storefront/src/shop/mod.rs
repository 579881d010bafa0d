//! What the shop tools need of a shop, whatever runs it.

mod cart;
pub(crate) mod naming;
mod product;
mod query;
mod selection;

pub use cart::{Addition, Cart, Conditions, Line};
pub use product::{Category, Map, Options, Product, Rating, Variant};
pub use query::{Found, Query, Sort};

use async_trait::async_trait;
use webmcp_wasm::ToolError;

pub use crate::errors::UNCONFIRMED;
use crate::errors::unsupported;

/// A shop behind the ten tools. They check input, match options, ask the person and read the cart
/// after each change, so these methods only fetch and send. An error's message reaches the agent.
///
/// ```
/// use webmcp_wasm::ToolError;
/// use webmcp_wasm_storefront::shop::{Found, Product, Query, Shop};
///
/// struct Shelf(Vec<Product>);
///
/// #[webmcp_wasm_storefront::async_trait(?Send)]
/// impl Shop for Shelf {
///     async fn search(&self, query: &Query) -> Result<Found, ToolError> {
///         let hits: Vec<_> = self.0.iter().filter(|product| query.has_words_in(product)).cloned().collect();
///         Ok(query.select(&hits))
///     }
///
///     async fn product(&self, id: &str) -> Result<Option<Product>, ToolError> {
///         Ok(self.0.iter().find(|product| product.id == id).cloned())
///     }
///
///     fn left_out(&self) -> &[&str] {
///         &["list_categories"]
///     }
/// }
/// ```
#[async_trait(?Send)]
pub trait Shop {
    /// One page of the products that match. [`Query::select`] makes it from all that match the words and the category.
    async fn search(&self, query: &Query) -> Result<Found, ToolError>;

    /// The product with its options and variants. `id` is the product's or a variant's.
    async fn product(&self, id: &str) -> Result<Option<Product>, ToolError>;

    /// Every category that has products.
    async fn categories(&self) -> Result<Vec<Category>, ToolError> {
        Ok(Vec::new())
    }

    /// The visitor's cart, never from a cache.
    async fn cart(&self) -> Result<Cart, ToolError> {
        Err(unsupported("read its cart"))
    }

    /// Sends the addition once. Where no answer came, fail with the code [`UNCONFIRMED`].
    async fn add(&self, _addition: &Addition) -> Result<(), ToolError> {
        Err(unsupported("add to its cart"))
    }

    /// What the shop adds to the question about an addition.
    #[doc(hidden)]
    async fn conditions(&self, _addition: &Addition) -> Result<Conditions, ToolError> {
        Ok(Conditions::default())
    }

    /// As [`Shop::add`], for a line's new quantity. Zero removes the line.
    async fn set_quantity(&self, _line: &Line, _quantity: u32) -> Result<(), ToolError> {
        Err(unsupported("change its cart"))
    }

    /// The address of the cart's page.
    async fn cart_url(&self) -> Result<String, ToolError> {
        Err(unsupported("open its cart"))
    }

    /// The address of the page where the person pays.
    async fn checkout_url(&self) -> Result<String, ToolError> {
        Err(unsupported("open its checkout"))
    }

    /// Shows a page through the app's router. False leaves it to the browser.
    async fn route(&self, _url: &str) -> Result<bool, ToolError> {
        Ok(false)
    }

    /// Lets the open page show a cart that a tool has changed.
    fn show(&self, _cart: &Cart) {}

    /// What the open page is telling the person, where its own script has had a change refused.
    #[doc(hidden)]
    fn notice(&self) -> Option<String> {
        None
    }

    /// Hears of products that the agent got from the open page, and may name later.
    #[doc(hidden)]
    fn has_shown(&self, _products: &[Product]) {}

    /// Gives a `product_id` to the lines that only link to their product.
    #[doc(hidden)]
    fn identify(&self, _lines: &mut [Line]) {}

    /// The open page's products, if the shop knows them better than the page's structured data does.
    async fn products_on_page(&self) -> Result<Option<Vec<Product>>, ToolError> {
        Ok(None)
    }

    /// The product that the open page is about, likewise.
    async fn product_on_page(&self) -> Result<Option<Product>, ToolError> {
        Ok(None)
    }

    /// The names of the tools whose jobs this shop cannot do. They are not offered.
    fn left_out(&self) -> &[&str] {
        &[]
    }
}
