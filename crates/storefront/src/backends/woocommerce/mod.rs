//! WooCommerce, through its Store API, which needs no key and shares the visitor's cart.

mod api;
mod cart;
mod catalog;
mod item;
mod money;
mod theme;

use std::cell::RefCell;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use webmcp_wasm::ToolError;

use self::api::{Api, Parameters};
use self::catalog::{Catalog, PER_PAGE};
use self::item::{Chosen, Item, LISTED, line};
use crate::errors::{refused, unsupported};
use crate::page::{Page, fetch};
use crate::read::text::folded;
use crate::shop::{Addition, Cart, Category, Found, Line, Map, Product, Query, Shop};

pub struct WooCommerce {
    api: Api,
    /// Of the shop's currency.
    decimals: i32,
    /// The product that was last looked up, which is the one that is then added.
    last: RefCell<Option<Item>>,
}

#[derive(Deserialize)]
struct Term {
    id: u64,
    name: String,
    parent: u64,
    count: u32,
    permalink: Option<String>,
}

#[derive(Deserialize)]
struct Post {
    link: String,
}

#[derive(Serialize)]
struct AddItem<'a> {
    id: &'a str,
    quantity: u32,
    variation: Vec<Chosen>,
}

#[derive(Serialize)]
struct UpdateItem<'a> {
    key: &'a str,
    quantity: u32,
}

impl WooCommerce {
    /// `None` for any other shop, and where the Store API is closed.
    pub async fn find_on(page: &Page) -> Result<Option<Self>, ToolError> {
        let Some(api) = theme::api_root(page).map(Api::new) else { return Ok(None) };
        let Some(sample) =
            api.get_if_open::<Vec<Item>>("products", &[("per_page", "1".into()), ("_fields", "prices".into())]).await?
        else {
            return Ok(None);
        };
        let decimals = sample.first().map_or(2, |item| item.prices.currency_minor_unit);
        Ok(Some(Self { api, decimals, last: RefCell::default() }))
    }

    fn catalog(&self) -> Catalog<'_> {
        Catalog { api: &self.api, decimals: self.decimals }
    }

    async fn items(&self, parameters: &[(&str, String)]) -> Result<Vec<Item>, ToolError> {
        Ok(self.api.get("products", parameters).await?.body)
    }

    /// By its id, SKU, address or full name. It may be a variation.
    async fn look_up(&self, id: &str) -> Result<Option<Item>, ToolError> {
        let mut ways = Vec::<Parameters>::new();
        if id.parse::<u32>().is_ok_and(|id| id > 0) {
            ways.push(vec![("include", id.into())]);
            ways.push(vec![("include", id.into()), ("type", "variation".into())]);
        }
        // The API reads a comma as a list, and "0" as nothing.
        ways.extend((!id.contains(',') && id != "0").then(|| vec![("sku", id.into())]));
        let slug = id
            .split_once("product=")
            .map(|(_, rest)| rest)
            .or_else(|| id.split('?').next()?.trim_end_matches('/').rsplit_once('/').map(|(_, last)| last));
        ways.extend(
            slug.and_then(|slug| slug.split(['&', '#', ',']).next())
                .filter(|it| it.len() > 1)
                .map(|slug| vec![("slug", slug.into())]),
        );
        for way in ways {
            if let Some(item) = self.items(&way).await?.into_iter().next() {
                return Ok(Some(item));
            }
        }
        // WordPress stores a name with entities, and shows it with other quotes and dashes.
        let is_plain = |it: char| it.is_alphanumeric() || it == ' ';
        let words = id.split(|it| !is_plain(it)).map(str::trim).max_by_key(|words| words.len()).unwrap_or(id);
        let hits =
            [("search", words.into()), ("catalog_visibility", "search".into()), ("per_page", PER_PAGE.to_string())];
        let mut named = self.items(&hits).await?;
        named.retain(|item| folded(&line(&item.name)) == folded(id));
        if named.len() > 1 {
            return Err(ToolError::new("Several products have that name. Give one's id.").with_code("ambiguous"));
        }
        Ok(named.pop())
    }

    /// The one page whose content has this block or shortcode, where the theme's pages do not name it.
    async fn page_with(&self, name: &str) -> Result<String, ToolError> {
        for mark in [format!("wp:woocommerce/{name}"), format!("[woocommerce_{name}")] {
            let found =
                self.api.get_core::<Vec<Post>>("wp/v2/pages", &[("search", mark), ("_fields", "link".into())]).await;
            if let Ok([only]) = found.as_ref().map(|found| &found.body[..]) {
                return Ok(only.link.clone());
            }
        }
        Err(unsupported(&format!("find its {name} page")))
    }
}

