//! Our registrations. Each gives way to a tool of the same name from the site, and returns when that one goes.

use std::cell::{Cell, RefCell};

use futures_lite::StreamExt;
use js_sys::{Array, Function, Object, Proxy, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use webmcp_wasm::Registration;
use webmcp_wasm::values::{resolve, text};
use webmcp_wasm_polyfill::page::{self as dom, Node, js};

use crate::context;
use crate::tools::Wanted;

struct Slot {
    wanted: Wanted,
    /// Refused, if the site had the name first, and `None` once the site has taken it.
    registration: Option<Registration>,
}

thread_local! {
    // Registering runs page code, so the slots are taken out of here meanwhile.
    static SLOTS: RefCell<Vec<Slot>> = const { RefCell::new(Vec::new()) };
    static HAS_STARTED: Cell<bool> = const { Cell::new(false) };
}

/// Registers what is new or has changed, and unregisters the rest.
pub fn fill(wanted: Vec<Wanted>) {
    let mut slots = SLOTS.take();
    slots.retain(|slot| wanted.iter().any(|it| it.tool.is_listed_as(&slot.wanted.tool)));
    for wanted in wanted {
        if slots.iter().all(|slot| slot.wanted.name != wanted.name) {
            if !HAS_STARTED.replace(true) {
                start();
            }
            slots.push(Slot { registration: register(&wanted), wanted });
        }
    }
    SLOTS.set(slots);
}

/// Completes when the browser has listed or refused each of them.
pub async fn settled() {
    let verdicts = |slots: &Vec<Slot>| {
        slots.iter().filter_map(|slot| slot.registration.as_ref().map(Registration::ready)).collect::<Vec<_>>()
    };
    for verdict in SLOTS.with_borrow(verdicts) {
        let _ = verdict.await;
    }
}

fn register(wanted: &Wanted) -> Option<Registration> {
    let name = wanted.name.clone();
    let complain = move |error: webmcp_wasm::Error| {
        // The name was the site's, or we withdrew the tool before it was listed.
        if !matches!(error.name(), "InvalidStateError" | "AbortError") {
            web_sys::console::error_2(&["webmcp: could not register ", &name].concat().into(), &error.into());
        }
    };
    let registration = wanted.tool.clone().register().map_err(&complain).ok()?;
    let verdict = registration.ready();
    spawn_local(async move { verdict.await.unwrap_or_else(complain) });
    Some(registration)
}

fn start() {
    intercept_registrations();
    let mut changes = webmcp_wasm::changes();
    spawn_local(async move {
        while changes.next().await.is_some() {
            take_free_names().await;
        }
    });
}

/// The browser would refuse the site's tool as a duplicate, so ours has to go before it is asked.
fn intercept_registrations() {
    type Trap = dyn Fn(Function, JsValue, Array) -> Result<JsValue, JsValue>;
    let apply = Closure::<Trap>::new(|register: Function, context, arguments: Array| {
        give_way(&arguments.get(0));
        Reflect::apply(&register, &context, &arguments)
    });
    let context: Object = context::get().unchecked_into();
    if context.is_object() {
        let is_own = Object::has_own(&context, &"registerTool".into());
        let owner = if is_own { context } else { Object::get_prototype_of(&context) };
        let handler = js::record(&[("apply", &apply.into_js_value())]);
        js::set_field(&owner, "registerTool", &Proxy::new(&js::field(&owner, "registerTool"), handler.unchecked_ref()));
    }
}

fn give_way(tool: &JsValue) {
    let (name, description) = (text(tool, "name"), text(tool, "description"));
    // A page that wraps `registerTool` may pass our own call on later.
    let is_rival = |slot: &&mut Slot| {
        name.as_ref() == Some(&slot.wanted.name) && description.as_ref() != Some(&slot.wanted.description)
    };
    let ours = SLOTS.with_borrow_mut(|slots| slots.iter_mut().find(is_rival)?.registration.take());
    drop(ours);
}

/// Also brings back what the page's `provideContext` swept away.
async fn take_free_names() {
    let Ok(tools) = resolve(context::list_tools()).await else { return };
    let is_here = |tool: &JsValue| Node::new(js::field(tool, "source")).is_none_or(|source| *source == dom::window());
    let taken =
        js_sys::Set::new(&js::items(tools).filter(is_here).map(|tool| js::field(&tool, "name")).collect::<Array>());
    let mut slots = SLOTS.take();
    for slot in slots.iter_mut().filter(|slot| !taken.has(&slot.wanted.name.as_str().into())) {
        slot.registration = None;
        slot.registration = register(&slot.wanted);
    }
    SLOTS.set(slots);
}
