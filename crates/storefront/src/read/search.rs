//! The shop's own search: a `SearchAction`, or else a GET form.

use js_sys::encode_uri_component;
use wasm_bindgen::JsCast;
use web_sys::{FormData, Url, UrlSearchParams};
use webmcp_wasm_polyfill::page::Node;

use super::graph::{Graph, Value};
use super::json_ld;
use super::vocabulary::{Key, Kind};
use crate::page::{self, Page};

const TEXT_FIELDS: &str = "input[name]:is([type=search i],[type=text i],:not([type])):not(:disabled)";
const MARKED: &str = "[type=search i],[role=searchbox i],[role=search i] *,search *";
const USUAL_NAMES: [&str; 9] =
    ["q", "s", "query", "search", "search_query", "keyword", "keywords", "term", "searchterm"];
/// Stands for the query while a template is resolved, as braces would be escaped.
const SLOT: &str = "webmcpSearchSlot";

pub enum Search {
    /// An absolute URL with `SLOT` in it.
    Template(String),
    Form {
        form: Node,
        field: String,
    },
}

impl Search {
    /// Only a search on this origin counts.
    pub fn find(page: &Page) -> Option<Self> {
        templates(page).iter().find_map(|it| Self::from_template(page, it)).or_else(|| Self::from_form(page))
    }

    fn from_template(page: &Page, written: &str) -> Option<Self> {
        let written = written.replace("%7B", "{").replace("%7b", "{").replace("%7D", "}").replace("%7d", "}");
        let (before, rest) = written.split_once('{')?;
        let (name, after) = rest.split_once('}').filter(|(_, after)| !after.contains('{'))?;
        // `{?q}` and `{&q}` are URI Template's way to say `?q=…`.
        let parameter = if name.starts_with(['?', '&']) { [name, "="].concat() } else { String::new() };
        let url = page.resolve(&[before, &parameter, SLOT, after].concat())?;
        (page::is_same_origin(&url) && url.split('#').next()?.contains(SLOT)).then_some(Self::Template(url))
    }

    pub fn from_form(page: &Page) -> Option<Self> {
        let searchable = |field: &Node| {
            let form = field.node("form").filter(|form| form.get("method") == "get")?;
            let is_safe =
                page::is_same_origin(&form.text("action")) && page::first(&form, "[type=password i]").is_none();
            is_safe.then(|| Self::Form { form, field: field.text("name") })
        };
        let usual = USUAL_NAMES.map(|name| ["[name=", name, " i]"].concat()).join(",");
        let fields = page.select(&[TEXT_FIELDS, ":is(", &usual, ",", MARKED, ")"].concat());
        // A page may also have a store finder, so the field that is most surely the shop's search wins.
        let score = |field: &Node| 2 * u8::from(field.matches(&usual)) + u8::from(field.matches(MARKED));
        [3, 2, 1].into_iter().find_map(|best| fields.iter().filter(|field| score(field) == best).find_map(searchable))
    }

    pub fn url(&self, query: &str) -> Option<String> {
        match self {
            Self::Template(url) => {
                // In a path, ".." would name another page.
                let is_dots = query.bytes().all(|it| it == b'.') && !url.split(SLOT).next()?.contains('?');
                (!is_dots).then(|| url.replace(SLOT, &String::from(encode_uri_component(query))))
            }
            Self::Form { form, field } => {
                let data = FormData::new_with_form(form.unchecked_ref()).ok()?;
                let fields = UrlSearchParams::new_with_str_sequence_sequence(&data).ok()?;
                fields.set(field, query);
                let url = Url::new(&form.text("action")).ok()?;
                url.set_search(&String::from(fields.to_string()));
                Some(url.href())
            }
        }
    }
}

fn templates(page: &Page) -> Vec<String> {
    let mut graph = Graph::default();
    json_ld::read(page, &mut graph, |block| block.to_lower_case().includes("searchaction", 0));
    graph.link(page);
    let targets = graph.all(Kind::SearchAction).flat_map(|action| graph.values(action, Key::Target));
    let in_json = targets.filter_map(|target| match target {
        Value::Text(template) => Some(template.clone()),
        Value::Item(entry) => graph.written(*entry, Key::UrlTemplate).map(String::from),
        Value::Number(_) => None,
    });
    let in_microdata = page.select("[itemtype*=SearchAction i] :is([itemprop=target i],[itemprop=urlTemplate i])");
    in_json
        .chain(in_microdata.iter().filter_map(|it| it.attribute("content").or_else(|| it.attribute("href"))))
        .collect()
}
