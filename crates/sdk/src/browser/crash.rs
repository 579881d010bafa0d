//! Living through a panic in a tool.

use std::task::Poll;

use js_sys::Array;
use wasm_bindgen::JsValue;

use super::sys;
use crate::Task;

/// `None` if the task panicked. On wasm a panic is a trap, which only JavaScript can catch.
pub(crate) fn survive<T>(task: Task<'_, T>) -> impl Future<Output = Option<T>> {
    let mut task = Some(task);
    std::future::poll_fn(move |context| {
        let mut state = Poll::Pending;
        if completes(&mut || state = task.as_mut().map_or(Poll::Pending, |task| task.as_mut().poll(context))) {
            return state.map(Some);
        }
        // It stopped between two states, so dropping it could free things twice.
        std::mem::forget(task.take());
        Poll::Ready(None)
    })
}

fn completes(step: &mut dyn FnMut()) -> bool {
    let outcome = sys::try_call(&mut || step(), &JsValue::UNDEFINED, &Array::new());
    outcome.inspect_err(|trap| web_sys::console::error_2(&"webmcp: a tool crashed".into(), trap)).is_ok()
}
