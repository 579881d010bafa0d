//! An element's `data-mcp-*` attributes.

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::{Node, js};

use crate::page::Page;
use crate::read::{Budget, text};
use crate::sys;

pub const ANNOTATED: &str = "[data-mcp-tool]";

#[derive(Clone)]
pub struct Annotation {
    pub element: Node,
    /// The parameters that choose this element, with its values for them.
    pub choice: Vec<(String, String)>,
    pub description: Option<String>,
    pub title: Option<String>,
    pub consequential: bool,
    pub read_only: bool,
    pub untrusted_content: bool,
}

impl Annotation {
    /// The elements of one tool, in tree order.
    pub fn all(page: &Page, tool: &str) -> Vec<Self> {
        Self::read_each(page.select(&selector(tool)), tool)
    }

    pub fn read_each(elements: Vec<Node>, tool: &str) -> Vec<Self> {
        elements.into_iter().filter_map(|element| Self::read(element, tool)).collect()
    }

    pub fn read(element: Node, tool: &str) -> Option<Self> {
        let names = String::from(sys::attribute_names(&element).join(" "));
        let (consequential, read_only, untrusted_content) = Default::default();
        let (choice, description, title) = Default::default();
        let mut it = Self { element, choice, description, title, consequential, read_only, untrusted_content };
        for name in names.split(' ') {
            let Some(key) = name.strip_prefix("data-mcp-").map(camel_case) else { continue };
            let value = sys::attribute(&it.element, &name.into()).unwrap_or_default();
            let (value, flag) = (value.trim(), key.to_ascii_lowercase());
            let line = |limit| text::plain(value, limit);
            match flag.strip_suffix("hint").unwrap_or(&flag) {
                "tool" if !value.eq_ignore_ascii_case(tool) => return None,
                "consequential" => it.consequential |= is_on(value),
                "readonly" => it.read_only = is_on(value),
                "untrustedcontent" => it.untrusted_content = is_on(value),
                _ if flag == "description" => it.description = line(500),
                _ if flag == "title" => it.title = line(100),
                _ if flag == "tool" || key.is_empty() || value.is_empty() => {}
                _ => it.choice.push((key, value.into())),
            }
        }
        Some(it)
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.choice.iter().find(|(own, _)| own == key).map(|(_, value)| &**value)
    }

    /// `data-mcp-product-id`, or else its only parameter.
    pub fn product_key(&self) -> Option<&str> {
        match &self.choice[..] {
            [(key, _)] => Some(key),
            _ => self.value("productId").map(|_| "productId"),
        }
    }

    pub fn product_id(&self) -> Option<&str> {
        self.value(self.product_key()?)
    }

    pub fn is_chosen_like(&self, other: &Self) -> bool {
        self.choice.len() == other.choice.len() && self.choice.iter().all(|(key, it)| other.value(key) == Some(it))
    }

    pub fn choice_to_js(&self) -> JsValue {
        let input = js::record(&[]);
        for (key, value) in &self.choice {
            js::set_field(&input, key, &value.into());
        }
        input
    }

    /// What a person would call it: the name or heading inside it, or that of the product around it.
    pub fn label(&self, page: &Page) -> Option<String> {
        let first = |root: &Node, selector: &str, owner: Option<&Node>| {
            let is_own = |name: &Node| owner.is_none() || name.closest("[itemscope],[itemtype]").as_ref() == owner;
            page.select_in(root, selector).into_iter().find(is_own)
        };
        let product = self.element.closest("[itemtype*=Product i]");
        let named = product.and_then(|product| first(&product, "[itemprop~=name i]", Some(&product)));
        let named = named.or_else(|| first(&self.element, "[itemprop~=name i],h1,h2,h3,h4", None))?;
        text::plain(
            &named.attribute("content").unwrap_or_else(|| page.text(&named, &Budget::default())),
            text::LONGEST_LABEL,
        )
    }
}

/// A tool's name has no character that needs escaping here.
pub fn selector(tool: &str) -> String {
    format!("[data-mcp-tool~='{tool}' i]")
}

/// Templates print a flag that is off as often as they leave it out.
fn is_on(value: &str) -> bool {
    !["false", "0", "no", "off"].iter().any(|off| value.eq_ignore_ascii_case(off))
}

fn camel_case(dashed: &str) -> String {
    let mut name = String::new();
    for word in dashed.split('-') {
        let start = name.len();
        name += word;
        if let Some(initial) = name.get_mut(start..=start).filter(|_| start > 0) {
            initial.make_ascii_uppercase();
        }
    }
    name
}
