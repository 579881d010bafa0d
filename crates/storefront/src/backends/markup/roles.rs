//! The `data-webmcp` annotations, which say what a page's links and its cart are.

use webmcp_wasm_dom::Node;

use crate::act::submission::Submission;
use crate::page::Page;
use crate::page::control::{self, submitted_form};
use crate::read::{Budget, text};

pub fn selector(role: &str) -> String {
    format!("[data-webmcp~={role} i]")
}

pub fn all(page: &Page, root: &Node, role: &str) -> Vec<Node> {
    page.select_in(root, &selector(role))
}

/// Its `content`, or else what it holds or shows.
pub fn value(page: &Page, element: &Node) -> Option<String> {
    let held = || element.matches("input,select").then(|| control::value(element));
    let written = element.attribute("content").or_else(held);
    text::plain(&written.unwrap_or_else(|| page.text(element, &Budget::default())), text::LONGEST_DESCRIPTION)
}

pub fn text(page: &Page, root: &Node, role: &str) -> Option<String> {
    all(page, root, role).iter().find_map(|element| value(page, element))
}

/// The links and buttons that an annotated element is or holds.
pub fn controls(page: &Page, element: &Node) -> Vec<Node> {
    const CONTROLS: &str = "[href],button,[type=submit i]";
    if element.matches(CONTROLS) { vec![element.clone()] } else { page.select_in(element, CONTROLS) }
}

/// Where a link, or a button of a GET form, leads.
pub fn address(page: &Page, control: &Node) -> Option<String> {
    match submitted_form(control) {
        Some(form) => Submission::of(page, &form, Some(control)).ok()?.address(),
        None => page.resolve(&control.attribute("href")?),
    }
}

/// Where the first element with this role leads.
pub fn link(page: &Page, role: &str) -> Option<String> {
    let elements = all(page, &page.document, role);
    elements.iter().flat_map(|element| controls(page, element)).find_map(|control| address(page, &control))
}

pub fn name(page: &Page, control: &Node) -> Option<String> {
    control
        .attribute("data-webmcp-name")
        .and_then(|name| text::plain(&name, text::LONGEST))
        .or_else(|| value(page, control))
}

/// A listing's next page. Many themes mark that link by a class alone, or not at all.
pub fn next_page(page: &Page) -> Option<String> {
    const PAGER: &str = ":is(nav,.pager,[class*=pagina i])";
    let links = |selector: String| page.select(&selector).into_iter().filter_map(|link| address(page, &link));
    let marked = || links(format!(":is(a,link)[rel~=next i][href],{PAGER} :is(a.next,.next>a)[href]")).next();
    let (listing, number) = numbered(&page.url);
    let by_number = || links(format!("{PAGER} a[href]")).find(|url| numbered(url) == (listing, number + 1));
    link(page, "next").or_else(marked).or_else(by_number)
}

/// A listing's address without its query or page, and the number of that page.
fn numbered(url: &str) -> (&str, u64) {
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let (path, in_path) = path.trim_end_matches('/').rsplit_once("/page/").unwrap_or((path.trim_end_matches('/'), ""));
    let in_query = query
        .split(['&', '#'])
        .find_map(|pair| ["page=", "paged=", "p="].iter().find_map(|key| pair.strip_prefix(key)));
    (path, in_query.unwrap_or(in_path).parse::<u32>().map_or(1, u64::from))
}
