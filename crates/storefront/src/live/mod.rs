//! Keeps the page's tools in step with the page.

mod slots;
mod watch;

use std::cell::{Cell, RefCell};

use wasm_bindgen_futures::spawn_local;

use crate::page::Page;
use crate::{Options, sys, tools, wait};

/// A refresh that takes longer than this is followed by a rest of ten times its length.
const QUICK_MS: f64 = 3.0;

thread_local! {
    static OPTIONS: RefCell<Options> = RefCell::default();
    static IS_RESTING: Cell<bool> = const { Cell::new(false) };
    static IS_STALE: Cell<bool> = const { Cell::new(false) };
}

pub async fn start(options: Options) {
    OPTIONS.with_borrow_mut(|all| all.extend(options));
    wait::until_parsed().await;
    watch::start();
    refresh();
    slots::settled().await;
}

pub fn action_names() -> Vec<String> {
    OPTIONS.with_borrow(|options| options.actions.iter().map(|action| action.name.clone()).collect())
}

/// Brings the list up to date now, so that an agent sees it along with a call's result.
pub fn catch_up() {
    if watch::has_news() || IS_STALE.get() {
        refresh();
    }
}

/// The first change is followed at once, and a burst of further ones when it is over.
fn page_changed() {
    IS_STALE.set(true);
    if IS_RESTING.replace(true) {
        return;
    }
    let mut duration = refresh();
    spawn_local(async move {
        loop {
            if duration > QUICK_MS {
                wait::sleep(duration * 10.0).await
            } else {
                wait::next_task().await
            }
            if !IS_STALE.get() {
                break IS_RESTING.set(false);
            }
            duration = refresh();
        }
    });
}

/// Returns how long it took.
fn refresh() -> f64 {
    let (start, options) = (sys::now(), OPTIONS.with_borrow(Options::clone));
    IS_STALE.set(false);
    slots::fill(tools::wanted(&options, &Page::current(), |annotation| watch::closely(&annotation.element)));
    sys::now() - start
}
