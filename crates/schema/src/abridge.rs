//! Keeps long text on the JavaScript side where no rule reads more of it than its length. In Chromium a
//! megabyte is then checked in under 0.1 ms, against 7.5 ms (23 for prose). It costs 560 bytes after brotli.

use wasm_bindgen::prelude::*;

use crate::json::Kind;
use crate::rule::Rule;
use crate::stringify::Text;
use crate::{Checker, Invalid, Json, MAX_BYTES};

/// Shorter text is copied as it is.
const LONG: usize = 4096;
/// A UTF-16 unit takes at most six bytes of JSON, so text that is past `MAX_BYTES` is never left out.
const MOST_LEFT_OUT: usize = MAX_BYTES / 6;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Reflect, catch)]
    fn get(object: &JsValue, key: &JsValue) -> Result<Text, JsValue>;

    #[wasm_bindgen(js_namespace = Reflect)]
    fn set(object: &JsValue, key: &JsValue, value: &JsValue);

    #[wasm_bindgen(js_namespace = Object)]
    fn create(prototype: &JsValue) -> JsValue;

    #[wasm_bindgen(js_namespace = Object)]
    fn assign(target: &JsValue, source: &JsValue) -> JsValue;
}

/// The fields of an input that may hold long text, of which a schema asks only the length.
///
/// ```no_run
/// use webmcp_wasm_schema::{Abridger, Checker};
///
/// # fn example(checker: Checker, input: wasm_bindgen::JsValue) -> Result<(), webmcp_wasm_schema::Invalid> {
/// checker.check(&Abridger::new(&checker).parse(&input)?)
/// # }
/// ```
pub struct Abridger(Vec<LongField>);

struct LongField {
    key: JsValue,
    min: usize,
    max: usize,
}

impl Abridger {
    /// Needs a JavaScript engine.
    pub fn new(checker: &Checker) -> Self {
        let mut long = Vec::new();
        if let [Rule::Type(_), Rule::Fields(fields)] | [Rule::Fields(fields)] = checker.rules[0].as_slice()
            && fields.patterns.is_empty()
        {
            for field in &fields.named {
                if let Some((min, max)) = field.schema.and_then(|schema| lengths(&checker.rules[schema]))
                    && max >= LONG
                {
                    long.push(LongField { key: field.name.as_str().into(), min, max });
                }
            }
        }
        Self(long)
    }

    /// As [`Json::from_js`], but the text may be of a shorter input with the same problems.
    ///
    /// # Errors
    ///
    /// As for `from_js`.
    pub fn parse(&self, input: &JsValue) -> Result<Json, Invalid> {
        let (mut shorter, mut room) = (None, MOST_LEFT_OUT);
        for LongField { key, min, max } in &self.0 {
            let Ok(text) = get(input, key) else { break };
            let units = if text.is_string() { text.length() } else { 0 };
            // A character is one unit or two.
            let enough = min.saturating_mul(2);
            if (LONG.max(enough)..=room.min(*max)).contains(&units) && !input.is_array() {
                room -= units;
                let copy = shorter.get_or_insert_with(|| assign(&create(&JsValue::NULL), input));
                set(copy, key, &text.slice(0, enough));
            }
        }
        Ok(Json { is_abridged: shorter.is_some(), ..Json::from_js(shorter.as_ref().unwrap_or(input))? })
    }
}

impl Json {
    /// Whether [`text`](Self::text) lacks long strings that the input has.
    pub fn is_abridged(&self) -> bool {
        self.is_abridged
    }
}

/// The least and most characters, if the rules allow a string and ask nothing else of it.
fn lengths(rules: &[Rule]) -> Option<(usize, usize)> {
    rules.iter().try_fold((0, usize::MAX), |(min, max), rule| match *rule {
        Rule::Type(types) if types & 1 << Kind::String as u8 != 0 => Some((min, max)),
        Rule::Size { of: Kind::String, limit, is_lower: true } => Some((min.max(limit), max)),
        Rule::Size { of: Kind::String, limit, is_lower: false } => Some((min, max.min(limit))),
        _ => None,
    })
}
