//! What a browser already has, and would cost tens of kilobytes to link.

pub(crate) use platform::{Pattern, parse_float};

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod platform {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = RegExp)]
        pub(crate) type Pattern;

        #[wasm_bindgen(constructor, catch, js_class = "RegExp")]
        fn with_flags(source: &str, flags: &str) -> Result<Pattern, JsValue>;

        #[wasm_bindgen(method, catch)]
        fn test(this: &Pattern, text: &str) -> Result<bool, JsValue>;

        #[wasm_bindgen(js_name = parseFloat)]
        pub(crate) fn parse_float(text: &str) -> f64;
    }

    impl Pattern {
        pub(crate) fn compile(source: &str, flags: &str) -> Option<Self> {
            Self::with_flags(source, flags).ok()
        }

        /// `None` when the engine gives up, as some do on a long text.
        pub(crate) fn matches(&self, text: &str) -> Option<bool> {
            self.test(text).ok()
        }
    }
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
mod platform {
    pub(crate) struct Pattern(regress::Regex);

    impl Pattern {
        pub(crate) fn compile(source: &str, flags: &str) -> Option<Self> {
            regress::Regex::with_flags(source, flags).ok().map(Self)
        }

        pub(crate) fn matches(&self, text: &str) -> Option<bool> {
            Some(self.0.find(text).is_some())
        }
    }

    pub(crate) fn parse_float(text: &str) -> f64 {
        text.parse().unwrap_or(f64::NAN)
    }
}
