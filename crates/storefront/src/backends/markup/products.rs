//! Finds a product wherever the shop has shown it, and reads its own page.

use std::cell::RefCell;
use std::rc::Rc;

use webmcp_wasm::ToolError;

use super::lookup::{is_own_page, pick};
use super::memory::Memory;
use super::offer::{Offer, TOOL};
use super::search;
use crate::act::annotation::Annotation;
use crate::errors::cannot_act;
use crate::page::{self, Page, fetch};
use crate::read::address::is_same_page;
use crate::shop::naming::note_of;
use crate::shop::{Addition, Product, Query};
use crate::view::{self, Elements, View};

/// A product as one page describes it, and that page's means of adding it.
type Sighting = (Product, Option<Offer>);

/// The product's page that was last fetched. Looking a product up, asking about it and adding it follow at once
/// on one another, and take one request between them.
#[derive(Default)]
pub struct LastPage(RefCell<Option<(String, Rc<Page>)>>);

impl LastPage {
    pub fn forget(&self) {
        self.0.take();
    }

    fn at(&self, url: &str) -> Option<Rc<Page>> {
        self.0.borrow().as_ref().filter(|(own, _)| own == url).map(|(_, page)| page.clone())
    }

    async fn fetch(&self, url: &str) -> Result<Rc<Page>, ToolError> {
        let page = Rc::new(fetch::page(url).await?);
        self.0.replace(Some((url.into(), page.clone())));
        Ok(page)
    }
}

pub async fn find(memory: &Memory, last: &LastPage, id: &str) -> Result<Option<Product>, ToolError> {
    last.forget();
    let page = Rc::new(Page::current());
    let (listed, offer) = match sight(&page, id)? {
        Some(sighting) => sighting,
        None => match find_elsewhere(memory, &page, id).await? {
            Some(listed) => (listed, None),
            None => return Ok(None),
        },
    };
    // A card says little, and the product's own page says the rest.
    let sighting = match listed.url.as_ref().filter(|url| is_other_page(&page, url)) {
        None => (listed, offer),
        Some(url) => match last.fetch(url).await.and_then(|own| sight_own(&own, &listed, url)) {
            Ok(Some((own, own_offer))) => (Product { id: listed.id, url: listed.url, ..own }, own_offer.or(offer)),
            _ => {
                let unread = "Its own page could not be read, so this is what the list says.";
                (Product { note: note_of([Some(unread.into()), listed.note.clone()]), ..listed }, offer)
            }
        },
    };
    Ok(Some(complete(memory, sighting)))
}

pub fn find_main(memory: &Memory) -> Result<Option<Product>, ToolError> {
    let page = Rc::new(Page::current());
    let sighting = view::read(&page, |view| Some(sighting_at(&page, view, view.main()?)))?;
    Ok(sighting.map(|sighting| complete(memory, sighting)))
}

fn complete(memory: &Memory, (mut product, offer): Sighting) -> Product {
    if let Some(offer) = offer {
        offer.describe(&mut product);
    }
    memory.remember(std::slice::from_ref(&product));
    product
}

/// Among what the tools have shown, then by the shop's search, and last in its whole catalogue.
async fn find_elsewhere(memory: &Memory, page: &Page, id: &str) -> Result<Option<Product>, ToolError> {
    let among = |products: &[Product]| pick(page, products, id).map(|at| at.map(|at| products[at].clone()));
    if let Some(known) = memory.read(|known| among(&known.products))? {
        return Ok(Some(known));
    }
    // A shop that could not be read must not pass for one that lacks the product.
    let mut verdict = Ok(None);
    for query in [Some(id.into()), None] {
        match search::find(memory, &Query { query, limit: u32::MAX, ..Query::default() }).await {
            Ok(found) => match among(&found.products)? {
                None => {}
                listed => return Ok(listed),
            },
            Err(error) => verdict = Err(error),
        }
    }
    verdict
}

/// The open page's offer where it will do, since the theme's scripts run there. Otherwise that of the product's own page.
pub async fn offer_for(addition: &Addition, last: &LastPage) -> Result<Offer, ToolError> {
    let (page, product) = (Rc::new(Page::current()), &addition.product);
    let variant_url =
        addition.variant.as_ref().and_then(|it| it.url.as_ref()).filter(|it| Some(*it) != product.url.as_ref());
    // With no option to set, only its own page tells a variant from the others.
    let needs_own_page = variant_url.is_some() && addition.options.is_empty() && product.variants.len() > 1;
    let here = sight(&page, &product.id)?.and_then(|(_, offer)| offer).filter(|_| !needs_own_page);
    let url = variant_url.or(product.url.as_ref().filter(|url| is_other_page(&page, url)));
    let Some(url) = url.filter(|url| page::is_same_origin(url) && !here.as_ref().is_some_and(|it| it.takes(addition)))
    else {
        return here.ok_or_else(no_offer);
    };
    let listed = match addition.variant.as_ref().filter(|_| variant_url.is_some()) {
        Some(variant) => &Product { sku: variant.sku.clone(), ..product.summary() },
        None => product,
    };
    let own = match last.at(url) {
        Some(own) => own,
        None => last.fetch(url).await?,
    };
    let there = sight_own(&own, listed, url)?.and_then(|(_, offer)| offer);
    match there.map(|offer| if variant_url.is_some() { offer.for_one_variant() } else { offer }) {
        Some(there) if there.takes(addition) || here.is_none() => Ok(there),
        _ => here.ok_or_else(no_offer),
    }
}

fn no_offer() -> ToolError {
    cannot_act("the product's page offers no way to add it, as when it is sold out")
}

fn is_other_page(page: &Page, url: &str) -> bool {
    page::is_same_origin(url) && !is_same_page(&page.url, url)
}

fn sighting_at(page: &Rc<Page>, view: &View, at: usize) -> Sighting {
    (view.details(at), Offer::new(page.clone(), view.annotations(at, &Elements::of(TOOL))))
}

/// Looks among a page's products, and then among the ids that its annotations give.
fn sight(page: &Rc<Page>, id: &str) -> Result<Option<Sighting>, ToolError> {
    view::read(page, |view| {
        if let Some(at) = pick(page, &view.products, id)? {
            return Ok(Some(sighting_at(page, view, at)));
        }
        let mut annotated = Annotation::all(page, TOOL);
        annotated.retain(|it| it.product_id() == Some(id));
        let Some(first) = annotated.first() else { return Ok(None) };
        let elements = Elements::of(TOOL);
        let owns = |&at: &usize| view.annotations(at, &elements).iter().any(|it| it.element == first.element);
        Ok(Some(match (0..view.products.len()).find(owns) {
            Some(at) => sighting_at(page, view, at),
            None => (
                Product { id: id.into(), name: first.label(page), ..Product::default() },
                Offer::new(page.clone(), annotated),
            ),
        }))
    })?
}

/// `None` if the page is about something else.
fn sight_own(page: &Rc<Page>, listed: &Product, url: &str) -> Result<Option<Sighting>, ToolError> {
    view::read(page, |view| {
        let main = view.main().filter(|&at| is_own_page(page, &view.products[at], listed, url))?;
        Some(sighting_at(page, view, main))
    })
}
