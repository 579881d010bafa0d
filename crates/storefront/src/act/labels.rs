//! What a person sees of a label. Themes hide words such as "sold out" in it until they apply.

use wasm_bindgen::JsCast;
use web_sys::Element;
use webmcp_wasm_dom::Node;

use crate::read::text;

const UNSEEN: &str = "[hidden],.hidden,.visually-hidden,.visuallyhidden,.sr-only,.screen-reader-text,\
    script,style,svg,select,textarea,button";

/// The text of an `<option>`, or of a control's first label or legend.
pub fn of(control: &Node) -> Option<String> {
    let written = match control.nodes("labels").first() {
        _ if control.matches("option") => Some(control.text("label")),
        Some(label) => Some(seen_text(label)),
        None => None,
    };
    let plain = |written: String| text::plain(&written, text::LONGEST);
    written.and_then(plain).or_else(|| plain(control.attribute("aria-label")?))
}

pub fn of_group(control: &Node) -> Option<String> {
    let legend = crate::page::first(&control.closest("fieldset")?, ":scope>legend")?;
    text::plain(&seen_text(&legend), text::LONGEST)
}

fn seen_text(label: &Node) -> String {
    // In a label that is not drawn at all, only the markup tells.
    let is_drawn = has_box(label);
    let (mut text, mut unread) = (String::new(), label.nodes("childNodes"));
    unread.reverse();
    while let Some(node) = unread.pop() {
        if node.get("nodeName") == "#text" {
            text += &node.text("data");
        } else if node.matches("*") && !node.matches(UNSEEN) && (!is_drawn || has_box(&node)) {
            unread.extend(node.nodes("childNodes").into_iter().rev());
        }
    }
    text
}

/// Text for screen readers is clipped to one pixel.
fn has_box(element: &Node) -> bool {
    let size = element.unchecked_ref::<Element>().get_bounding_client_rect();
    size.width() > 1.0 && size.height() > 1.0
}
