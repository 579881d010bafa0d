//! `execute`'s second argument: the signal, and turns with the person.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::{Array, Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortSignal;

use super::values::{Deferred, get};
use crate::call::{Answer, Caller};
use crate::{Question, Task, ToolError};

pub(super) struct BrowserCaller {
    options: JsValue,
    /// Before Chrome 153 there was none.
    signal: Option<AbortSignal>,
    held: Rc<RefCell<Vec<Held>>>,
}

struct Held {
    end: Deferred,
    /// Asks again from inside this turn. Through anything else, the call would wait for itself.
    handle: Option<JsValue>,
}

struct Turn {
    end: Deferred,
    held: Rc<RefCell<Vec<Held>>>,
}

impl Drop for Turn {
    fn drop(&mut self) {
        let is_other = |held: &Held| !js_sys::Object::is(&held.end.promise, &self.end.promise);
        self.held.borrow_mut().retain(is_other);
        self.end.settle(&JsValue::UNDEFINED);
    }
}

impl BrowserCaller {
    pub fn new(options: JsValue) -> Self {
        let signal = get(&options, "signal");
        Self { signal: signal.is_object().then(|| signal.unchecked_into()), options, held: Rc::default() }
    }

    /// After a crash no destructor runs, and other calls would wait for ever.
    pub fn end_turns(&self) {
        for held in self.held.take() {
            held.end.settle(&JsValue::UNDEFINED);
        }
    }

    async fn turn(&self, may_nest: bool) -> Result<Turn, JsValue> {
        let turn = Turn { end: Deferred::new(), held: self.held.clone() };
        let innermost = (self.held.borrow().iter().rev()).find_map(|held| held.handle.clone());
        let owner = innermost.unwrap_or_else(|| self.options.clone());
        // Without the polyfill's additions there is no queue to join.
        let Ok(request) = get(&owner, "requestUserInteraction").dyn_into::<Function>() else {
            return Ok(turn);
        };
        let granted = Deferred::new();
        let (grant, end) = (granted.clone(), turn.end.promise.clone());
        let callback = Closure::<dyn Fn(JsValue) -> Promise>::new(move |handle| {
            grant.settle(&handle);
            end.clone()
        });
        let refused = request.call1(&owner, &callback.into_js_value())?;
        let first = Promise::race(&Array::of2(&granted.promise, &refused));
        let handle = JsFuture::from(first).await?;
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
            let aborted = Deferred::new();
            let _listener = self.signal.as_ref().map(|signal| {
                let aborted = aborted.clone();
                EventListener::new(signal, "abort", move |_| aborted.settle(&JsValue::TRUE))
            });
            aborted.wait().await;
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
