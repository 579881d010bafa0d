//! Listening that ends with its owner.

use std::any::Any;

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::wait::Inbox;

use crate::Task;

/// Keeps a listener until it is dropped.
#[must_use = "dropping a Subscription ends it; keep it, or call `forget`"]
pub struct Subscription {
    _kept: Box<dyn Any>,
}

impl Subscription {
    /// Keeps listening for the life of the page.
    pub fn forget(self) {
        std::mem::forget(self);
    }

    pub(crate) fn keeping(listener: impl Any) -> Self {
        Self { _kept: Box::new(listener) }
    }

    /// Runs `work` in the background. It takes no further step once this is dropped.
    pub(crate) fn running(work: Task<'static, ()>) -> Self {
        let ended = Inbox::default();
        let subscription = Self::keeping(EndOnDrop(ended.clone()));
        wasm_bindgen_futures::spawn_local(futures_lite::future::or(async move { drop(ended.take().await) }, work));
        subscription
    }
}

struct EndOnDrop(Inbox);

impl Drop for EndOnDrop {
    fn drop(&mut self) {
        self.0.put(Ok(JsValue::UNDEFINED));
    }
}
