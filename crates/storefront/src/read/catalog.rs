//! Every product that a page describes, each once, and the one that the page is about.

use super::address::is_same_page;
use super::distinct::Distinct;
use super::graph::{Graph, Id, Value};
use super::product::Product;
use super::vocabulary::{Key, Kind};
use super::{Attribute, Document, Query, json_ld, links, microdata, open_graph, text};

pub struct Catalog<'a> {
    pub graph: Graph<'a>,
    pub products: Vec<Product>,
    pub broken_blocks: usize,
    /// Open Graph's tags, and the product that they describe.
    tags: Id,
    tagged: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Standalone,
    Related,
    /// A variant, the subject of a review, or already taken from a list.
    Covered,
}

impl<'a> Catalog<'a> {
    /// Whatever is read from it holds only if [`Self::is_complete`] afterwards.
    pub fn read(document: &'a dyn Document) -> Self {
        let mut graph = Graph::new(document);
        let broken_blocks = json_ld::read(&mut graph, Query::JsonLd);
        microdata::read(&mut graph);
        links::connect(&mut graph);
        let (tags, tags_are_product) = open_graph::read(&mut graph);
        let mut catalog = Self { products: gather(&graph), graph, broken_blocks, tags, tagged: None };
        if tags_are_product {
            catalog.fall_back_on_tags();
        }
        catalog
    }

    /// False if the data was too large or too tangled to read to the end.
    pub fn is_complete(&self) -> bool {
        !self.graph.budget.is_spent()
    }

    /// The product that the page is about.
    pub fn main(&self) -> Option<&Product> {
        self.products.get(self.tagged.or_else(|| self.find_main(false))?)
    }

    /// The only product that passes `test`.
    fn only(&self, test: &dyn Fn(&Product) -> bool) -> Option<usize> {
        let first = self.products.iter().position(test)?;
        (!self.products[first + 1..].iter().any(test)).then_some(first)
    }

    fn find_main(&self, tags_are_product: bool) -> Option<usize> {
        let (graph, document) = (&self.graph, self.graph.document);
        let canonical = document.find(Query::Canonical).next().and_then(|it| document.attribute(it, Attribute::Href));
        let (canonical, tagged_url) = (canonical.and_then(|it| graph.resolve(&it)), graph.url(self.tags, Key::Url));
        let own_urls = [Some(document.url()), canonical.as_deref(), tagged_url.as_deref()];
        let is_here = |url: &str| own_urls.iter().any(|own| own.is_some_and(|own| is_same_page(own, url)));
        let mut is_declared = vec![false; graph.items.len()];
        for id in graph.ids() {
            for entity in graph.children(id, Key::MainEntity) {
                is_declared[entity] = true;
            }
        }
        let heading = document.find(Query::Heading).next().map(|it| Value::Text(document.text(it, &graph.budget)));
        let (heading, title) = (heading.and_then(|it| graph.plain(Key::Name, &it)), graph.text(self.tags, Key::Name));
        let is_named =
            |title: &Option<String>, product: &Product| text::agree(title, &product.marks.name) == Some(true);
        let tests: [&dyn Fn(&Product) -> bool; 6] = [
            &|product| product.marks.url.as_deref().is_some_and(is_here),
            &|product| product.items.iter().any(|&id| is_declared[id]),
            &|product| !product.is_aside && is_named(&heading, product),
            &|product| tags_are_product && is_named(&title, product),
            &|product| !product.is_aside && product.marks.url.is_none(),
            &|product| !tags_are_product && !product.is_aside && self.products.len() == 1,
        ];
        tests.iter().find_map(|test| self.only(test))
    }

    fn fall_back_on_tags(&mut self) {
        let (tags, main) = (Product::read(&self.graph, self.tags), self.find_main(true));
        match main {
            Some(main) => {
                // These tags are often net of tax, or stale, so they never contradict the rest.
                let product = &mut self.products[main];
                let conflict = product.conflicting_price;
                product.absorb(tags);
                product.conflicting_price = conflict;
            }
            None => self.products.insert(0, tags),
        }
        self.tagged = main.or(Some(0));
    }
}

fn gather(graph: &Graph) -> Vec<Product> {
    let (mut roles, mut distinct) = (roles(graph), Distinct::default());
    for list in graph.all(Kind::ItemList) {
        for entry in graph.entries(list) {
            if let Some((id, product)) = listed(graph, entry) {
                roles[id] = Role::Covered;
                distinct.add(graph, product);
            }
        }
    }
    for id in graph.all(Kind::Product) {
        if roles[id] != Role::Covered {
            let mut product = Product::read(graph, id);
            product.is_aside = roles[id] == Role::Related;
            distinct.add(graph, product);
        }
    }
    distinct.products
}

fn roles(graph: &Graph) -> Vec<Role> {
    let mut roles = vec![Role::Standalone; graph.items.len()];
    for item in &graph.items {
        for (key, value) in &item.properties {
            let Value::Item(id) = *value else { continue };
            roles[id] = match key {
                Key::HasVariant if item.kind == Kind::Product => Role::Covered,
                Key::ItemReviewed if !graph.has(id, Key::Offers) && !graph.has(id, Key::HasVariant) => Role::Covered,
                Key::IsVariantOf if !graph.has(id, Key::Name) => Role::Covered,
                Key::Related if roles[id] == Role::Standalone => Role::Related,
                _ => continue,
            };
        }
    }
    roles
}

/// The product that a list's entry is, holds or names. PrestaShop's entries have only a name and an address.
fn listed(graph: &Graph, entry: Id) -> Option<(Id, Product)> {
    let id = graph.child(entry, Key::Item).or_else(|| graph.child(entry, Key::ItemOffered)).unwrap_or(entry);
    if !matches!(graph.item(id).kind, Kind::Product | Kind::ListItem | Kind::Untyped) {
        return None;
    }
    let mut product = Product::read(graph, id);
    product.marks.name = product.marks.name.or_else(|| graph.text(entry, Key::Name));
    product.marks.url =
        product.marks.url.or_else(|| graph.url(entry, Key::Url)).or_else(|| graph.url(entry, Key::Item));
    product.is_aside = true;
    Some((id, product))
}
