//! `execute`'s second argument: the signal, and turns with the person.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_lite::future::or;
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm_dom::Callback;
use webmcp_wasm_dom::wait::Inbox;
use webmcp_wasm_dom::wait::resolve;
use webmcp_wasm_dom::{self as dom, js};

use super::{settings, sys};
use crate::caller::{Answer, Asker, Caller, Line};
use crate::{Question, Task, ToolError};

pub(crate) struct BrowserCaller {
    options: Option<sys::CallOptions>,
    /// Before Chrome 153 there was none.
    signal: Option<AbortSignal>,
    /// Aborts when the tool is unregistered.
    withdrawn: AbortSignal,
    held: Rc<RefCell<Vec<Held>>>,
    /// Lets the tool's next call go on.
    leave_line: Cell<Option<Function>>,
}

struct Held {
    end: Function,
    /// Asks again from inside this turn. Through anything else, the call would wait for itself.
    handle: Option<sys::CallOptions>,
}

struct Turn {
    end: Function,
    held: Rc<RefCell<Vec<Held>>>,
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.held.borrow_mut().retain(|held| held.end != self.end);
        js::run(&self.end, &JsValue::UNDEFINED);
    }
}

impl BrowserCaller {
    pub fn new(options: JsValue, withdrawn: AbortSignal) -> Self {
        let options = sys::object::<sys::CallOptions>(options);
        let signal = options.as_ref().and_then(|options| sys::object(options.signal()));
        Self { signal, options, withdrawn, held: Rc::default(), leave_line: Cell::default() }
    }

    /// Returns a promise of the end of the calls ahead.
    fn join(&self, line: &Line) -> JsValue {
        let (ended, end, _) = js::deferred();
        let ahead = line.replace(ended.into());
        // Resolving with `ahead` keeps the order when a call leaves before its turn.
        let leave: Function = end.bind1(&JsValue::UNDEFINED, &ahead).unchecked_into();
        // A handler that ignores its cancellation must not hold up the rest.
        if let Some(signal) = &self.signal {
            dom::listen(signal, "abort", &leave);
        }
        self.leave_line.set(Some(leave));
        ahead
    }

    pub fn leave_line(&self) {
        if let Some(leave) = self.leave_line.take() {
            js::run(&leave, &JsValue::UNDEFINED);
        }
    }

    /// Completes when there is no longer a call, or a tool, to ask about.
    async fn nothing_to_ask(&self) {
        or(aborted(self.signal.as_ref()), aborted(Some(&self.withdrawn))).await;
    }

    async fn turn_unless_moot(&self, ahead: JsValue, may_nest: bool) -> Option<Turn> {
        let moot = async {
            self.nothing_to_ask().await;
            None
        };
        let turn = async {
            resolve(Ok(ahead)).await.ok()?;
            self.turn(may_nest).await.ok()
        };
        or(moot, turn).await
    }

    /// After a crash no destructor runs, and other calls would wait for ever.
    pub fn end_turns(&self) {
        for held in self.held.take() {
            js::run(&held.end, &JsValue::UNDEFINED);
        }
    }

    async fn turn(&self, may_nest: bool) -> Result<Turn, JsValue> {
        let (ended, end, _) = js::deferred();
        let turn = Turn { end, held: self.held.clone() };
        let innermost = (self.held.borrow().iter().rev()).find_map(|held| held.handle.clone());
        let owner = innermost.or_else(|| self.options.clone());
        // Without the polyfill's additions there is no queue to join.
        let Some(owner) = owner.filter(|owner| owner.interaction_method().is_function()) else {
            return Ok(turn);
        };
        let inbox = Inbox::default();
        let granted = inbox.clone();
        let grant = Callback::new(Rc::new(move |handle| {
            granted.put(Ok(handle));
            ended.clone().into()
        }));
        let _refusal = inbox.follow(&owner.request_user_interaction(&grant)?);
        let handle = inbox.take().await?;
        self.held.borrow_mut().push(Held { end: turn.end.clone(), handle: sys::object(handle).filter(|_| may_nest) });
        Ok(turn)
    }
}

impl Caller for BrowserCaller {
    fn is_cancelled(&self) -> bool {
        self.signal.as_ref().is_some_and(AbortSignal::aborted)
    }

    fn cancelled(&self) -> Task<'_, ()> {
        Box::pin(aborted(self.signal.as_ref()))
    }

    fn is_withdrawn(&self) -> bool {
        self.withdrawn.aborted()
    }

    fn signal(&self) -> Option<AbortSignal> {
        self.signal.clone()
    }

    fn take_turn(&self) -> Task<'_, Result<Box<dyn Any>, ToolError>> {
        Box::pin(async {
            let turn = self.turn(true).await.map_err(|_| ToolError::cancelled())?;
            Ok(Box::new(turn) as Box<dyn Any>)
        })
    }

    fn turn_to_ask<'a>(&'a self, line: &'a Line) -> Task<'a, Option<Box<dyn Any>>> {
        Box::pin(async { Some(Box::new(self.turn_unless_moot(self.join(line), true).await?) as Box<dyn Any>) })
    }

    fn ask<'a>(&'a self, question: Question, asker: Asker<'a>) -> Task<'a, Answer> {
        Box::pin(async move {
            match self.turn_unless_moot(JsValue::UNDEFINED, false).await {
                Some(_turn) => settings::ask(question, asker, Box::pin(self.nothing_to_ask())).await,
                None => Answer::NotShown,
            }
        })
    }
}

async fn aborted(signal: Option<&AbortSignal>) {
    if !signal.is_some_and(AbortSignal::aborted) {
        let inbox = Inbox::default();
        let _listener = signal.map(|signal| inbox.listen(signal, "abort", |_| Some(true)));
        let _ = inbox.take().await;
    }
}