#[async_trait(?Send)]
impl Shop for WooCommerce {
    async fn search(&self, query: &Query) -> Result<Found, ToolError> {
        let url = match (&query.query, &query.category) {
            (Some(words), None) => Some(self.api.search_page(words)),
            (None, Some(category)) => category.url.clone(),
            _ => None,
        };
        Ok(Found { url, ..self.catalog().find(query).await? })
    }

    async fn product(&self, id: &str) -> Result<Option<Product>, ToolError> {
        let item = match self.look_up(id).await? {
            Some(variation) if variation.parent > 0 => self.look_up(&variation.parent.to_string()).await?,
            item => item,
        };
        let Some(item) = item else { return Ok(None) };
        let product = item.to_product(&self.catalog().variations([&item].into_iter()).await?);
        self.last.replace(Some(item));
        Ok(Some(product))
    }

    async fn categories(&self) -> Result<Vec<Category>, ToolError> {
        let fields = [("_fields", "id,name,parent,count,permalink".into())];
        let terms: Vec<Term> = self.api.get("products/categories", &fields).await?.body;
        let by_id: Map<_, _> = terms.iter().map(|term| (term.id, term)).collect();
        let mut uses = Map::<_, u32>::default();
        terms.iter().for_each(|term| *uses.entry(folded(&term.name)).or_default() += 1);
        // A name that is used twice goes with those above it: "Men > Shoes".
        let name = |term: &Term| {
            let is_shared = |term: &Term| uses.get(&folded(&term.name)) > Some(&1);
            let above = |term: &&Term| by_id.get(&term.parent).copied().filter(|_| is_shared(term));
            let path: Vec<_> = std::iter::successors(Some(term), above).take(10).map(|it| line(&it.name)).collect();
            path.into_iter().rev().collect::<Vec<_>>().join(" > ")
        };
        let category = |term: &Term| Category {
            name: name(term),
            id: Some(term.id.to_string()),
            url: term.permalink.clone(),
            parent: by_id.get(&term.parent).map(|parent| name(parent)),
            count: Some(term.count),
        };
        Ok(terms.iter().map(category).collect())
    }

    async fn cart(&self) -> Result<Cart, ToolError> {
        Ok(self.api.get::<cart::Cart>("cart", &[]).await?.body.into())
    }

    async fn add(&self, addition: &Addition) -> Result<(), ToolError> {
        let item = match self.last.take().filter(|item| item.id.to_string() == addition.product.id) {
            Some(item) => item,
            None => self.look_up(&addition.product.id).await?.ok_or_else(|| refused("The product is gone."))?,
        };
        if let Some(reason) = item.why_not_sold().or_else(|| item.why_not_so_many(addition.quantity)) {
            return Err(refused(format!("{}: {reason}", addition.product.label())));
        }
        let variation = item.to_chosen(&addition.options);
        self.api.post("cart/add-item", &AddItem { id: addition.id(), quantity: addition.quantity, variation }).await
    }

    async fn set_quantity(&self, line: &Line, quantity: u32) -> Result<(), ToolError> {
        let route = if quantity == 0 { "cart/remove-item" } else { "cart/update-item" };
        self.api.post(route, &UpdateItem { key: &line.line_id, quantity }).await
    }

    async fn cart_url(&self) -> Result<String, ToolError> {
        match theme::store_page(&Page::current(), "cart") {
            Some(url) => Ok(url),
            None => self.page_with("cart").await,
        }
    }

    async fn checkout_url(&self) -> Result<String, ToolError> {
        let in_cart = async || theme::store_page(&fetch::page(&self.cart_url().await.ok()?).await.ok()?, "checkout");
        let url = match theme::store_page(&Page::current(), "checkout") {
            None => in_cart().await,
            url => url,
        };
        match url {
            Some(url) => Ok(url),
            None => self.page_with("checkout").await,
        }
    }

    fn show(&self, _: &Cart) {
        theme::announce_change();
    }

    async fn products_on_page(&self) -> Result<Option<Vec<Product>>, ToolError> {
        let mut products = Vec::new();
        for ids in theme::products(&Page::current()).chunks(PER_PAGE) {
            let ids = ids.iter().map(u64::to_string).collect::<Vec<_>>().join(",");
            let fixed = [("include", &*ids), ("orderby", "include"), ("per_page", "100"), ("_fields", LISTED)];
            let items = self.items(&fixed.map(|(name, value)| (name, value.into()))).await?;
            products.extend(items.iter().map(|item| item.to_product(&Map::default())));
        }
        Ok(Some(products))
    }

    async fn product_on_page(&self) -> Result<Option<Product>, ToolError> {
        let Some(id) = theme::own_product(&Page::current()) else { return Ok(None) };
        self.product(&id.to_string()).await
    }
}
