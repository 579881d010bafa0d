//! Writes to a form, and lets the theme answer, until the form holds what is wanted.

use futures_channel::oneshot;
use js_sys::JSON;
use wasm_bindgen::prelude::*;
use web_sys::{FocusEvent, FocusEventInit};
use webmcp_wasm::ToolError;
use webmcp_wasm_dom::{Node, js, now};

use super::fields::Fields;
use super::order::{missing, not_kept};
use super::submission::data_of;
use super::values::{Values, value_of};
use crate::errors::cannot_act;
use crate::page::{Page, query_string};
use crate::sys::{self, RequestCounter};
use crate::wait::sleep;

/// WooCommerce, for one, takes 300 ms to answer a choice.
const QUIET_MS: f64 = 350.0;
/// How long a theme's requests may take, and how long it may go on changing the form.
const PATIENCE_MS: f64 = 10_000.0;
pub const POLL_MS: u32 = 25;
/// Enough for a theme to undo each kind of write once, and for two options that block one another.
const ROUNDS: usize = 5;

/// `locate` finds the form afresh, as a theme may replace it. Says whether an option changed.
pub async fn fill(
    page: &Page,
    locate: impl Fn() -> Result<Fields, ToolError>,
    wanted: &Values,
) -> Result<bool, ToolError> {
    let (mut has_chosen, mut rounds) = (false, 0..ROUNDS);
    loop {
        let fields = locate()?;
        let wrong = missing(&fields, wanted, &data_of(&fields.form, None)?);
        let Some(first) = wrong.first() else { return Ok(has_chosen) };
        let mut writes = wrong.clone();
        writes.retain(|write| fields.plan(std::slice::from_ref(write)).is_ok());
        if writes.is_empty() {
            writes = make_way(&fields, wanted, &first.0);
        }
        if writes.is_empty() || rounds.next().is_none() {
            return Err(not_kept(&fields, first));
        }
        // Options go first, as a new variant may reset the quantity.
        let is_option = |name: &str| fields.named(name).is_some_and(|it| it.is_choice() && !it.is_quantity());
        let (options, others): (Values, Values) = writes.into_iter().partition(|(name, _)| is_option(name));
        has_chosen |= !options.is_empty();
        let requests = page.is_open().then(|| Requests(sys::count_requests()));
        for entry in options.into_iter().chain(others) {
            write(&fields, entry).await;
        }
        if let Some(requests) = requests {
            settle(&fields.form, &requests).await?;
        }
    }
}

/// The theme has disabled an option for the sake of the other choices, so those that are wanted anyway step aside.
fn make_way(fields: &Fields, wanted: &Values, blocked: &str) -> Values {
    let mut writes = Values::new();
    for (field, held) in fields.current() {
        if field.is_choice() && field.name != blocked && held != "" && value_of(wanted, &field.name).is_some() {
            let others = || js::items(js::field(&field.schema, "enum")).filter(|value| *value != held);
            writes.extend(others().find(|it| it == "").or_else(|| others().next()).map(|it| (field.name.clone(), it)));
        }
    }
    writes
}

/// A write that fails shows in the next round.
async fn write(fields: &Fields, entry: (String, JsValue)) {
    let typed_into = fields.named(&entry.0).and_then(|field| field.controls.first());
    let typed_into = typed_into.filter(|it| it.matches("textarea,input:not([type=radio i],[type=checkbox i])"));
    let Ok(plan) = fields.plan(&[entry]) else { return };
    // Real focus would be taken from the person.
    let tell = |name, bubbles| {
        let options = FocusEventInit::new();
        options.set_bubbles(bubbles);
        if let (Some(control), Ok(event)) = (typed_into, FocusEvent::new_with_focus_event_init_dict(name, &options)) {
            sys::dispatch(control, &event);
        }
    };
    tell("focus", false);
    tell("focusin", true);
    let (done, written) = oneshot::channel::<()>();
    plan.run(|| true, move |_| drop(done));
    let _ = written.await;
    tell("blur", false);
    tell("focusout", true);
}

/// Waits until the theme's requests have ended and the form has been still for a while.
async fn settle(form: &Node, Requests(requests): &Requests) -> Result<(), ToolError> {
    let state = || {
        let entries = data_of(form, None).map(|data| query_string::entries(&data).map(|(_, value)| value).collect());
        JSON::stringify(&entries.map_or(JsValue::NULL, |values: js_sys::Array| values.into())).ok()
    };
    let (start, mut last) = (now(), state());
    let mut still_since = start;
    while now() - still_since < QUIET_MS {
        if now() - start > PATIENCE_MS {
            return Err(cannot_act("the page was still busy with the form after ten seconds"));
        }
        sleep(POLL_MS).await;
        // What starts later than this is the page's own business, such as polling.
        if now() - start > QUIET_MS {
            requests.end();
        }
        let current = state();
        if current != last || requests.pending() > 0 {
            (last, still_since) = (current, now());
        }
    }
    Ok(())
}

/// The requests that the page starts while this counts.
struct Requests(RequestCounter);

impl Drop for Requests {
    fn drop(&mut self) {
        self.0.end();
    }
}
