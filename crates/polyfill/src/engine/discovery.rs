//! Finds tool forms and hands them to the forms part, which is loaded only once there is one.

use std::cell::{Cell, RefCell};

use js_sys::{Array, Set};
use wasm_bindgen::prelude::*;
use web_sys::{MutationObserver, console};
use webmcp_wasm_dom::{self as dom, Changed, Mutation, Node, js};

use super::gate::{Gate, State};
use super::{home, tools};
use crate::sys;

const TOOL_FORM: &str = "form[toolname]";

thread_local! {
    static GATE: State = const { State::new() };
    static STARTED: Cell<bool> = const { Cell::new(false) };
    static OBSERVER: MutationObserver = dom::observer(on_records);
    /// Found, and not yet handed over.
    static FOUND: RefCell<Vec<Node>> = const { RefCell::new(Vec::new()) };
    /// What `forms::tracker::start` returned.
    static PART: RefCell<JsValue> = const { RefCell::new(JsValue::UNDEFINED) };
    static LOADING: Cell<bool> = const { Cell::new(false) };
}

/// Closed while the forms part loads.
pub const FORMS_KNOWN: Gate = Gate(&GATE);

pub fn has_started() -> bool {
    STARTED.get()
}

pub fn start() {
    if STARTED.replace(true) {
        return;
    }
    // Attaching a root makes no mutation record.
    sys::after_method(
        "Element",
        "attachShadow",
        &js::callback(|host| {
            if let Some(root) = Node(host).node("shadowRoot") {
                observe(&root);
            }
        }),
    );
    observe(&dom::document());
    search(&dom::document());
    hand_over();
}

fn observe(root: &Node) {
    OBSERVER.with(|observer| dom::observe(observer, root, "toolname", false));
}

fn search(node: &Node) {
    let mut forms = node.select_with_self(TOOL_FORM);
    for root in Node::list(sys::shadow_roots_in(node)) {
        observe(&root);
        forms.append(&mut root.select(TOOL_FORM));
    }
    FOUND.with_borrow_mut(|found| found.append(&mut forms));
}

fn on_records(records: JsValue) {
    // The parser reports every node of a subtree, and one search from its top covers them all.
    let searched = Set::new(&JsValue::UNDEFINED);
    for mutation in Mutation::all(records) {
        let target = mutation.target();
        if mutation.changed() == Changed::Attribute {
            search(&target);
        }
        let is_covered = searched.has(&target);
        for node in mutation.added() {
            searched.add(&node);
            if !is_covered {
                search(&node);
            }
        }
    }
    hand_over();
}

/// Takes in what the observer has not reported yet, and tries a failed load again.
pub fn catch_up() {
    start();
    on_records(OBSERVER.with(MutationObserver::take_records).into());
}

fn hand_over() {
    if FOUND.with_borrow(Vec::is_empty) {
        return;
    }
    if PART.with_borrow(JsValue::is_undefined) {
        return load();
    }
    let forms = Array::new();
    for form in FOUND.take() {
        forms.push(&form);
    }
    tell_part("track", &forms);
}

fn load() {
    if LOADING.replace(true) {
        return;
    }
    FORMS_KNOWN.hold();
    let host = &home().host;
    let declare = js::function(|definition, previous| {
        tools::declare(definition.unchecked_into(), previous.is_object().then(|| previous.unchecked_ref())).into()
    });
    js::set_field(host, "declare", &declare);
    js::set_field(host, "withdraw", &js::function(|definition, _| tools::withdraw(definition.unchecked_ref()).into()));
    let loaded = js::callback(|part| {
        PART.set(js::call(&js::field(&part, "start"), &home().host, &JsValue::UNDEFINED));
        hand_over();
        refresh_forms();
        FORMS_KNOWN.release();
    });
    // Script tools keep working without the forms.
    let failed = js::callback(|error| {
        console::error_1(&error);
        FORMS_KNOWN.release();
        LOADING.set(false);
    });
    Node(js::call(&js::field(host, "load"), &"forms".into(), &JsValue::UNDEFINED)).call2("then", &loaded, &failed);
}

fn tell_part(method: &str, argument: &JsValue) {
    let part = PART.with_borrow(Clone::clone);
    if !part.is_undefined() {
        js::run(&js::field(&part, method), argument);
    }
}

pub fn drop_removed_forms() {
    tell_part("dropRemoved", &JsValue::UNDEFINED);
}

pub fn refresh_forms() {
    tell_part("refresh", &JsValue::UNDEFINED);
}
