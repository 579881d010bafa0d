//! The way from the home page to this one.

use super::catalog::Catalog;
use super::vocabulary::{Key, Kind};

const MAX_CRUMBS: usize = 50;

pub struct Crumb {
    pub name: String,
    pub url: Option<String>,
}

/// The longest trail, as a theme and a plugin may each write one.
pub fn read(Catalog { graph, page, .. }: &Catalog) -> Vec<Crumb> {
    let crumb = |entry| {
        let item = graph.children(entry, Key::Item).next();
        let name = graph.text(entry, Key::Name).or_else(|| graph.text(item?, Key::Name))?;
        let of_item = item.and_then(|item| graph.written(item, Key::Url).or(graph.written(item, Key::Id)));
        let link = || graph.items[item?].element.as_ref()?.attribute("href");
        let url = graph.written(entry, Key::Item).or(of_item).or(graph.written(entry, Key::Url));
        Some(Crumb { name, url: url.map(String::from).or_else(link).and_then(|url| page.resolve(&url)) })
    };
    let trails = graph.all(Kind::BreadcrumbList).map(|list| graph.entries(list));
    let longest = trails.reduce(|longest, trail| if trail.len() > longest.len() { trail } else { longest });
    longest.into_iter().flatten().filter_map(crumb).take(MAX_CRUMBS).collect()
}
