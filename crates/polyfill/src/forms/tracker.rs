//! Keeps the engine's list true to the page's tool forms.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::Map;
use wasm_bindgen::prelude::*;
use web_sys::MutationObserver;
use webmcp_wasm_dom::{self as dom, Mutation, Node, js, later};

use super::labels::Labels;
use super::watch::{self, Effect};
use super::{Form, calls, control, schema};
use crate::sys::{self, Host};

struct Tracked {
    form: Node,
    /// The tool that the form asks for, if it asks for one.
    tool: RefCell<Option<Tool>>,
    /// Another tool may hold its name.
    is_listed: Cell<bool>,
    is_stale: Cell<bool>,
    is_in_shadow: Cell<bool>,
    /// It has controls or labels outside itself, which can leave without a trace of whose they were.
    reaches_outside: Cell<bool>,
}

#[derive(Clone)]
struct Tool {
    /// The `tool*` attributes. Changing one makes a new tool; a new schema does not.
    attributes: [Option<String>; 3],
    autosubmit: bool,
    schema: JsValue,
    definition: JsValue,
}

thread_local! {
    static HOST: OnceCell<Host> = const { OnceCell::new() };
    static OBSERVER: MutationObserver = dom::observer(take_in);
    /// In the order found, which decides who gets a contested name.
    static FORMS: RefCell<Vec<Rc<Tracked>>> = const { RefCell::new(Vec::new()) };
    static INDEX_BY_FORM: Map = Map::new();
    static IS_SCHEDULED: Cell<bool> = const { Cell::new(false) };
}

pub fn host() -> Host {
    HOST.with(|host| host.get().cloned().unwrap_throw())
}

/// Starts the forms part, and returns what the engine's `discovery` calls.
pub fn start(given: JsValue) -> JsValue {
    let _ = HOST.with(|host| host.set(given.unchecked_into()));
    // A name may have come free.
    dom::listen(&host().context(), "toolchange", &js::callback(|_| schedule()));
    js::record(&[
        ("track", &js::callback(|forms| Node::list(forms).into_iter().for_each(track))),
        ("dropRemoved", &js::callback(|_| catch_up())),
        ("refresh", &js::callback(|_| refresh())),
    ])
}

fn all() -> Vec<Rc<Tracked>> {
    FORMS.with_borrow(Vec::clone)
}

fn tracked(form: &Node) -> Option<Rc<Tracked>> {
    let index = INDEX_BY_FORM.with(|indices| indices.get(form)).as_f64()?;
    FORMS.with_borrow(|forms| forms.get(index as usize).cloned())
}

fn append(entry: Rc<Tracked>) {
    FORMS.with_borrow_mut(|forms| {
        INDEX_BY_FORM.with(|indices| indices.set(&entry.form, &(forms.len() as u32).into()));
        forms.push(entry);
    });
}

fn is_in_page(form: &Node) -> bool {
    form.is_connected() && form.get("ownerDocument") == *dom::document()
}

fn track(form: Node) {
    // An SVG element can be called "form" too.
    if !is_in_page(&form) || !form.is("elements") {
        return;
    }
    let entry = tracked(&form).unwrap_or_else(|| {
        let (is_listed, is_stale, is_in_shadow, reaches_outside) = Default::default();
        let entry =
            Rc::new(Tracked { form, tool: RefCell::default(), is_listed, is_stale, is_in_shadow, reaches_outside });
        append(entry.clone());
        entry
    });
    let mut inner = Some(entry.form.clone());
    while let Some(root) = inner.map(|node| node.root()) {
        OBSERVER.with(|observer| dom::observe(observer, &root, watch::ATTRIBUTES, true));
        inner = root.node("host");
    }
    entry.is_in_shadow.set(entry.form.root().is("host"));
    entry.is_stale.set(true);
    schedule();
}

fn schedule() {
    if !IS_SCHEDULED.replace(true) {
        later(|| {
            IS_SCHEDULED.set(false);
            refresh();
        });
    }
}

fn catch_up() {
    take_in(OBSERVER.with(MutationObserver::take_records).into());
}

