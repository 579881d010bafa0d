//! A page's JSON-LD, microdata and Open Graph tags, and all that is read from them.
#![no_main]

mod edits;
mod outline;

use outline::Outline;
use webmcp_wasm_storefront::read::catalog::Catalog;
use webmcp_wasm_storefront::read::product::Product;
use webmcp_wasm_storefront::read::vocabulary::Key;
use webmcp_wasm_storefront::read::{breadcrumbs, price, search_action, text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let document = Outline::new(text);
    let catalog = Catalog::read(&document);
    catalog.main();
    for product in &catalog.products {
        check_product(&catalog, product);
        product.variants.iter().for_each(|variant| check_product(&catalog, variant));
    }
    for crumb in breadcrumbs::read(&catalog) {
        check_line(&crumb.name, text::LONGEST);
        crumb.url.iter().for_each(|url| check_url(url));
    }
    for template in search_action::templates(&document) {
        let origin =
            |query| url::Url::parse(&format!("{}{query}{}", template.before, template.after)).unwrap().origin();
        assert_eq!(origin("a"), origin("b"), "a query does not choose the site");
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let random = &mut fastrand::Rng::with_seed(seed.into());
    let grown = str::from_utf8(&data[..size]).ok().and_then(|text| edits::grow(text, random));
    match grown.filter(|grown| grown.len() <= max_size && random.u8(..4) > 0) {
        Some(grown) => {
            data[..grown.len()].copy_from_slice(grown.as_bytes());
            grown.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});

fn check_product(catalog: &Catalog, product: &Product) {
    let (graph, offer) = (&catalog.graph, &product.offer);
    for line in [&product.marks.name, &product.marks.sku, &offer.currency, &offer.availability].into_iter().flatten() {
        check_line(line, text::LONGEST);
    }
    product.text(graph, Key::Condition).iter().for_each(|line| check_line(line, text::LONGEST));
    product.text(graph, Key::Description).iter().for_each(|line| check_line(line, text::LONGEST_DESCRIPTION));
    product.marks.url.iter().chain(&product.image(graph)).for_each(|url| check_url(url));
    if let Some((low, high)) = offer.range() {
        assert!(price::RANGE.contains(&low) && price::RANGE.contains(&high) && low <= high, "{low} to {high}");
        assert!(offer.list_price.is_none_or(|before| before > high), "{high} was {:?}", offer.list_price);
        assert!(product.conflicting_price.is_none_or(|other| !(low..=high).contains(&other)), "no conflict");
    } else {
        assert!(offer.list_price.is_none() && product.conflicting_price.is_none(), "nothing to compare with");
    }
    if let Some(rating) = product.rating(graph) {
        assert!((0.0..=rating.best).contains(&rating.value), "{} of {}", rating.value, rating.best);
        assert!(rating.count.is_none_or(|count| count >= 1.0 && count.fract() == 0.0), "{:?} ratings", rating.count);
    }
}

fn check_line(line: &str, limit: usize) {
    assert!((1..=limit + 1).contains(&line.chars().count()) && line == line.trim() && !line.contains('\n'), "{line:?}");
}

fn check_url(url: &str) {
    assert!(url.starts_with("http://") || url.starts_with("https://"), "{url}");
}
