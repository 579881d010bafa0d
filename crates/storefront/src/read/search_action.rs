//! The addresses that a page's `SearchAction`s give for a search.

use super::address::{root, without_fragment};
use super::graph::{Graph, Value};
use super::vocabulary::{Key, Kind};
use super::{Attribute, Document, Query, json_ld, links};

/// Stands for the query while a template is resolved, as braces would be escaped.
const SLOT: &str = "webmcpSearchSlot";

/// An absolute URL with a gap for the query.
pub struct Template {
    pub before: String,
    pub after: String,
}

pub fn templates(document: &dyn Document) -> Vec<Template> {
    let mut graph = Graph::new(document);
    json_ld::read(&mut graph, Query::SearchJsonLd);
    links::connect(&mut graph);
    let mut templates = Vec::new();
    let mut add = |written: Option<&str>| templates.extend(written.and_then(|it| Template::parse(&graph, it)));
    for action in graph.all(Kind::SearchAction) {
        for target in graph.values(action, Key::Target) {
            add(match target {
                Value::Text(template) => Some(template),
                Value::Item(entry) => graph.written(*entry, Key::UrlTemplate),
                Value::Number(_) => None,
            });
        }
    }
    for target in document.find(Query::SearchTargets) {
        add(document.attribute(target, Attribute::Content).or(document.attribute(target, Attribute::Href)).as_deref());
    }
    templates
}

impl Template {
    fn parse(graph: &Graph, written: &str) -> Option<Self> {
        let (before, rest) = split_at_either(written, "{", "%7B")?;
        let (name, after) = split_at_either(rest, "}", "%7D")?;
        if split_at_either(after, "{", "%7B").is_some() {
            return None;
        }
        // `{?q}` and `{&q}` are URI Template's way to say `?q=…`.
        let [name, equals] = if name.starts_with(['?', '&']) { [name, "="] } else { [""; 2] };
        let url = graph.resolve(&format!("{before}{name}{equals}{SLOT}{after}"))?;
        let (before, after) = split_at_either(without_fragment(&url), SLOT, SLOT)?;
        // In the host, the query would choose the site.
        root(before).map(|_| Self { before: before.into(), after: after.into() })
    }
}

/// Splits at the first of two spellings of a mark, in any letter case.
fn split_at_either<'a>(text: &'a str, mark: &str, escaped: &str) -> Option<(&'a str, &'a str)> {
    (0..text.len()).find_map(|at| {
        let is_here = |mark: &&str| text.get(at..at + mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
        [mark, escaped].into_iter().find(is_here).map(|mark| (&text[..at], &text[at + mark.len()..]))
    })
}
