//! The products that searches have shown. `get_product` fetches no address but a product's,
//! since a GET can change state too: `/logout`, `/?add-to-cart=7`.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::view::Summary;

const MAX_KNOWN: usize = 1000;

thread_local!(static KNOWN: RefCell<VecDeque<Summary>> = const { RefCell::new(VecDeque::new()) });

pub fn remember(products: &[Summary]) {
    KNOWN.with_borrow_mut(|known| {
        for product in products {
            known.retain(|it| (&it.url, &it.sku, &it.name) != (&product.url, &product.sku, &product.name));
            known.push_front(product.clone());
        }
        known.truncate(MAX_KNOWN);
    });
}

pub fn all() -> Vec<Summary> {
    KNOWN.with_borrow(|known| known.iter().cloned().collect())
}
