//! Works out from a mutation record which forms it may have changed.

use webmcp_wasm_dom::{Changed, Mutation, Node};

pub const ATTRIBUTES: &str = "toolname tooldescription tooltitle toolautosubmit toolparamdescription aria-description \
    name type required disabled readonly multiple min max step pattern value form for id";

/// Elements whose coming, going or attributes bear on a schema.
const PARTS: &str = "form,label,input,select,textarea,button,fieldset,legend,output,object,option,optgroup";

pub enum Effect {
    /// This element, which is a form or anything else, may have a new schema.
    Changed(Node),
    /// This form was taken out of its place, and may have been put back elsewhere.
    Displaced(Node),
    /// Any node was removed, which may have been the host of a shadow root.
    Removal,
}

pub fn effects(mutation: &Mutation, report: &mut dyn FnMut(Effect)) {
    let (target, changed) = (mutation.target(), mutation.changed());
    let mut parts = Vec::new();
    if changed == Changed::Attribute {
        if target.matches(PARTS) {
            parts = if target.matches("fieldset") { target.select_with_self(PARTS) } else { vec![target.clone()] };
        }
    } else {
        let element = if changed == Changed::Text { target.node("parentElement") } else { Some(target.clone()) };
        parts.extend(element.and_then(|element| element.closest("label,select")));
        for added in mutation.added() {
            parts.append(&mut added.select_with_self(PARTS));
        }
        for removed in mutation.removed() {
            report(Effect::Removal);
            for part in removed.select_with_self(PARTS) {
                if part.matches("form") {
                    report(Effect::Displaced(part.clone()));
                }
                parts.push(part);
            }
        }
    }
    if parts.is_empty() {
        return;
    }
    report(Effect::Changed(target.closest("form").unwrap_or(target)));
    for part in parts {
        report(Effect::Changed(part.node("form").unwrap_or(part)));
    }
}
