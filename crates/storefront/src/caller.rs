//! The running call, as the SDK hands it to `execute`.

use js_sys::Promise;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;
use webmcp_wasm::ToolError;

use crate::errors::changed_after_yes;
use crate::turn::Turn;
use crate::{convert, wait};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Caller;
    #[wasm_bindgen(method, getter)]
    pub fn signal(this: &Caller) -> AbortSignal;
    #[wasm_bindgen(method, getter)]
    fn prepared(this: &Caller) -> JsValue;
    #[wasm_bindgen(method)]
    fn confirm(this: &Caller, question: &JsValue) -> Promise;
}

/// What a yes covers.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// The rows that the person sees.
    pub details: Vec<(String, String)>,
    /// What else would be sent. Asking again could not show that it changed.
    #[serde(default)]
    pub unseen: Vec<String>,
}

#[derive(Serialize)]
struct Question<'a> {
    details: &'a [(String, String)],
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a Terms>,
}

impl Terms {
    /// What a tool's `confirm` returns.
    pub fn to_question(&self) -> JsValue {
        convert::to_js(&Question { details: &self.details, value: Some(self) })
    }
}

impl Caller {
    /// Takes a turn, and gives what `check` finds then, once the person has agreed to exactly that if they have to.
    /// `check` also gives its terms, and whether it is consequential. The last value says whether there was a yes.
    pub async fn agree<T>(
        &self,
        check: impl AsyncFn() -> Result<(Terms, bool, T), ToolError>,
    ) -> Result<(Turn, T, bool), ToolError> {
        let mut approved: Option<Terms> = convert::from_js(self.prepared()).ok();
        // The page goes on changing while a call waits, for the person or for its turn.
        loop {
            let turn = Turn::take().await?;
            let (terms, is_consequential, checked) = self.while_wanted(check()).await?;
            match &approved {
                None if !is_consequential => return Ok((turn, checked, false)),
                Some(approved) if *approved == terms => return Ok((turn, checked, true)),
                Some(approved) if approved.details == terms.details => return Err(changed_after_yes()),
                _ => drop(turn),
            }
            let question = convert::to_js(&Question { details: &terms.details, value: None });
            wait::answer(self.confirm(&question)).await.map_err(ToolError::from_js)?;
            approved = Some(terms);
        }
    }

    pub fn ensure_wanted(&self) -> Result<(), ToolError> {
        if self.signal().aborted() { Err(cancelled()) } else { Ok(()) }
    }

    /// Gives up `work` when the caller does. Only for work that changes nothing.
    pub async fn while_wanted<T>(&self, work: impl Future<Output = Result<T, ToolError>>) -> Result<T, ToolError> {
        self.ensure_wanted()?;
        let aborted = async {
            wait::event(&self.signal(), "abort").await;
            Err(cancelled())
        };
        let done = futures_lite::future::or(work, aborted).await?;
        self.ensure_wanted().map(|()| done)
    }
}

fn cancelled() -> ToolError {
    ToolError::new("The call was cancelled. Nothing was sent.").with_code("cancelled")
}
