//! From a page's structured data to its products.

pub mod breadcrumbs;
pub mod catalog;
pub mod fetch;
mod graph;
mod json_ld;
mod microdata;
pub mod offer;
mod open_graph;
mod price;
pub mod product;
pub mod search;
pub mod vocabulary;

use std::collections::BinaryHeap;

/// A stable sort from low to high, with what has no number last.
pub fn sort_by_number<T: Copy>(items: &mut Vec<T>, number: impl Fn(&T) -> Option<f64>) {
    // Flipping the bits of a negative float makes their order as integers the floats' own.
    let rank = |number: f64| (number.to_bits() as i64) ^ if number < 0.0 { i64::MAX } else { 0 };
    let ranks = items.iter().enumerate().map(|(at, item)| (number(item).map_or(i64::MAX, rank), at));
    // A heap links a fraction of the code that `slice::sort` does.
    *items = ranks.collect::<BinaryHeap<_>>().into_sorted_vec().iter().map(|&(_, at)| items[at]).collect();
}
