//! Calls act one at a time, as a person's hands do.

use std::cell::{Cell, RefCell};

use js_sys::{Function, Promise};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use webmcp_wasm::ToolError;
use webmcp_wasm_polyfill::page::{self as dom, js};

use crate::{sys, wait};

/// A second submission would cancel the first one's request. Not every submission ends the page
/// (status 204, a download), and nothing says so, hence a time.
const NAVIGATION_MS: f64 = 2000.0;

thread_local! {
    static LAST: RefCell<Option<Promise>> = const { RefCell::new(None) };
    static DEPARTURES: Cell<u32> = {
        dom::listen(&dom::window(), "pagehide", &js::callback(|_| DEPARTURES.set(DEPARTURES.get() + 1)));
        Cell::new(0)
    };
    static LEAVING_UNTIL: Cell<f64> = const { Cell::new(0.0) };
}

pub struct Turn {
    end: Function,
    departures: u32,
}

impl Turn {
    pub async fn take() -> Self {
        let (promise, end, _) = js::deferred();
        let turn = Self { end, departures: DEPARTURES.with(Cell::get) };
        if let Some(earlier) = LAST.replace(Some(promise)) {
            let _ = JsFuture::from(earlier).await;
        }
        let remaining = LEAVING_UNTIL.get() - sys::now();
        if remaining > 0.0 {
            wait::sleep(remaining).await;
        }
        turn
    }

    /// The back button revives a page with its waiting calls, long after their agent gave up.
    pub fn ensure_current(&self) -> Result<(), ToolError> {
        if self.departures != DEPARTURES.with(Cell::get) {
            return Err(
                ToolError::new("The page was left before the call's turn. Nothing was done.").with_code("cancelled")
            );
        }
        Ok(())
    }

    pub fn expect_navigation(&self) {
        LEAVING_UNTIL.set(sys::now() + NAVIGATION_MS);
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        js::run(&self.end, &JsValue::UNDEFINED);
    }
}
