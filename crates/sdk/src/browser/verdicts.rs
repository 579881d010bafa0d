//! Registrations that the browser has yet to accept or refuse.

use std::cell::RefCell;

use wasm_bindgen::JsValue;
use webmcp_wasm_dom::wait::{promise, resolve};

/// A refusal can lead to a second try at a name. A page that registers without end must not hold a result for ever.
const MOST_ROUNDS: usize = 3;

struct Pending {
    /// Emptied when the last of them is in.
    verdicts: Vec<JsValue>,
    count: usize,
}

thread_local!(static PENDING: RefCell<Pending> = const { RefCell::new(Pending { verdicts: Vec::new(), count: 0 }) });

/// A promise that never rejects: it gives `undefined`, or what the browser refused with.
pub(crate) fn follow(registered: JsValue, on_refusal: impl FnOnce(&JsValue) + 'static) -> JsValue {
    let verdict = promise(Box::pin(async move {
        let refusal = resolve(Ok(registered)).await.err();
        PENDING.with_borrow_mut(|pending| {
            pending.count -= 1;
            if pending.count == 0 {
                pending.verdicts.clear();
            }
        });
        Ok(refusal.inspect(on_refusal).unwrap_or_default())
    }));
    PENDING.with_borrow_mut(|pending| {
        pending.count += 1;
        pending.verdicts.push(verdict.clone());
    });
    verdict
}

/// Waits until the browser lists every tool that has been registered so far.
pub(crate) async fn all_in() {
    for _ in 0..MOST_ROUNDS {
        for verdict in PENDING.with_borrow(|pending| pending.verdicts.clone()) {
            let _ = resolve(Ok(verdict)).await;
        }
    }
}
