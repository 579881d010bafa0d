//! Each likely mistake gets an error at the user's code that names the fix.
#![cfg(not(target_arch = "wasm32"))]

#[test]
fn mistakes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
