//! The owner's side of `executeTool`: running one of this document's tools for a caller here or in another frame.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::AbortController;
use webmcp_wasm_dom::table::{Table, next_id};
use webmcp_wasm_dom::{js, later};

use super::home::Home;
use super::registry::Entry;
use super::tools::Tools;
use crate::events::ToolEvent;
use crate::fault::Fault;
use crate::sys;

/// The result's text, or a `DOMException`.
pub type Outcome = Result<JsValue, JsValue>;
pub type Reply = Box<dyn FnOnce(Outcome)>;

/// What a caller asks for. From another frame, the values may be of any type.
pub struct Order {
    pub name: JsValue,
    /// The registration that the caller had listed.
    pub id: u32,
    /// JSON text.
    pub input: JsValue,
}

struct Run {
    reply: Reply,
    started: Option<(Rc<Entry>, AbortController)>,
}

pub struct Runs {
    home: &'static Home,
    tools: &'static Tools,
    running: RefCell<Table<Run>>,
    /// Shared, since a function for each run would hold wasm memory until the next garbage collection.
    settlers: OnceCell<[Function; 2]>,
}

impl Runs {
    pub fn new(home: &'static Home, tools: &'static Tools) -> Self {
        Self { home, tools, running: RefCell::default(), settlers: OnceCell::new() }
    }

    /// Runs the tool in a later task. `caller_origin` is given for a caller in another frame.
    pub fn start(&'static self, order: Order, caller_origin: Option<String>, reply: Reply) -> u32 {
        let run = next_id();
        self.running.borrow_mut().push(run, Run { reply, started: None });
        later(move || match self.check(&order, caller_origin.as_deref()) {
            Ok((entry, input)) => self.invoke(run, &entry, &input),
            Err(error) => {
                if let Some(run) = self.take(run) {
                    (run.reply)(Err(error));
                }
            }
        });
        run
    }

    pub fn cancel(&'static self, run: u32) {
        let Some(Run { started: Some((entry, controller)), .. }) = self.take(run) else { return };
        // A form must not go on to submit in a task that is already queued.
        if entry.is_form() {
            controller.abort();
        }
        later(move || {
            controller.abort();
            ToolEvent::Cancel.fire(&self.home.host, &entry.definition.name());
        });
    }

    fn take(&self, run: u32) -> Option<Run> {
        self.running.borrow_mut().remove(run)
    }

    /// Gives the tool and its parsed input.
    fn check(&self, order: &Order, caller_origin: Option<&str>) -> Result<(Rc<Entry>, JsValue), JsValue> {
        let entry = (order.name.as_string().and_then(|name| self.tools.named(&name)))
            .filter(|entry| entry.id == order.id && caller_origin.is_none_or(|origin| self.home.exposes(entry, origin)))
            .ok_or_else(|| {
                Fault::NotFound.error("The tool is not registered, or not for this caller. List the tools again")
            })?;
        let input = sys::parse_json(&order.input).ok().filter(JsValue::is_object);
        Ok((entry, input.ok_or_else(|| Fault::Data.error("The input must be a JSON object"))?))
    }

    fn invoke(&'static self, run: u32, entry: &Rc<Entry>, input: &JsValue) {
        let controller = AbortController::new().unwrap_throw();
        let signal = controller.signal();
        match self.running.borrow_mut().get_mut(run) {
            Some(run) => run.started = Some((entry.clone(), controller)),
            None => return,
        }
        let [fulfilled, failed] = self.settlers.get_or_init(|| [self.settler(Ok), self.settler(Err)]);
        sys::run_tool(&entry.definition, input, &signal, run, fulfilled, failed);
        // A form fires it once it is filled.
        if !entry.is_form() {
            ToolEvent::Activated.fire(&self.home.host, &entry.definition.name());
        }
    }

    fn settler(&'static self, outcome: fn(JsValue) -> Outcome) -> Function {
        js::function(move |run, value| {
            if let Some(Run { reply, started: Some((entry, _)) }) = self.take(js::whole_number(&run)) {
                // A form words its own result and errors.
                reply(if entry.is_form() { outcome(value) } else { script_outcome(outcome(value)) });
            }
            JsValue::UNDEFINED
        })
    }
}

fn script_outcome(outcome: Outcome) -> Outcome {
    let value = outcome.map_err(|_| Fault::Operation.error("The tool failed"))?;
    let text = sys::to_json(&value).map_err(|_| Fault::Operation.error("The tool ran, but its result is not JSON"))?;
    // The draft fails a tool that returns nothing, which would make an agent repeat the action.
    Ok(if text.is_undefined() { "null".into() } else { text })
}
