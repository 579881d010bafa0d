//! Text from a shop's markup.
#![no_main]

use webmcp_wasm_storefront::read::text;

const LIMIT: usize = 40;

libfuzzer_sys::fuzz_target!(|written: &str| {
    if let Some(line) = text::plain(written, LIMIT) {
        assert!((1..=LIMIT + 1).contains(&line.chars().count()), "{line:?}");
        assert!(line == line.trim() && !line.contains("  ") && !line.contains(['\n', '\r', '\t']), "{line:?}");
    }
    assert_eq!(text::folded(written), text::folded(&format!(" {written}\n")));
});
