//! Text from a shop's markup, and the names of JSON-LD's keys and types.
#![no_main]
#![allow(dead_code)]

// The reader asks the browser about rare entities and letter case. The types below answer for it.
extern crate self as js_sys;
extern crate self as web_sys;

#[path = "../../crates/storefront/src/text.rs"]
mod text;
#[path = "../../crates/storefront/src/read/vocabulary.rs"]
mod vocabulary;

const LIMIT: usize = 40;

libfuzzer_sys::fuzz_target!(|written: &str| {
    let line = text::plain(written, LIMIT);
    assert!(line.chars().count() <= LIMIT + 1, "{line:?}");
    assert!(line == line.trim() && !line.contains("  ") && !line.contains(['\n', '\r', '\t']), "{line:?}");
    assert_eq!(text::folded(written), text::folded(&format!(" {written}\n")));
    vocabulary::Key::of(written);
    vocabulary::Kind::Other.add(written);
    vocabulary::is_in_stock(vocabulary::availability(written));
    vocabulary::condition(written);
});

struct JsString(String);

impl JsString {
    fn from(text: String) -> Self {
        Self(text)
    }

    fn normalize(self, _form: &str) -> Self {
        self
    }

    fn to_lower_case(&self) -> Box<str> {
        self.0.to_lowercase().into()
    }
}

enum SupportedType {
    TextHtml,
}

struct DomParser;

impl DomParser {
    fn new() -> Result<Self, ()> {
        Ok(Self)
    }

    fn parse_from_string(self, _html: &str, _: SupportedType) -> Result<Self, ()> {
        Ok(self)
    }

    fn document_element(self) -> Option<Self> {
        Some(self)
    }

    fn get_attribute(self, _name: &str) -> Option<String> {
        Some("é".into())
    }
}
