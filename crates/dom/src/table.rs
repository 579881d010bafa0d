//! Values by an id that only grows. With three value types, a module is 1.6 KB smaller (brotli) than with
//! `HashMap`, which loses the order, and 5.2 KB smaller than with `BTreeMap`.

use std::sync::atomic::{AtomicU32, Ordering};

/// Never zero.
pub fn next_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

pub struct Table<T> {
    /// A removal leaves a gap until half are gaps, so that it takes constant time on average.
    entries: Vec<(u32, Option<T>)>,
    len: usize,
}

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), len: 0 }
    }

    /// `id` must exceed every id in the table.
    pub fn push(&mut self, id: u32, value: T) {
        self.entries.push((id, Some(value)));
        self.len += 1;
    }

    fn slot(&mut self, id: u32) -> Option<&mut Option<T>> {
        let index = self.entries.binary_search_by_key(&id, |entry| entry.0).ok()?;
        Some(&mut self.entries[index].1)
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.slot(id)?.as_mut()
    }

    pub fn remove(&mut self, id: u32) -> Option<T> {
        let value = self.slot(id)?.take()?;
        self.len -= 1;
        if self.len <= self.entries.len() / 2 {
            self.entries.retain(|entry| entry.1.is_some());
        }
        Some(value)
    }

    pub fn into_values(self) -> impl Iterator<Item = T> {
        self.entries.into_iter().filter_map(|entry| entry.1)
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_leaves_once_and_the_rest_stay() {
        let mut table = Table::new();
        for id in [2, 5, 9] {
            table.push(id, id * 10);
        }
        assert_eq!([table.remove(5), table.remove(5), table.remove(3)], [Some(50), None, None]);
        assert_eq!(table.get_mut(9), Some(&mut 90));
        assert_eq!(table.remove(2), Some(20));
        assert_eq!(table.into_values().collect::<Vec<_>>(), [90]);
    }
}
