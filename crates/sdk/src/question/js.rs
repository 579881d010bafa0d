//! A question as a JavaScript object. Whatever one holds is shown, or else it is refused.

use js_sys::{Array, Object, Reflect, Symbol};
use wasm_bindgen::{JsCast, JsValue};
use webmcp_wasm_dom::js::{display, field, items, record};

use super::{Question, Row};
use crate::ToolError;

const MEMBERS: [&str; 8] = ["title", "message", "details", "total", "yes", "no", "value", "tool"];

impl Question {
    /// Reads a heading, or an object with this type's fields. A row is `[label, value]` or
    /// `{label, value}`; `details` may also be an object or a `Map`, and `total` a value alone.
    ///
    /// # Errors
    ///
    /// If any of it could not be shown.
    pub fn from_js(value: &JsValue) -> Result<Self, ToolError> {
        let unasked = |fault| ToolError::new(format!("Nobody was asked, as the tool's question is faulty: {fault}."));
        Self::read(value).map_err(unasked)
    }

    fn read(value: &JsValue) -> Result<Self, String> {
        if !value.is_object() || value.is_array() {
            return value.as_string().map(Self::new).ok_or_else(|| "it must be a string or an object".into());
        }
        let given = |name: &str| Some(field(value, name)).filter(|it| !it.is_null_or_undefined());
        let mut names = Object::keys(value.unchecked_ref::<Object>()).into_iter().map(|name| display(&name));
        if let Some(stray) = names.find(|name| !MEMBERS.contains(&name.as_str()) && given(name).is_some()) {
            return Err(format!("{stray} would not be shown; use title, message, details, total, yes or no"));
        }
        let words = |name| match given(name) {
            Some(words) => text(&words).ok_or_else(|| format!("{name} must be a string")),
            None => Ok(String::new()),
        };
        let total = |total: JsValue| text(&total).map(|amount| ("Total".into(), amount)).or_else(|| row(&total));
        let (bad_total, bad_details) = (
            "total must be a string, a number or [label, value]",
            "each of details must be [label, value] or {label, value}, of strings or numbers",
        );
        Ok(Self {
            title: words("title")?,
            message: words("message")?,
            details: given("details").map_or(Some(Vec::new()), rows).ok_or(bad_details)?,
            total: given("total").map(|it| total(it).ok_or(bad_total)).transpose()?,
            yes: words("yes")?,
            no: words("no")?,
            tool: words("tool")?,
            shows_input: false,
        })
    }

    pub(crate) fn to_js(&self) -> JsValue {
        let row = |(label, value): &Row| JsValue::from(Array::of2(&label.into(), &value.into()));
        let details: Array = self.details.iter().map(row).collect();
        record(&[
            ("tool", &self.tool.as_str().into()),
            ("title", &self.title.as_str().into()),
            ("message", &self.message.as_str().into()),
            ("details", &details.into()),
            ("total", &self.total.as_ref().map(row).unwrap_or_default()),
            ("yes", &self.yes.as_str().into()),
            ("no", &self.no.as_str().into()),
        ])
    }
}

fn text(value: &JsValue) -> Option<String> {
    let is_number = value.as_f64().is_some_and(f64::is_finite) || value.is_bigint();
    (value.is_string() || is_number || value.as_bool().is_some()).then(|| display(value))
}

fn row(row: &JsValue) -> Option<Row> {
    let [label, value] = if row.is_array() { ["0", "1"] } else { ["label", "value"] };
    let has_no_more = row.is_object() && Object::keys(row.unchecked_ref::<Object>()).length() <= 2;
    has_no_more.then(|| text(&field(row, label)).zip(text(&field(row, value))))?
}

fn rows(details: JsValue) -> Option<Vec<Row>> {
    let list = if details.is_object() && Reflect::has(&details, &Symbol::iterator()) == Ok(true) {
        Array::from(&details)
    } else {
        // A promise has no entries, and would show nothing.
        let is_record = details.is_object() && field(&details, "then").is_undefined();
        Object::entries(is_record.then(|| details.unchecked_ref::<Object>())?)
    };
    items(list.into()).map(|it| row(&it)).collect()
}
