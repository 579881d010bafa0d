//! What one call wrote to a form must not become the next call's default: five mugs, then "a mug".

use js_sys::WeakMap;
use wasm_bindgen::prelude::*;
use webmcp_wasm::values::{display, get, object};

use super::fields::{Fields, Values, entries, record};

thread_local! {
    /// For each form, by control name: what it held `before` any call, and what was last `written`.
    static WRITES: WeakMap = WeakMap::new();
}

/// The earlier values of fields that a call wrote, that nobody has changed since, and that `values` leaves out.
pub fn to_restore(fields: &Fields, values: &Values) -> Values {
    let mut earlier = earlier(fields);
    // A radio group cannot go back to having none chosen.
    earlier.retain(|it| values.iter().all(|(name, _)| *name != it.0) && fields.plan(&vec![it.clone()]).is_ok());
    earlier
}

/// Call this before writing `values`.
pub fn remember(fields: &Fields, values: &Values) {
    let (earlier, current) = (record(&earlier(fields)), fields.current());
    let write = |(name, written): &(String, JsValue)| {
        let now = || current.iter().find(|(field, _)| field.name == *name).map(|(_, value)| value.clone());
        let before = Some(get(&earlier, name)).filter(|it| !it.is_undefined()).or_else(now).unwrap_or_default();
        (name.clone(), object(&[("before", before), ("written", display(written).into())]))
    };
    WRITES.with(|writes| writes.set(fields.form.unchecked_ref(), &record(&values.iter().map(write).collect())));
}

fn earlier(fields: &Fields) -> Values {
    let writes = WRITES.with(|writes| writes.get(fields.form.unchecked_ref()));
    if entries(&writes).is_empty() {
        return Vec::new();
    }
    let untouched = fields.current().into_iter().filter_map(|(field, value)| {
        let write = get(&writes, &field.name);
        (get(&write, "written") == display(&value)).then(|| (field.name.clone(), get(&write, "before")))
    });
    untouched.collect()
}
