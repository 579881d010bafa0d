//! Member names and selectors as JavaScript strings. Making one costs more than the DOM access that it is for:
//! without this cache, a page update beside 50 tool forms takes 89 µs in place of 76.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use wasm_bindgen::JsValue;

/// A prime, as literals lie at regular distances.
const SLOTS: usize = 509;

pub struct Word {
    text: Box<str>,
    value: JsValue,
}

impl Deref for Word {
    type Target = JsValue;

    fn deref(&self) -> &JsValue {
        &self.value
    }
}

thread_local!(static RECENT: RefCell<[Option<Rc<Word>>; SLOTS]> = const { RefCell::new([const { None }; SLOTS]) });

/// A literal keeps its address, so that picks its slot. Any other text merely misses.
pub fn word(text: &str) -> Rc<Word> {
    RECENT.with_borrow_mut(|recent| match &mut recent[text.as_ptr() as usize % SLOTS] {
        Some(word) if *word.text == *text => word.clone(),
        slot => slot.insert(Rc::new(Word { text: text.into(), value: text.into() })).clone(),
    })
}
