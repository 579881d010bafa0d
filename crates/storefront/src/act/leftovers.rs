//! What one call wrote to a form must not become the next call's default: five mugs, then "a mug".

use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::js;
use webmcp_wasm_dom::js::display;

use super::fields::Fields;
use super::history::HISTORY;
use super::values::{Values, record, value_of};

/// The earlier values of fields that a call wrote, that nobody has changed since, and that `values` leaves out.
pub fn to_restore(fields: &Fields, values: &Values) -> Values {
    let mut earlier = earlier(fields);
    // A radio group cannot go back to having none chosen.
    earlier.retain(|it| value_of(values, &it.0).is_none() && fields.plan(std::slice::from_ref(it)).is_ok());
    earlier
}

/// Call this before writing `values`.
pub fn remember(fields: &Fields, values: &Values) {
    let (earlier, mut writes) = (earlier(fields), Values::new());
    for (field, now) in fields.current() {
        if let Some(written) = value_of(values, &field.name) {
            let before = value_of(&earlier, &field.name).unwrap_or(&now);
            writes.push((field.name.clone(), js::record(&[("before", before), ("written", &display(written).into())])));
        }
    }
    HISTORY.with(|history| history.writes.set(fields.form.unchecked_ref(), &record(&writes)));
}

fn earlier(fields: &Fields) -> Values {
    let (writes, mut earlier) =
        (HISTORY.with(|history| history.writes.get(fields.form.unchecked_ref())), Values::new());
    // Reading a form fires its `formdata` event, so it is not done without need.
    for (field, value) in if writes.is_object() { fields.current() } else { Vec::new() } {
        let write = js::field(&writes, &field.name);
        if js::field(&write, "written") == display(&value) {
            earlier.push((field.name.clone(), js::field(&write, "before")));
        }
    }
    earlier
}
