//! A page's structured data as products, each with an id and its annotated elements.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::Node;

use crate::act::annotation::{self, Annotation};
use crate::browser::window;
use crate::page::Page;
use crate::page::markup::Markup;
use crate::read::catalog::Catalog;
use crate::read::offer::Cost;
use crate::read::product;
use crate::read::vocabulary::{self, Key};
use crate::shop::{Map, Options, Product, Rating, Variant};

const MAX_VARIANTS: usize = 250;
const PRODUCTS: &str = "[itemtype*=Product i]:not([itemprop~=hasVariant i])";

pub struct View<'a> {
    markup: &'a Markup<'a>,
    pub catalog: Catalog<'a>,
    /// In the catalogue's order.
    pub products: Vec<Product>,
}

/// One tool's elements on a page, read only if a product has none of its own.
pub struct Elements<'a> {
    pub tool: &'a str,
    all: OnceCell<Vec<Annotation>>,
}

impl<'a> Elements<'a> {
    pub fn of(tool: &'a str) -> Self {
        Self { tool, all: OnceCell::new() }
    }
}

/// Gives `read` the page's view, and lets its answer out only if all that it says could be read.
pub fn read<T>(page: &Page, read: impl FnOnce(&View) -> T) -> Result<T, ToolError> {
    let markup = Markup::of(page);
    let catalog = Catalog::read(&markup);
    let products = with_ids(catalog.products.iter().map(|it| listed(&catalog, it)).collect(), "");
    let view = View { markup: &markup, catalog, products };
    let answer = read(&view);
    match view.catalog.is_complete() {
        true => Ok(answer),
        false => Err(ToolError::new("This page's structured data is too large or too tangled to read.")),
    }
}

impl View<'_> {
    /// The position of the product that the page is about.
    pub fn main(&self) -> Option<usize> {
        let main = self.catalog.main()?;
        self.catalog.products.iter().position(|it| std::ptr::eq(it, main))
    }

    /// What the reader had to skip.
    pub fn note(&self) -> Option<String> {
        let count = self.catalog.broken_blocks;
        (count > 0).then(|| format!("Broken JSON-LD blocks were skipped: {count}."))
    }

    pub fn details(&self, at: usize) -> Product {
        let (graph, read) = (&self.catalog.graph, &self.catalog.products[at]);
        let mut product = Product {
            description: read.text(graph, Key::Description),
            category: read.text(graph, Key::Category),
            mpn: read.text(graph, Key::Mpn),
            gtin: read.text(graph, Key::Gtin),
            condition: read.text(graph, Key::Condition).map(|it| vocabulary::condition(&it).into()),
            image: read.image(graph),
            note: self.note(),
            ..self.products[at].clone()
        };
        product.variants.truncate(MAX_VARIANTS);
        product
    }

    /// The tool's elements that belong to the product at a position: those inside it, or else those that name it.
    pub fn annotations(&self, at: usize, elements: &Elements) -> Vec<Annotation> {
        let (graph, read, tool) = (&self.catalog.graph, &self.catalog.products[at], elements.tool);
        // A group that the reader made of its sizes has no element but theirs.
        let elements_of =
            |product: &product::Product| product.items.iter().filter_map(|&id| graph.item(id).element).collect();
        let mut scopes: Vec<_> = elements_of(read);
        if scopes.is_empty() {
            scopes = read.variants.iter().flat_map(elements_of).collect();
        }
        let inside = scopes
            .into_iter()
            .flat_map(|scope| self.elements_of(&self.markup.node(scope), &annotation::selector(tool)));
        let inside = Annotation::read_each(inside.collect(), tool);
        if !inside.is_empty() {
            return inside;
        }
        let ids = [read.marks.sku.clone(), read.text(graph, Key::ProductId)];
        let names_it =
            |it: &&Annotation| it.product_id().is_some_and(|id| ids.iter().any(|own| own.as_deref() == Some(id)));
        elements.all.get_or_init(|| Annotation::all(self.markup.page, tool)).iter().filter(names_it).cloned().collect()
    }

    /// Those in a product's element and in no other product's, or else the one that holds this product alone.
    fn elements_of(&self, scope: &Node, selector: &str) -> Vec<Node> {
        let mut inside = self.markup.page.select_in(scope, selector);
        inside.retain(|it| it.closest(PRODUCTS).as_ref() == Some(scope));
        let around = scope.closest(selector).filter(|it| it == scope || it.select_with_self(PRODUCTS).len() == 1);
        inside.extend(around);
        inside
    }
}

