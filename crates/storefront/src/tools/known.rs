//! The products that searches have shown. `get_product` fetches no address but a product's,
//! since a GET can change state too: `/logout`, `/?add-to-cart=7`.

use std::cell::RefCell;

use super::view::Summary;

const MAX_KNOWN: usize = 1000;

thread_local!(static KNOWN: RefCell<Vec<Summary>> = const { RefCell::new(Vec::new()) });

pub fn remember(product: Summary) {
    KNOWN.with_borrow_mut(|known| {
        let earlier = known.iter().position(|it| it.marks == product.marks);
        if let Some(at) = earlier.or((known.len() == MAX_KNOWN).then_some(0)) {
            known.remove(at);
        }
        known.push(product);
    });
}

pub fn all() -> Vec<Summary> {
    KNOWN.with_borrow(Vec::clone)
}
