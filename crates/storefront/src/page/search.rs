//! The shop's own search: a `SearchAction`, or else a GET form.

use js_sys::{JsString, RegExp, encode_uri_component};
use wasm_bindgen::JsCast;
use webmcp_wasm::values::display;
use webmcp_wasm_polyfill::page::{self as dom, Node, js};

use super::markup::Markup;
use super::{Page, construct, first, is_same_origin};
use crate::read::search_action::{self, Template};

const TEXT_FIELDS: &str = "input[name]:is([type=search i],[type=text i],:not([type])):not(:disabled)";
const MARKED: &str = "[type=search i],[role=searchbox i],[role=search i] *,search *";
const USUALLY_NAMED: &str = "[name=q i],[name=s i],[name=query i],[name=search i],[name=search_query i],\
    [name=keyword i],[name=keywords i],[name=term i],[name=searchterm i]";

pub enum Search {
    Template(Template),
    Form { form: Node, field: String },
}

impl Search {
    /// Only a search on this origin counts.
    pub fn find(page: &Page) -> Option<Self> {
        let template = search_action::templates(&Markup::of(page)).into_iter().find(|it| is_same_origin(&it.before));
        template.map(Self::Template).or_else(|| Self::from_form(page))
    }

    fn from_form(page: &Page) -> Option<Self> {
        let searchable = |field: &Node| {
            let form = field.node("form").filter(|form| form.get("method") == "get")?;
            let is_safe = is_same_origin(&form.text("action")) && first(&form, "[type=password i]").is_none();
            is_safe.then(|| Self::Form { form, field: field.text("name") })
        };
        let fields = page.select(&[TEXT_FIELDS, ":is(", USUALLY_NAMED, ",", MARKED, ")"].concat());
        // A page may also have a store finder, so the field that is most surely the shop's search wins.
        let score = |field: &Node| 2 * u8::from(field.matches(USUALLY_NAMED)) + u8::from(field.matches(MARKED));
        [3, 2, 1].iter().find_map(|&best| fields.iter().filter(|field| score(field) == best).find_map(searchable))
    }

    /// `None` for a query that is no search.
    pub fn url(&self, query: &str) -> Option<String> {
        match self {
            _ if query.is_empty() => None,
            // In a path, ".." would name another page.
            Self::Template(template) if !template.before.contains('?') && query.bytes().all(|it| it == b'.') => None,
            Self::Template(Template { before, after }) => {
                Some([before.as_str(), &String::from(encode_uri_component(query)), after].concat())
            }
            Self::Form { form, field } => {
                let fields = construct("URLSearchParams", &[&construct("FormData", &[form]).ok()?.0]).ok()?;
                fields.call2("set", &field.into(), &query.into());
                let address = form.text("action");
                let url = [address.split(['?', '#']).next()?, "?", &display(&fields)].concat();
                Some(if form.is("acceptCharset") { url } else { in_page_encoding(&url) })
            }
        }
    }
}

/// A form spells its query in the page's encoding, and so does a link. `URLSearchParams` knows only UTF-8.
fn in_page_encoding(url: &str) -> String {
    let in_query_beyond_ascii = RegExp::new("(%[89A-F].)+(?=[^?]*$)", "g");
    let (link, unescape) = (Node::create("a"), js::field(&dom::window(), "decodeURIComponent"));
    link.set(
        "href",
        &JsString::from(url).replace_by_pattern_with_function(&in_query_beyond_ascii, unescape.unchecked_ref()),
    );
    link.text("href")
}