/// Removals count at once; the rest waits for `refresh`.
fn take_in(records: JsValue) {
    let (mut has_changes, mut has_removals, mut has_displaced) = (false, false, false);
    for mutation in Mutation::all(records) {
        watch::effects(&mutation, &mut |effect| match effect {
            Effect::Changed(form) => {
                has_changes = true;
                tracked(&form).into_iter().for_each(|entry| entry.is_stale.set(true));
            }
            Effect::Displaced(form) => {
                has_displaced = true;
                calls::interrupt(&form, "The form was removed or moved");
            }
            Effect::Removal => has_removals = true,
        });
    }
    if has_displaced || (has_removals && FORMS.with_borrow(|forms| forms.iter().any(|entry| entry.is_in_shadow.get())))
    {
        drop_removed();
    }
    if has_changes {
        for entry in all().iter().filter(|entry| entry.reaches_outside.get()) {
            entry.is_stale.set(true);
        }
        schedule();
    }
}

fn drop_removed() {
    if all().iter().all(|entry| is_in_page(&entry.form)) {
        return;
    }
    INDEX_BY_FORM.with(Map::clear);
    for entry in FORMS.take() {
        if is_in_page(&entry.form) {
            append(entry);
        } else {
            entry.withdraw("The form was removed");
        }
    }
}

/// Brings every tool up to date.
pub fn refresh() {
    catch_up();
    let (forms, labels) = (all(), Labels::new());
    for entry in forms.iter().filter(|entry| entry.is_stale.replace(false)) {
        entry.update(&labels);
    }
    // Only now, so that a name given up above can be taken over.
    for entry in forms.iter().filter(|entry| !entry.is_listed.get()) {
        if let Some(tool) = entry.tool() {
            entry.is_listed.set(ask_engine("declare", &tool.definition, &JsValue::UNDEFINED));
        }
    }
}

fn ask_engine(method: &str, definition: &JsValue, previous: &JsValue) -> bool {
    js::call(&js::field(&host(), method), definition, previous).is_truthy()
}

impl Tracked {
    fn tool(&self) -> Option<Tool> {
        self.tool.borrow().clone()
    }

    fn withdraw(&self, why: &str) {
        if let Some(tool) = self.tool.take()
            && self.is_listed.replace(false)
        {
            ask_engine("withdraw", &tool.definition, &JsValue::UNDEFINED);
            calls::interrupt(&self.form, why);
        }
    }

    fn update(&self, labels: &Labels) {
        let new = self.read(labels);
        match (self.tool(), &new) {
            (Some(old), Some(new)) if old.attributes == new.attributes && old.autosubmit == new.autosubmit => {
                if old.schema == new.schema {
                    return;
                }
                if self.is_listed.get() {
                    ask_engine("declare", &new.definition, &old.definition);
                }
            }
            _ => self.withdraw("The form's tool attributes changed"),
        }
        self.tool.replace(new);
    }

    fn read(&self, labels: &Labels) -> Option<Tool> {
        let form = &self.form;
        let attributes = ["toolname", "tooldescription", "tooltitle"].map(|name| form.attribute(name));
        let [Some(name), Some(description), title] = &attributes else { return None };
        let (name, autosubmit) = (JsValue::from(name), form.has("toolautosubmit"));

        let is_outside =
            |control: &Node| !form.contains(control) || labels.of(control).iter().any(|label| !form.contains(label));
        self.reaches_outside.set(form.nodes("elements").iter().any(is_outside));
        let schema = sys::to_json(&schema::of(&control::parameters(form), labels)).ok()?;

        let (called, called_name) = (Form(form.clone()), name.clone());
        let execute = js::function(move |input, options| {
            calls::start(called.clone(), called_name.clone(), autosubmit, input, &js::field(&options, "signal")).into()
        });
        let definition = js::record(&[
            ("name", &name),
            ("description", &description.into()),
            ("title", &title.as_deref().unwrap_or_default().into()),
            ("inputSchema", &schema),
            ("execute", &execute),
            ("isForm", &JsValue::TRUE),
        ]);
        Some(Tool { attributes, autosubmit, schema, definition })
    }
}
