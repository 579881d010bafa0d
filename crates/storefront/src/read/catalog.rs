//! Every product that a page describes, each once, and the one that the page is about.

use std::collections::HashMap;

use super::graph::{Graph, Id, Value};
use super::product::Product;
use super::vocabulary::{Key, Kind};
use super::{json_ld, microdata, open_graph};
use crate::page::Page;
use crate::text;

pub struct Catalog {
    pub page: Page,
    pub graph: Graph,
    pub products: Vec<Product>,
    pub main: Option<usize>,
    pub broken_blocks: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Standalone,
    Related,
    /// A variant, the subject of a review, or already taken from a list.
    Covered,
}

impl Catalog {
    pub fn read(page: Page) -> Result<Self, &'static str> {
        let mut graph = Graph::default();
        let broken_blocks = json_ld::read(&page, &mut graph, |_| true);
        microdata::read(&page, &mut graph);
        graph.link(&page);
        let (tags, tags_are_product) = open_graph::read(&page, &mut graph);
        let products = gather(&graph, &page);
        let mut catalog = Self { page, graph, products, main: None, broken_blocks };
        let tags = Product::read(&catalog.graph, &catalog.page, tags);
        catalog.main = catalog.find_main(&tags, tags_are_product);
        if tags_are_product {
            catalog.fall_back_on(tags);
        }
        if catalog.graph.is_exhausted() {
            return Err("This page's structured data is too large or too tangled to read.");
        }
        Ok(catalog)
    }

    fn find_main(&self, tags: &Product, tags_are_product: bool) -> Option<usize> {
        let Self { page, graph, products, .. } = self;
        let only = |is_it: &dyn Fn(&Product) -> bool| {
            let mut found = products.iter().enumerate().filter(|(_, product)| is_it(product));
            found.next().filter(|_| found.next().is_none()).map(|(index, _)| index)
        };
        let canonical =
            page.select("link[rel~=canonical i]").first().and_then(|it| page.resolve(&it.attribute("href")?));
        let own_urls = [Some(&page.url), canonical.as_ref(), tags.url.as_ref()];
        let is_here = |url: &str| own_urls.iter().flatten().any(|own| is_same_page(own, url));
        let is_named = |title: &Option<String>, product: &Product| text::agree(title, &product.name) == Some(true);
        let declared: Vec<_> =
            (0..graph.items.len()).flat_map(|id| graph.children(id, Key::MainEntity)).take(9).collect();
        let heading = page.select("h1").first().map(|heading| text::plain(&page.text(heading), 200));
        let could_be = |product: &Product| !product.is_aside && product.url.is_none();
        only(&|product| product.url.as_deref().is_some_and(is_here))
            .or_else(|| only(&|product| product.items.iter().any(|id| declared.contains(id))))
            .or_else(|| only(&|product| !product.is_aside && is_named(&heading, product)))
            .or_else(|| only(&|product| tags_are_product && is_named(&tags.name, product)))
            .or_else(|| only(&could_be))
            .or_else(|| only(&|_| true).filter(|&it| !tags_are_product && !products[it].is_aside))
    }

    fn fall_back_on(&mut self, tags: Product) {
        match self.main {
            Some(main) => {
                // These tags are often net of tax, or stale, so they never contradict the rest.
                let product = &mut self.products[main];
                let conflict = product.conflicting_price;
                product.absorb(tags);
                product.conflicting_price = conflict;
            }
            None => {
                self.products.insert(0, tags);
                self.main = Some(0);
            }
        }
    }
}

fn gather(graph: &Graph, page: &Page) -> Vec<Product> {
    let mut roles = roles(graph);
    let mut products = Distinct { graph, products: Vec::new(), index: HashMap::new() };
    for entry in graph.all(Kind::ItemList).flat_map(|list| graph.entries(list)) {
        if let Some((id, product)) = listed(graph, page, entry) {
            roles[id] = Role::Covered;
            products.add(Product { is_aside: true, ..product });
        }
    }
    for id in graph.all(Kind::Product).filter(|&id| roles[id] != Role::Covered) {
        products.add(Product { is_aside: roles[id] == Role::Related, ..Product::read(graph, page, id) });
    }
    products.products
}

fn roles(graph: &Graph) -> Vec<Role> {
    let mut roles = vec![Role::Standalone; graph.items.len()];
    for (owner, item) in graph.items.iter().enumerate() {
        for (key, value) in &item.properties {
            let Value::Item(id) = *value else { continue };
            let has_offers = || graph.values(id, Key::Offers).next().is_some();
            roles[id] = match key {
                Key::HasVariant if id != owner && item.kind == Kind::Product => Role::Covered,
                Key::ItemReviewed if !has_offers() && graph.values(id, Key::HasVariant).next().is_none() => {
                    Role::Covered
                }
                Key::IsVariantOf if graph.written(id, Key::Name).is_none() => Role::Covered,
                Key::Related if roles[id] == Role::Standalone => Role::Related,
                _ => continue,
            };
        }
    }
    roles
}

