//! Open Graph's product tags, as an item like any other.

use super::graph::{Graph, Id, Value};
use super::vocabulary::Key;
use crate::page::Page;

const TAGS: &str = "meta[property],meta[name^='og:' i],meta[name^='product:' i]";
const SOURCE: usize = usize::MAX - 1;

/// The item, which has the page's title and address in any case, and whether it is a product.
pub fn read(page: &Page, graph: &mut Graph) -> (Id, bool) {
    let (id, offer) = (graph.add(SOURCE), graph.add(SOURCE));
    let (mut kind, mut sale_price) = (String::new(), None);
    for tag in page.select(TAGS) {
        let name = tag.attribute("property").or_else(|| tag.attribute("name")).unwrap_or_default();
        let name = name.trim().to_ascii_lowercase();
        let Some(content) = tag.attribute("content").filter(|content| !content.trim().is_empty()) else { continue };
        let (owner, key) = match name.strip_prefix("og:").or(name.strip_prefix("product:")) {
            Some("type") => {
                kind = content.trim().to_ascii_lowercase();
                continue;
            }
            Some("sale_price:amount") => {
                sale_price = Some(content);
                continue;
            }
            Some("title") => (id, Key::Name),
            Some("url") => (id, Key::Url),
            Some("description") => (id, Key::Description),
            Some("image") => (id, Key::Image),
            Some("brand") => (id, Key::Brand),
            Some("retailer_item_id") => (id, Key::Sku),
            Some("condition") => (id, Key::Condition),
            Some("price:amount") => (offer, Key::Price),
            Some("price:currency") => (offer, Key::Currency),
            Some("availability") => (offer, Key::Availability),
            _ => continue,
        };
        graph.set(owner, key, Value::Text(content));
    }
    if let Some(sale_price) = sale_price {
        graph.items[offer].properties.retain(|(key, _)| *key != Key::Price);
        graph.set(offer, Key::Price, Value::Text(sale_price));
    }
    graph.set(id, Key::Offers, Value::Item(offer));
    let has_price = graph.written(offer, Key::Price).is_some();
    (id, matches!(&*kind, "product" | "og:product" | "product.item") || (has_price && kind != "product.group"))
}
