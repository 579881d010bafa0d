//! Observes the page, and works out which forms each mutation may have brought or changed.

use js_sys::{Array, WeakSet};
use wasm_bindgen::JsCast;
use web_sys::MutationObserver;
use webmcp_wasm_dom::{self as dom, Changed, Mutation, Node};

use crate::search::{Arrivals, TOOL_FORM, TOOL_NAME, shadow_roots_in};

const ATTRIBUTES: &str = "toolname tooldescription tooltitle toolautosubmit toolparamdescription aria-description \
    name type required disabled readonly multiple min max step pattern value form for id";

/// Elements whose coming, going or attributes bear on a schema.
const PARTS: &str = "form,label,input,select,textarea,button,fieldset,legend,output,object,option,optgroup";

pub enum Effect {
    /// This form has a `toolname`, and may be new.
    Found(Node),
    /// This element, which is a form or anything else, may have a new schema.
    Changed(Node),
    /// This form was taken out of its place, and may have been put back elsewhere.
    Displaced(Node),
    /// Any node was removed, which may have been the host of a shadow root.
    Removal,
}

pub struct Watch {
    observer: MutationObserver,
    /// The roots that have held a tool form. In the others, only a new one matters.
    followed: WeakSet,
}

impl Watch {
    pub fn new(on_records: impl Fn(Array) + 'static) -> Self {
        Self { observer: dom::observer(move |records| on_records(records.unchecked_into())), followed: WeakSet::new() }
    }

    /// Begins with the whole page, and gives its tool forms.
    pub fn begin(&self) -> Vec<Node> {
        let document = dom::document();
        self.add_root(&document);
        document.select(TOOL_FORM).into_iter().chain(self.enter_shadows(&document)).collect()
    }

    pub fn add_root(&self, root: &Node) {
        if !self.followed.has(root.unchecked_ref()) {
            dom::observe(&self.observer, root, TOOL_NAME, false);
        }
    }

    /// Watches all that bears on this form's tool.
    pub fn follow(&self, form: &Node) {
        for root in std::iter::successors(Some(form.root()), |root| Some(root.node("host")?.root())) {
            if !self.followed.has(root.unchecked_ref()) {
                self.followed.add(root.unchecked_ref());
                dom::observe(&self.observer, &root, ATTRIBUTES, true);
            }
        }
    }

    pub fn take_records(&self) -> Array {
        self.observer.take_records()
    }

    pub fn effects(&self, records: Array, report: &mut dyn FnMut(Effect)) {
        let arrivals = Arrivals::new(records.length());
        for mutation in Mutation::all(records.into()) {
            let (target, changed) = (mutation.target(), mutation.changed());
            let parts = match changed {
                Changed::Attribute if target.matches("fieldset") => target.select_with_self(PARTS),
                Changed::Attribute if target.matches(PARTS) => {
                    if target.matches(TOOL_FORM) {
                        report(Effect::Found(target.clone()));
                    }
                    vec![target.clone()]
                }
                Changed::Attribute => continue,
                Changed::Text => target.node("parentElement").iter().filter_map(text_holder).collect(),
                _ => {
                    let mut parts = Vec::from_iter(text_holder(&target));
                    for added in mutation.added().filter(|node| arrivals.is_new(&target, node)) {
                        parts.append(&mut self.arrived(&added, report));
                    }
                    for removed in mutation.removed() {
                        parts.append(&mut left(&removed, report));
                    }
                    parts
                }
            };
            if !parts.is_empty() {
                report(Effect::Changed(target.closest("form").unwrap_or(target)));
                parts.into_iter().for_each(|part| report(Effect::Changed(part.node("form").unwrap_or(part))));
            }
        }
    }

    /// Gives the parts that came with `node`.
    fn arrived(&self, node: &Node, report: &mut dyn FnMut(Effect)) -> Vec<Node> {
        let parts = node.select_with_self(PARTS);
        let forms = parts.iter().filter(|part| part.matches(TOOL_FORM)).cloned();
        forms.chain(self.enter_shadows(node)).for_each(|form| report(Effect::Found(form)));
        parts
    }

    /// Watches the shadow roots in `node`, and gives their tool forms.
    fn enter_shadows(&self, node: &Node) -> Vec<Node> {
        let mut forms = Vec::new();
        for root in shadow_roots_in(node) {
            self.add_root(&root);
            forms.append(&mut root.select(TOOL_FORM));
        }
        forms
    }
}

/// The element around `element` whose text is in a schema.
fn text_holder(element: &Node) -> Option<Node> {
    element.closest("label,select")
}

/// Gives the parts that went with `node`.
fn left(node: &Node, report: &mut dyn FnMut(Effect)) -> Vec<Node> {
    report(Effect::Removal);
    let parts = node.select_with_self(PARTS);
    parts.iter().filter(|part| part.matches("form")).for_each(|form| report(Effect::Displaced(form.clone())));
    parts
}
