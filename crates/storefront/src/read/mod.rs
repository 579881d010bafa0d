//! From a page's structured data to its products. This module sees the page only as a [`Document`],
//! so it also runs outside a browser.

pub mod address;
pub mod breadcrumbs;
pub mod catalog;
mod distinct;
mod document;
mod graph;
mod host;
pub mod index;
mod json_ld;
mod links;
mod microdata;
pub mod offer;
mod open_graph;
pub mod order;
pub mod price;
pub mod product;
pub mod search_action;
pub mod text;
pub mod vocabulary;

pub use document::{Attribute, Budget, Document, Element, Query};
