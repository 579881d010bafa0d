//! The page's wording for the dialog, or its replacement.

use std::rc::Rc;

use futures_lite::future::or;
use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AbortSignal};
use webmcp_wasm_dom::js::{field, record, text};
use webmcp_wasm_dom::wait::{promise, resolve};
use webmcp_wasm_dom::{IN_BROWSER, PageWide, js};

use super::crash::survive;
use super::{dialog, sys};
use crate::caller::{Answer, Asker};
use crate::{Question, Task};

const KEY: &str = "webmcp.dialog";

type Replacement = Rc<dyn Fn(Question, AbortSignal) -> Task<'static, bool>>;

/// How this page asks the person, for every tool on it in any language. CSS themes the dialog.
///
/// ```
/// webmcp_wasm::Dialog::default()
///     .title("„{tool}“ erlauben?")
///     .note("Ein KI-Agent möchte das für Sie tun.")
///     .yes("Erlauben")
///     .no("Ablehnen")
///     .install();
/// ```
#[derive(Default)]
#[must_use = "settings take effect with `install`"]
pub struct Dialog {
    wording: Vec<(&'static str, String)>,
    replacement: Option<Replacement>,
}

impl Dialog {
    fn word(mut self, key: &'static str, text: String) -> Self {
        self.wording.push((key, text));
        self
    }

    /// The heading of a question that has none. `{tool}` stands for the tool's title or name.
    pub fn title(self, title: impl Into<String>) -> Self {
        self.word("title", title.into())
    }

    /// The line that says who is asking.
    pub fn note(self, note: impl Into<String>) -> Self {
        self.word("note", note.into())
    }

    /// The approving button's label, for a question that has none.
    pub fn yes(self, label: impl Into<String>) -> Self {
        self.word("yes", label.into())
    }

    /// The declining button's label, for a question that has none.
    pub fn no(self, label: impl Into<String>) -> Self {
        self.word("no", label.into())
    }

    /// Asks with `ask` in place of the built-in dialog. It should close when the signal aborts.
    ///
    /// ```
    /// webmcp_wasm::Dialog::default()
    ///     .replace(async |question, _signal| {
    ///         web_sys::window().is_some_and(|it| it.confirm_with_message(&question.title) == Ok(true))
    ///     })
    ///     .install();
    /// ```
    pub fn replace(mut self, ask: impl AsyncFn(Question, AbortSignal) -> bool + 'static) -> Self {
        let ask = Rc::new(ask);
        self.replacement = Some(Rc::new(move |question, signal| {
            let ask = ask.clone();
            Box::pin(async move { ask(question, signal).await })
        }));
        self
    }

    /// Makes these the page's settings, in place of all earlier ones.
    pub fn install(self) {
        if !IN_BROWSER {
            return;
        }
        let settings = record(&[]);
        for (key, text) in self.wording {
            js::set_field(&settings, key, &text.into());
        }
        if let Some(ask) = self.replacement {
            let ask = js::function(move |question, options| {
                let question = Question::from_js(&question).unwrap_or_default();
                let answer =
                    survive(ask(question, options.unchecked_into::<sys::CallOptions>().signal().unchecked_into()));
                promise(Box::pin(async { Ok(answer.await.into()) }))
            });
            js::set_field(&settings, "ask", &ask);
        }
        PageWide::new(KEY).set(&settings);
    }
}

/// The question closes unanswered when `moot` completes.
pub(super) async fn ask(mut question: Question, asker: Asker<'_>, moot: Task<'_, ()>) -> Answer {
    let settings = PageWide::new(KEY).get();
    let wording = |key, default: &str| text(&settings, key).unwrap_or_else(|| default.into());
    let title = wording("title", "Allow “{tool}”?").replace("{tool}", asker.label);
    for (words, default) in [
        (&mut question.title, title),
        (&mut question.yes, wording("yes", "Allow")),
        (&mut question.no, wording("no", "Don’t allow")),
    ] {
        if words.is_empty() {
            *words = default;
        }
    }
    let answer = match field(&settings, "ask").dyn_into::<Function>() {
        Ok(ask) => ask_with(&ask, &question, asker.has_started, moot).await,
        Err(_) => dialog::show(&question, &wording("note", "An AI agent is asking"), moot).await,
    };
    answer.unwrap_or_else(|cause| {
        web_sys::console::warn_2(&"webmcp: could not ask the person".into(), &cause);
        Answer::NotShown
    })
}

async fn ask_with(
    ask: &Function,
    question: &Question,
    has_started: bool,
    moot: Task<'_, ()>,
) -> Result<Answer, JsValue> {
    let controller = AbortController::new()?;
    let options = record(&[("signal", &controller.signal()), ("hasStarted", &has_started.into())]);
    let closed = async {
        moot.await;
        controller.abort();
        Ok(Answer::NotShown)
    };
    let answered =
        async { resolve(ask.call2(&JsValue::UNDEFINED, &question.to_js(), &options)).await.map(Answer::from) };
    or(closed, answered).await
}

/// Only `true` approves.
impl From<JsValue> for Answer {
    fn from(answer: JsValue) -> Self {
        if answer == JsValue::TRUE { Self::Yes } else { Self::No }
    }
}
