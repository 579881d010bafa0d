//! A stable sort that does only as much as is asked of it: a list shows ten of its thousand products.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// Gives positions in a list, by number and then by name. What has no number comes last.
#[derive(Default)]
pub struct Order(BinaryHeap<Entry>);

impl Order {
    /// Adds the next position.
    pub fn push(&mut self, number: Option<f64>, name: String) {
        self.0.push(Entry { number: number.unwrap_or(f64::INFINITY), name, position: self.0.len() });
    }
}

impl Iterator for Order {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.0.pop().map(|entry| entry.position)
    }
}

#[derive(PartialEq)]
struct Entry {
    number: f64,
    name: String,
    position: usize,
}

impl Eq for Entry {}

/// Reversed, since the heap gives its greatest first.
impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_number = other.number.total_cmp(&self.number);
        by_number.then_with(|| other.name.cmp(&self.name)).then(other.position.cmp(&self.position))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_before_names_and_equals_keep_their_order() {
        let mut order = Order::default();
        for (number, name) in [(None, ""), (Some(2.0), "b"), (Some(-3.0), ""), (Some(2.0), "a"), (Some(2.0), "b")] {
            order.push(number, name.into());
        }
        assert_eq!(order.collect::<Vec<_>>(), [2, 3, 1, 4, 0]);
    }
}