/// The product that a list's entry is, holds or names. PrestaShop's entries have only a name and an address.
fn listed(graph: &Graph, page: &Page, entry: Id) -> Option<(Id, Product)> {
    let inner = graph.children(entry, Key::Item).chain(graph.children(entry, Key::ItemOffered)).next();
    let id = inner.unwrap_or(entry);
    if !matches!(graph.items[id].kind, Kind::Product | Kind::ListItem | Kind::Untyped) {
        return None;
    }
    let mut product = Product::read(graph, page, id);
    product.name = product.name.or_else(|| graph.text(entry, Key::Name));
    let link = || graph.written(entry, Key::Url).or(graph.written(entry, Key::Item));
    product.url = product.url.or_else(|| page.resolve(link()?));
    Some((id, product))
}

struct Distinct<'a> {
    graph: &'a Graph,
    products: Vec<Product>,
    /// The latest product with each SKU, address and name.
    index: HashMap<String, usize>,
}

impl Distinct<'_> {
    fn add(&mut self, product: Product) {
        let keys = [product.sku.as_deref(), product.url.as_deref().map(without_scheme), product.name.as_deref()];
        let keys: Vec<_> = keys.into_iter().flatten().map(text::folded).collect();
        if keys.is_empty() {
            return;
        }
        let mut namesakes = keys.iter().filter_map(|key| self.index.get(key).copied());
        let at = match namesakes.find(|&at| self.is_same(&self.products[at], &product)) {
            Some(at) => {
                self.products[at].absorb(product);
                at
            }
            None => {
                self.products.push(product);
                self.products.len() - 1
            }
        };
        self.index.extend(keys.into_iter().map(|key| (key, at)));
    }

    /// Within one source it takes two marks in common, since cards share placeholders such as the SKU "N/A".
    fn is_same(&self, known: &Product, new: &Product) -> bool {
        let (sku, name) = (text::agree(&known.sku, &new.sku), text::agree(&known.name, &new.name));
        let url = known.url.as_ref().zip(new.url.as_ref()).map(|(ours, theirs)| is_same_address(ours, theirs));
        let source = |product: &Product| product.items.last().map(|&id| self.graph.items[id].source);
        let is_retold = source(known) != source(new) || known.is_aside != new.is_aside;
        let (ours, theirs) = (known.offer.range(), new.offer.range());
        let is_same_price = ours.is_none() || theirs.is_none() || ours == theirs;
        let has_variants = !known.variants.is_empty() || !new.variants.is_empty();
        match (sku, url, name) {
            // An app describes the page's product under another SKU: its first variant's, or its id.
            (Some(false), Some(true), Some(true)) => {
                is_retold && (has_variants || known.url == new.url && is_same_price)
            }
            (Some(false), ..) | (Some(true), Some(false), Some(false)) | (None, Some(false), _) => false,
            (Some(true), Some(true), _) | (Some(true), _, Some(true)) | (_, Some(true), Some(true)) => true,
            (.., Some(false)) => is_retold && is_same_price && (sku.is_some() || url.is_some()),
            (None, None, Some(true)) => is_retold || is_same_price,
            _ => sku.is_some() || url.is_some(),
        }
    }
}

fn without_scheme(url: &str) -> &str {
    url.split_once("//").map_or(url, |(_, rest)| rest).trim_end_matches('/')
}

/// A query or fragment that only one of the two has is taken for a variant or a tracker.
pub fn is_same_address(first: &str, second: &str) -> bool {
    fn split(url: &str) -> (&str, &str) {
        let url = without_scheme(url);
        let (path, rest) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
        (path.trim_end_matches('/'), rest)
    }
    let ((path, rest), (other_path, other_rest)) = (split(first), split(second));
    path == other_path && (rest.is_empty() || other_rest.is_empty() || rest == other_rest)
}

/// A page at `/` or `/index.php` is not the product at `/?product=mug`.
pub fn is_same_page(page: &str, product: &str) -> bool {
    let query = |url: &str| url.split('#').next().and_then(|it| it.split_once('?')).map(|(_, query)| query.to_owned());
    let names_product = |query: String| !query.starts_with("variant=");
    is_same_address(page, product) && (query(page).is_some() || !query(product).is_some_and(names_product))
}
