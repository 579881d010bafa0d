use super::{Front, layout, product};
use comet_rules::{Card, Choice, Filters, Listing, Page, counted};
use maud::{Markup, html};

pub fn page(front: Front, listing: &Listing) -> Markup {
    let Listing { title, filters, cards, advice, facets, sorts } = listing;
    html! {
        (layout::breadcrumbs(front, &[(title, front.url(&filters.url()))]))
        h1 { (title) }
        div.listing {
            section.filters aria-label="Filters" {
                @for facet in facets {
                    div { h2 { (facet.name) } (choices(front, &facet.choices)) }
                }
                (price_form(front, filters))
                @if filters.cleared() != *filters { a href=(front.url(&filters.cleared().url())) { "Clear filters" } }
            }
            section aria-labelledby="found" {
                div.toolbar {
                    h2 #found { (counted(cards.len(), "product")) }
                    nav aria-label="Sort" { (choices(front, sorts)) }
                }
                @if let Some(advice) = advice { (layout::dead_end(front, advice)) } @else { (grid(front, cards)) }
            }
        }
    }
}

fn choices(front: Front, choices: &[Choice]) -> Markup {
    html! {
        ul.chips {
            @for choice in choices {
                li { a.chip href=(front.url(&choice.url)) aria-current=(choice.chosen) { (choice.label) } }
            }
        }
    }
}

fn price_form(front: Front, filters: &Filters) -> Markup {
    let (path, fields) =
        Page::Listing(Filters { min_price: None, max_price: None, ..filters.clone() }).path_and_fields();
    html! {
        form.price-range method="get" action=(front.url(&path)) {
            h2 { "Price" }
            @for (name, value) in fields { input type="hidden" name=(name) value=(value); }
            input name="minPrice" inputmode="decimal" placeholder="Min" aria-label="Lowest price" value=[filters.min_price];
            input name="maxPrice" inputmode="decimal" placeholder="Max" aria-label="Highest price" value=[filters.max_price];
            button.button.quiet { "Apply" }
        }
    }
}

pub fn grid(front: Front, cards: &[Card]) -> Markup {
    html! {
        ul.grid {
            @for card @ Card { product, selection } in cards {
                li.card itemscope itemtype="https://schema.org/Product" data-mcp-tool="add_to_cart" data-mcp-product-id=(product.id) {
                    a itemprop="url" href=(front.url(&card.url())) {
                        (product::picture(product, selection))
                        h3 itemprop="name" { (product.name) }
                    }
                    (product::brand(product))
                    meta itemprop="sku" content=(product.id);
                    meta itemprop="description" content=(product.description);
                    div.price-row { (product::offer(product)) (product::rating(product)) }
                    (product::add_form(front, product, selection))
                }
            }
        }
    }
}
