//! The crate's one kind of hash table, as each further kind would link its own code.

pub type Index = rustc_hash::FxHashMap<String, usize>;

/// A set of texts.
#[derive(Default)]
pub struct Seen(Index);

impl Seen {
    /// True the first time.
    pub fn insert(&mut self, text: &str) -> bool {
        !self.0.contains_key(text) && self.0.insert(text.into(), 0).is_none()
    }
}
