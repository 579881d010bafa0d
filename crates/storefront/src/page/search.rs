//! The shop's own search: a `SearchAction`, or else a GET form.

use js_sys::encode_uri_component;
use wasm_bindgen::JsCast;
use web_sys::FormData;
use webmcp_wasm_dom::Node;

use super::markup::Markup;
use super::{Page, control, first, is_same_origin, query_string};
use crate::read::search_action::{self, Template};

const TEXT_FIELDS: &str = "input[name]:is([type=search i],[type=text i],:not([type])):not(:disabled)";
const MARKED: &str = "[type=search i],[role=searchbox i],[role=search i] *,search *";
const USUALLY_NAMED: &str = "[name=q i],[name=s i],[name=query i],[name=search i],[name=search_query i],\
    [name=keyword i],[name=keywords i],[name=term i],[name=searchterm i]";

pub enum Search {
    Template(Template),
    Form { form: Node, action: String, field: String },
}

impl Search {
    /// Only a search on this origin counts.
    pub fn find(page: &Page) -> Option<Self> {
        let template = search_action::templates(&Markup::of(page)).into_iter().find(|it| is_same_origin(&it.before));
        template.map(Self::Template).or_else(|| Self::from_form(page))
    }

    fn from_form(page: &Page) -> Option<Self> {
        let searchable = |field: &Node| {
            let form = control::form(field).filter(|form| form.get("method") == "get")?;
            let action = page.destination(form.attribute("action"))?;
            let is_safe = is_same_origin(&action) && first(&form, "[type=password i]").is_none();
            is_safe.then(|| Self::Form { form, action, field: control::name(field) })
        };
        let fields = page.select(&format!("{TEXT_FIELDS}:is({USUALLY_NAMED},{MARKED})"));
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
                Some(format!("{before}{}{after}", String::from(encode_uri_component(query))))
            }
            Self::Form { form, action, field } => {
                let data = FormData::new_with_form(form.unchecked_ref()).ok()?;
                data.set_with_str(field, query).ok()?;
                Some(query_string::onto(action, &query_string::of(form, &data)))
            }
        }
    }
}
