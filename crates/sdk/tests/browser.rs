//! An `Offer` and the live list, against a page's API.
#![cfg(target_arch = "wasm32")]

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use webmcp_wasm::{Component, Offer, Tool, ToolInfo, ToolState, call, on_tools, plain, tools, without_output_schema};
use webmcp_wasm_dom::wait::sleep;

wasm_bindgen_test_configure!(run_in_browser);

#[derive(Clone, Default)]
struct Probe {
    state: Rc<RefCell<ToolState>>,
    is_inside: Rc<Cell<bool>>,
}

impl Component for Probe {
    fn show(&self, state: ToolState) {
        self.state.replace(state);
    }

    fn enter(&self, step: &mut dyn FnMut()) {
        self.is_inside.set(true);
        step();
        self.is_inside.set(false);
    }
}

impl Probe {
    fn offering(tools: impl IntoIterator<Item = Tool>) -> (Self, Offer) {
        let probe = Self::default();
        let offer = Offer::new(probe.clone());
        offer.set(tools);
        (probe, offer)
    }

    async fn registered(&self) {
        until(|| self.state.borrow().registered).await;
    }
}

async fn until(condition: impl Fn() -> bool) {
    while !condition() {
        sleep(1).await;
    }
}

fn giving(name: &str, value: u32) -> Tool {
    Tool::new(name, "Give a value.", plain(move |()| Ok(value)))
}

async fn listed(name: &str) -> Option<ToolInfo> {
    tools().await.unwrap().into_iter().find(|tool| tool.name == name)
}

#[wasm_bindgen_test]
async fn a_list_registers_only_what_is_new_in_it() {
    let (probe, offer) = Probe::offering([giving("list.a", 1), giving("list.b", 2), giving("list.c", 3)]);
    probe.registered().await;
    let kept = listed("list.c").await.unwrap();
    offer.set([giving("list.d", 4), giving("list.c", 5), giving("list.a", 6)]);
    assert!(!probe.state.borrow().registered, "one of them is not listed yet");
    probe.registered().await;
    assert_eq!(kept.call(&()).await, Ok(5));
    assert_eq!([call("list.a", &()).await, call("list.d", &()).await], [Ok(6), Ok(4)]);
    assert_eq!(listed("list.b").await, None);
    drop(offer);
    assert_eq!(listed("list.a").await, None);
}

#[wasm_bindgen_test]
async fn a_name_that_a_list_has_twice_is_reported_and_the_first_serves() {
    let (probe, _offer) = Probe::offering([giving("twice", 1), giving("twice", 2), giving("once", 3)]);
    until(|| probe.state.borrow().last_error.is_some()).await;
    assert!(!probe.state.borrow().registered);
    assert_eq!([call("twice", &()).await, call("once", &()).await], [Ok(1), Ok(3)]);
}

#[derive(Deserialize, JsonSchema)]
struct Open {
    /// The project's name.
    project: String,
}

#[wasm_bindgen_test]
async fn choices_stay_current_in_the_schema_and_the_check() {
    let open =
        |projects: &[&str]| Tool::new("open", "Open.", plain(|it: Open| Ok(it.project))).choices("project", projects);
    let field = async || {
        let schema: Value = serde_json::from_str(&listed("open").await.unwrap().input_schema.unwrap()).unwrap();
        schema["properties"]["project"].clone()
    };
    let (probe, offer) = Probe::offering(open(&[]));
    probe.registered().await;
    let none = "The project's name. There is nothing to choose from at present.";
    assert_eq!(field().await, json!({"type": "string", "description": none}));
    assert_eq!(call::<String>("open", &json!({"project": "Home"})).await.unwrap_err().code(), "invalid_input");

    offer.set(open(&["Home", "Work"]));
    probe.registered().await;
    assert_eq!(field().await["enum"], json!(["Home", "Work"]));
    assert_eq!(call("open", &json!({"project": "Home"})).await, Ok("Home".to_owned()));
}

#[wasm_bindgen_test]
async fn a_handler_is_inside_its_component_after_each_await_too() {
    let (probe, offer) = Probe::offering(None);
    let is_inside = probe.is_inside.clone();
    let handler = without_output_schema(async move |(): (), _| {
        let at_first = is_inside.get();
        sleep(1).await;
        Ok([at_first, is_inside.get()])
    });
    offer.set(Tool::new("inside", "Look round.", handler));
    probe.registered().await;
    assert_eq!(call("inside", &()).await, Ok([true, true]));
    assert_eq!(listed("inside").await.unwrap().output_schema, None);
}

#[wasm_bindgen_test]
async fn the_live_list_ends_with_its_subscription() {
    let watch = || {
        let has_it = Rc::new(Cell::new(None));
        let flag = has_it.clone();
        (has_it, on_tools(move |tools| flag.set(Some(tools.iter().any(|tool| tool.name == "late")))))
    };
    let ((ended, subscription), (live, _subscription)) = (watch(), watch());
    until(|| ended.get().is_some()).await;
    drop(subscription);
    let _registration = giving("late", 1).register().unwrap();
    until(|| live.get() == Some(true)).await;
    assert_eq!(ended.get(), Some(false));
}
