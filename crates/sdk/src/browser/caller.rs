//! `execute`'s second argument: the signal, and turns with the person.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm_polyfill::page::js;

use super::callback::Callback;
use super::values::field;
use super::wait::Inbox;
use crate::call::{Answer, Caller};
use crate::{Question, Task, ToolError};

pub(crate) struct BrowserCaller {
    options: JsValue,
    /// Before Chrome 153 there was none.
    signal: Option<AbortSignal>,
    held: Rc<RefCell<Vec<Held>>>,
}

struct Held {
    end: Function,
    /// Asks again from inside this turn. Through anything else, the call would wait for itself.
    handle: Option<JsValue>,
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
    pub fn new(options: JsValue) -> Self {
        let signal = field(&options, "signal");
        Self { signal: signal.is_object().then(|| signal.unchecked_into()), options, held: Rc::default() }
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
        let owner = innermost.unwrap_or_else(|| self.options.clone());
        // Without the polyfill's additions there is no queue to join.
        let Ok(request) = field(&owner, "requestUserInteraction").dyn_into::<Function>() else {
            return Ok(turn);
        };
        let inbox = Inbox::default();
        let granted = inbox.clone();
        let grant = Callback::new(Rc::new(move |handle| {
            granted.put(Ok(handle));
            ended.clone().into()
        }));
        let _refusal = inbox.follow(&request.call1(&owner, &grant)?);
        let handle = inbox.take().await?;
        self.held.borrow_mut().push(Held { end: turn.end.clone(), handle: may_nest.then_some(handle) });
        Ok(turn)
    }
}

impl Caller for BrowserCaller {
    fn is_cancelled(&self) -> bool {
        self.signal.as_ref().is_some_and(AbortSignal::aborted)
    }

    fn cancelled(&self) -> Task<'_, ()> {
        Box::pin(async {
            if self.is_cancelled() {
                return;
            }
            let aborted = Inbox::default();
            let _listener = self.signal.as_ref().map(|signal| aborted.listen(signal, "abort", |_| Some(true)));
            let _ = aborted.take().await;
        })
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

    fn ask<'a>(&'a self, question: Question, label: &'a str) -> Task<'a, Answer> {
        let cancelled = async {
            self.cancelled().await;
            Answer::NotShown
        };
        let answered = async move {
            let Ok(_turn) = self.turn(false).await else {
                return Answer::NotShown;
            };
            super::settings::ask(question, label, self.signal()).await
        };
        // Dropping `answered` closes the dialog.
        Box::pin(futures_lite::future::or(cancelled, answered))
    }
}
