//! The way from the home page to this one.

use super::Attribute;
use super::catalog::Catalog;
use super::graph::{Graph, Id};
use super::vocabulary::{Key, Kind};

const MAX_CRUMBS: usize = 50;

pub struct Crumb {
    pub name: String,
    pub url: Option<String>,
}

/// The longest trail, as a theme and a plugin may each write one.
pub fn read(Catalog { graph, .. }: &Catalog) -> Vec<Crumb> {
    let mut longest = Vec::new();
    for list in graph.all(Kind::BreadcrumbList) {
        let trail = graph.entries(list);
        if trail.len() > longest.len() {
            longest = trail;
        }
    }
    longest.iter().filter_map(|&entry| crumb(graph, entry)).take(MAX_CRUMBS).collect()
}

fn crumb(graph: &Graph, entry: Id) -> Option<Crumb> {
    let item = graph.child(entry, Key::Item);
    let name = graph.text(entry, Key::Name).or_else(|| graph.text(item?, Key::Name))?;
    let places = [(Some(entry), Key::Item), (item, Key::Url), (item, Key::Id), (Some(entry), Key::Url)];
    let link = || graph.resolve(&graph.document.attribute(graph.item(item?).element?, Attribute::Href)?);
    Some(Crumb { name, url: places.iter().find_map(|&(id, key)| graph.url(id?, key)).or_else(link) })
}
