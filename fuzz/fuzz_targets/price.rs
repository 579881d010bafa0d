//! A price, and perhaps a line break and its declared currency.
#![no_main]

#[path = "../../crates/storefront/src/read/price.rs"]
mod price;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (written, declared) = text.split_once('\n').map_or((text, None), |(price, code)| (price, Some(code)));
    let declared = declared.map(price::currency);
    let amount = price::parse(written, declared.as_deref()).map(|price| price.amount);
    for number in [amount, price::score(written), price::count(written)].into_iter().flatten() {
        assert!((0.0..=1e13).contains(&number), "{number}");
    }
    // The largest price may round up to a number with one digit too many.
    if let Some(amount) = amount.filter(|amount| *amount < 1e13) {
        let again = price::parse(&format!("{amount:.6}"), None).expect("a plain decimal is a price");
        assert!((again.amount - amount).abs() <= amount * 1e-14, "{amount} became {again:?}");
    }
});
