//! An element's text as a person would read it. `textContent` would run `19<sup>99</sup>` or two paragraphs together.

use wasm_bindgen::JsCast;
use web_sys::Text;
use webmcp_wasm_dom::Node;

use super::Page;
use crate::read::Budget;
use crate::sys::PlainNode;

const UNSPOKEN: &str = "script,style,template,noscript,svg,del,s,strike";
const INLINE: &str = "a,abbr,b,bdi,em,font,i,mark,small,span,strong,sub,sup,u";
const ELEMENT_NODE: f64 = 1.0;
const TEXT_NODE: f64 = 3.0;

impl Page {
    pub fn text(&self, element: &Node, budget: &Budget) -> String {
        let plain: &PlainNode = element.unchecked_ref();
        if plain.first_element_child().is_none() {
            let text = plain.text_content().as_string().unwrap_or_default();
            budget.spend(Budget::STRIDE + text.len());
            return text;
        }
        // The next node at each open level, and whether that level is a block. Any of them may be a form.
        let (mut text, mut open) = (String::new(), vec![(element.node("firstChild"), false)]);
        while let Some((next, is_block)) = open.pop().filter(|_| budget.spend(2 * Budget::STRIDE)) {
            let Some(node) = next else {
                text += if is_block { " " } else { "" };
                continue;
            };
            open.push((node.node("nextSibling"), is_block));
            match node.get("nodeType").as_f64() {
                Some(TEXT_NODE) => {
                    let (data, is_digit) = (node.unchecked_ref::<Text>().data(), |it: char| it.is_ascii_digit());
                    text += if text.ends_with(is_digit) && data.starts_with(is_digit) { " " } else { "" };
                    text += &data;
                    budget.spend(data.len());
                }
                Some(ELEMENT_NODE) if !self.is_unspoken(&node) => {
                    let is_block = !node.matches(INLINE);
                    text += if is_block { " " } else { "" };
                    open.push((node.node("firstChild"), is_block));
                }
                _ => {}
            }
        }
        text
    }

    fn is_unspoken(&self, element: &Node) -> bool {
        element.matches(UNSPOKEN) || self.fences.as_ref().is_some_and(|fences| element.matches(fences))
    }
}
