use crate::shop::Shop;
use crate::widgets::{Link, dead_end, focus_main};
use comet_rules::tools::UpdateLine;
use comet_rules::{Cart, Line, NO_PAYMENT, Order};
use yew::prelude::*;

/// The cart with its controls, for its page and for the drawer.
pub fn editable(shop: &Shop, cart: &Cart) -> Html {
    let controls = |line: &Line| {
        let set = |quantity| {
            let line_id = line.id.clone();
            shop.on(async move |shop, _| shop.update(UpdateLine { line_id, quantity }).await)
        };
        html! {
            <div class="controls">
                <div class="stepper">
                    <button aria-label={format!("One fewer {}", line.name)} onclick={set(line.quantity - 1)}>{ "−" }</button>
                    <span>{ line.quantity }</span>
                    <button aria-label={format!("One more {}", line.name)} onclick={set(line.quantity + 1)}>{ "+" }</button>
                </div>
                <button class="link" aria-label={format!("Remove {}", line.name)} onclick={set(0)}>{ "Remove" }</button>
            </div>
        }
    };
    let next_steps = html! {
        <>
            <Link to="/checkout" class="button">{ "Check out" }</Link>
            <button class="link" onclick={shop.on(async |shop, _| shop.clear().await)}>{ "Empty the cart" }</button>
        </>
    };
    bill(&cart.lines, controls, next_steps)
}

pub fn checkout(shop: &Shop, cart: &Cart) -> Html {
    let quote = cart.quote.clone();
    let onclick = shop.on(async move |shop, _| shop.place_order(quote).await.inspect(|_| focus_main()));
    bill(&cart.lines, |_| html! {}, html! { <button class="button" {onclick}>{ "Place order" }</button> })
}

pub fn order(order: &Order) -> Html {
    html! {
        <>
            <h1>{ format!("Thank you. Order {} is placed.", order.number) }</h1>
            { bill(&order.lines, |_| html! {}, html! { <Link to="/products" class="button">{ "Keep shopping" }</Link> }) }
        </>
    }
}

fn bill(lines: &[Line], controls: impl Fn(&Line) -> Html, next_steps: Html) -> Html {
    if lines.is_empty() {
        return dead_end("Your cart is empty.");
    }
    html! {
        <div class="bill">
            <ul class="lines">
                for line in lines {
                    <li key={line.id.as_str()}>
                        <img src={line.picture.clone()} alt="" width="80" height="80" />
                        <div>
                            <Link to={line.url.clone()}>{ &line.name }</Link>
                            <p>{ format!("{} × {}", line.quantity, line.price) }</p>
                            if let Some(shortage) = &line.shortage {
                                <p class="stock out">{ shortage }</p>
                            }
                            { controls(line) }
                        </div>
                        <span class="price">{ line.subtotal().to_string() }</span>
                    </li>
                }
            </ul>
            <div class="summary">
                <p class="total">{ "Total " }<strong>{ Line::total(lines).to_string() }</strong></p>
                { next_steps }
                <small>{ NO_PAYMENT }</small>
            </div>
        </div>
    }
}
