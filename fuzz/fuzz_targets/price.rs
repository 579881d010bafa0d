//! A price, and perhaps a line break and its declared currency.
#![no_main]

use webmcp_wasm_storefront::read::price;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (written, declared) = text.split_once('\n').map_or((text, None), |(price, code)| (price, Some(code)));
    let declared = declared.map(|code| price::currency(code.into()));
    let amount = price::parse(written, declared.as_deref()).map(|price| price.amount);
    for number in [amount, price::score(written), price::count(written)].into_iter().flatten() {
        assert!(price::RANGE.contains(&number), "{number}");
    }
    if let Some(amount) = amount {
        let again = price::parse(&format!("{amount:.6}"), None).expect("a plain decimal is a price");
        assert!((again.amount - amount).abs() <= amount * 1e-14, "{amount} became {again:?}");
    }
});
