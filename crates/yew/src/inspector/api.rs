//! Whose `document.modelContext` the page has.

use wasm_bindgen::JsCast;
use webmcp_wasm_dom::js::display;

use super::sys::{self, ModelContext, ToolDocument};

pub(super) fn context() -> Option<ModelContext> {
    webmcp_wasm_dom::model_context().map(JsCast::unchecked_into)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Api {
    Native,
    Polyfill,
    OtherPolyfill,
    Missing,
}

impl Api {
    pub fn detect() -> Self {
        let (Some(context), Some(document)) = (context(), sys::own_document()) else { return Self::Missing };
        // Our additions wrap the methods, so only the class tells who made it.
        let class = display(&context.constructor());
        if document.unchecked_ref::<ToolDocument>().webmcp_wasm().as_bool() == Some(true) {
            Self::Polyfill
        } else if class.contains("ModelContext()") && class.contains("[native code]") {
            Self::Native
        } else {
            Self::OtherPolyfill
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Native => "Native",
            Self::Polyfill => "Polyfilled",
            Self::OtherPolyfill => "Other polyfill",
            Self::Missing => "No API",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Native => "The browser provides the API, so its own agent can call these tools.",
            Self::Polyfill => "webmcp-wasm provides the API, which the browser lacks in whole or in part.",
            Self::OtherPolyfill => "Another script provides the API. The browser's own agent cannot see it.",
            Self::Missing => "This page has no document.modelContext. It needs HTTPS or localhost.",
        }
    }
}
