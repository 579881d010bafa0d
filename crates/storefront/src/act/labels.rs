//! What a person sees of a label. Themes hide words such as "sold out" in it until they apply.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlOptionElement, Text};
use webmcp_wasm_dom::Node;

use crate::page::{self, control};
use crate::read::text;

const UNSEEN: &str = "[hidden],.hidden,.visually-hidden,.visuallyhidden,.sr-only,.screen-reader-text,\
    script,style,svg,select,textarea,button";

/// The text of an `<option>`, or of a control's first label or legend.
pub fn of(control: &Node) -> Option<String> {
    let written = match control.dyn_ref::<HtmlOptionElement>() {
        Some(option) => Some(option.label()),
        None => control::first_label(control).map(|label| seen_text(&label)),
    };
    let plain = |written: String| text::plain(&written, text::LONGEST);
    written.and_then(plain).or_else(|| plain(control.attribute("aria-label")?))
}

pub fn of_group(control: &Node) -> Option<String> {
    let legend = page::first(&control.closest("fieldset")?, ":scope>legend")?;
    text::plain(&seen_text(&legend), text::LONGEST)
}

fn seen_text(label: &Node) -> String {
    // In a label that is not drawn at all, only the markup tells.
    let is_drawn = has_box(label);
    let (mut text, mut unread) = (String::new(), children(label));
    unread.reverse();
    while let Some(node) = unread.pop() {
        if let Some(words) = node.dyn_ref::<Text>() {
            text += &words.data();
        } else if node.matches("*") && !node.matches(UNSEEN) && (!is_drawn || has_box(&node)) {
            unread.extend(children(&node).into_iter().rev());
        }
    }
    text
}

fn children(parent: &Node) -> Vec<Node> {
    Node::list(parent.unchecked_ref::<Element>().child_nodes().into())
}

/// Text for screen readers is clipped to one pixel.
fn has_box(element: &Node) -> bool {
    let size = element.unchecked_ref::<Element>().get_bounding_client_rect();
    size.width() > 1.0 && size.height() > 1.0
}