/// What a list needs of a product. Its id is its `productID` so far.
fn listed(catalog: &Catalog, read: &product::Product) -> Product {
    let (graph, offer) = (&catalog.graph, &read.offer);
    let mut product = Product {
        id: read.text(graph, Key::ProductId).unwrap_or_default(),
        name: read.marks.name.clone(),
        sku: read.marks.sku.clone(),
        url: read.marks.url.clone(),
        brand: read.text(graph, Key::Brand),
        price: offer.range().map(|(low, _)| low),
        high_price: offer.range().filter(|(low, high)| high > low).map(|(_, high)| high),
        price_text: if let Cost::AsWritten(text) = &offer.cost { Some(text.clone()) } else { None },
        conflicting_price: read.conflicting_price,
        list_price: offer.list_price,
        currency: offer.currency.clone(),
        availability: offer.availability.clone(),
        rating: read.rating(graph).map(|it| Rating { value: it.value, best: it.best, count: it.count }),
        color: read.text(graph, Key::Color),
        size: read.text(graph, Key::Size),
        material: read.text(graph, Key::Material),
        ..Product::default()
    };
    if !read.variants.is_empty() {
        let owner = [&product.sku, &product.name].into_iter().flatten().next().map_or("", String::as_str);
        let variants = with_ids(read.variants.iter().map(|it| listed(catalog, it)).collect(), owner);
        product.variants = variants
            .into_iter()
            .zip(&read.variants)
            .map(|(it, read)| variant(it, read.text(graph, Key::Gtin)))
            .collect();
        product.options = options_among(&product.variants);
    }
    product
}

fn variant(read: Product, gtin: Option<String>) -> Variant {
    let Product { id, name, sku, price, high_price, price_text, list_price, currency, availability, url, .. } = read;
    let Product { color, size, material, .. } = read;
    let traits = [("Color", &color), ("Size", &size), ("Material", &material)];
    let options: Options = traits.into_iter().filter_map(|(name, value)| Some((name.into(), value.clone()?))).collect();
    Variant {
        id,
        name,
        sku,
        options,
        price,
        high_price,
        price_text,
        list_price,
        currency,
        availability,
        url,
        gtin,
        color,
        size,
        material,
    }
}

fn options_among(variants: &[Variant]) -> Map<String, Vec<String>> {
    let mut options = Map::<String, Vec<String>>::default();
    for (name, value) in variants.iter().take(MAX_VARIANTS).flat_map(|variant| &variant.options) {
        let values = options.entry(name.clone()).or_default();
        if !values.contains(value) {
            values.push(value.clone());
        }
    }
    options
}

/// Each gets the first of its `productID`, SKU, address and name that no other has, or else its position after `prefix`.
fn with_ids(mut products: Vec<Product>, prefix: &str) -> Vec<Product> {
    let kinds: [fn(&Product) -> Option<&str>; 4] =
        [|it| Some(&it.id), |it| it.sku.as_deref(), |it| it.url.as_deref(), |it| it.name.as_deref()];
    let mut ids = vec![None; products.len()];
    for kind in kinds {
        if ids.iter().all(Option::is_some) {
            break;
        }
        let mut uses = FxHashMap::<_, u32>::default();
        products.iter().filter_map(kind).for_each(|id| *uses.entry(id).or_default() += 1);
        for (id, product) in ids.iter_mut().zip(&products).filter(|(id, _)| id.is_none()) {
            *id = kind(product).filter(|id| !id.is_empty() && uses.get(id) == Some(&1)).map(String::from);
        }
    }
    let origin = window().location().origin().unwrap_or_default();
    for (at, (product, id)) in products.iter_mut().zip(ids).enumerate() {
        let id = id.unwrap_or_else(|| format!("{prefix}#{}", at + 1));
        product.id = id.strip_prefix(&origin).filter(|path| path.starts_with('/')).unwrap_or(&id).into();
    }
    products
}
