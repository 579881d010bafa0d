//! Values by an id that only grows. Smaller in wasm than std's maps, and quickest at its two ends.

use std::cell::Cell;
use std::collections::VecDeque;

/// Never zero.
pub fn next_id() -> u32 {
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    LAST.set(LAST.get() + 1);
    LAST.get()
}

pub struct Table<T>(VecDeque<(u32, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Table<T> {
    pub const fn new() -> Self {
        Self(VecDeque::new())
    }

    /// `id` must exceed every id in the table.
    pub fn push(&mut self, id: u32, value: T) {
        self.0.push_back((id, value));
    }

    fn index(&self, id: u32) -> Option<usize> {
        self.0.binary_search_by_key(&id, |entry| entry.0).ok()
    }

    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.index(id).map(|index| &mut self.0[index].1)
    }

    pub fn remove(&mut self, id: u32) -> Option<T> {
        self.0.remove(self.index(id)?).map(|entry| entry.1)
    }

    pub fn pop_oldest(&mut self) -> Option<T> {
        self.0.pop_front().map(|entry| entry.1)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
        assert_eq!(table.pop_oldest(), Some(20));
    }
}
