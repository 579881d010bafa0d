//! What can be done in the shop. Buttons and tools call the same methods, and each method
//! returns once the page shows its outcome.

use crate::server;
use crate::state::{Change, Notice, State};
use comet_rules::api::{AddVariant, ClearCart, LoadPage, PlaceOrder, Request};
use comet_rules::tools::{Added, Receipt, UpdateLine, Updated};
use comet_rules::{Content, Page, Reason, Refusal, Screen, Selection};
use gloo::utils::{history, window};
use std::rc::Rc;
use tokio::sync::{Mutex, Notify};
use wasm_bindgen::JsValue;
use yew::prelude::*;

#[derive(Clone)]
pub struct Shop {
    state: UseReducerDispatcher<State>,
    /// Actions take turns, so that a slow answer cannot paint over a newer one.
    turn: Rc<Mutex<()>>,
    drawn: Rc<Notify>,
}

impl PartialEq for Shop {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.turn, &other.turn)
    }
}

#[hook]
pub fn use_shop() -> Shop {
    use_context().expect("App provides the shop")
}

fn current_url() -> String {
    let location = window().location();
    location.pathname().unwrap_or_default() + &location.search().unwrap_or_default()
}

impl Shop {
    pub fn new(state: UseReducerDispatcher<State>) -> Self {
        Self { state, turn: Rc::default(), drawn: Rc::default() }
    }

    /// Asks the server. An outage is shown to the person, whoever met it.
    pub async fn ask<R: Request>(&self, request: R) -> Result<R::Reply, Refusal> {
        server::send(&request).await.inspect_err(|refusal| {
            if refusal.code == Reason::Unavailable {
                self.report(refusal);
            }
        })
    }

    /// Fetches a page without going there.
    pub async fn peek(&self, place: String) -> Result<Rc<Screen>, Refusal> {
        match self.ask(LoadPage { place }).await? {
            Screen { content: Content::Problem(refusal), .. } => Err(refusal),
            screen => Ok(screen.into()),
        }
    }

    /// Goes to a page. If there is none at `place`, the person stays where they are.
    pub async fn open(&self, place: String) -> Result<Rc<Screen>, Refusal> {
        let _turn = self.turn.lock().await;
        let screen = self.peek(place).await?;
        let path = window().location().pathname().unwrap_or_default();
        if screen.url != current_url() {
            // Browsers limit how often history may change; past that, only the address lags.
            let _ = history().replace_state(&window().scroll_y().unwrap_or(0.0).into(), "");
            let _ = history().push_state_with_url(&JsValue::NULL, "", Some(&screen.url));
        }
        self.draw(Change::Arrived(screen.clone())).await;
        if screen.url.split('?').next() != Some(&path) {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        Ok(screen)
    }

    /// Shows the page that the address names: at the start, and after Back or Forward.
    pub async fn follow_history(&self) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        let screen = self.ask(LoadPage { place: current_url() }).await?;
        self.draw(Change::Arrived(screen.into())).await;
        if let Some(scrolled) = history().state().ok().and_then(|state| state.as_f64()) {
            window().scroll_to_with_x_and_y(0.0, scrolled);
        }
        Ok(())
    }

    /// Loads the current page again, with the newest cart, prices and stock.
    pub async fn refresh(&self) -> Result<Rc<Screen>, Refusal> {
        let _turn = self.turn.lock().await;
        let screen = Rc::new(self.ask(LoadPage { place: current_url() }).await?);
        self.draw(Change::Refreshed(screen.clone())).await;
        Ok(screen)
    }

    /// Chooses options on the product page that is open.
    pub fn select(&self, product: &str, selection: Selection) {
        let url = Page::Product(product.to_owned(), selection.clone()).url();
        let _ = history().replace_state_with_url(&JsValue::NULL, "", Some(&url));
        self.apply(Change::Selected(selection));
    }

    pub async fn add(&self, product: String, options: Selection, quantity: u32) -> Result<Added, Refusal> {
        self.write(AddVariant { product, options, quantity }, |added| &added.message).await
    }

    pub async fn update(&self, line: UpdateLine) -> Result<Updated, Refusal> {
        self.write(line, |updated| &updated.message).await
    }

    pub async fn clear(&self) -> Result<Updated, Refusal> {
        self.write(ClearCart {}, |updated| &updated.message).await
    }

    /// Orders the cart that `quote` names, and opens the order's page.
    pub async fn place_order(&self, quote: String) -> Result<Receipt, Refusal> {
        let receipt = self
            .write(PlaceOrder { quote }, |receipt| &receipt.message)
            .await
            .inspect_err(|refusal| self.report(refusal))?;
        let _ = self.open(Page::Order(receipt.order_id).url()).await;
        Ok(receipt)
    }

    async fn write<R: Request>(&self, request: R, message: fn(&R::Reply) -> &str) -> Result<R::Reply, Refusal> {
        let outcome = {
            let _turn = self.turn.lock().await;
            self.ask(request).await
        };
        match &outcome {
            Ok(reply) => self.apply(Change::Notice(Some(Notice::Done(message(reply).to_owned())))),
            Err(refusal) if refusal.code == Reason::Unavailable => return outcome,
            Err(_) => {}
        }
        // A failure here must not hide a write that worked, or the caller would repeat it.
        let _ = self.refresh().await;
        outcome
    }

    /// Runs an action for the person, and shows them its refusal, if any.
    pub fn spawn<T>(&self, action: impl AsyncFnOnce(&Self) -> Result<T, Refusal> + 'static) {
        let shop = self.clone();
        yew::platform::spawn_local(async move {
            if let Err(refusal) = action(&shop).await {
                shop.report(&refusal);
            }
        });
    }

    /// An event handler that runs `action` in place of what the browser would do.
    pub fn on<E: AsRef<Event> + 'static, T>(
        &self,
        action: impl AsyncFnOnce(&Self, E) -> Result<T, Refusal> + Clone + 'static,
    ) -> Callback<E> {
        let shop = self.clone();
        Callback::from(move |event: E| {
            event.as_ref().prevent_default();
            let action = action.clone();
            shop.spawn(async move |shop| action(shop, event).await);
        })
    }

    /// An event handler that changes only what is on the screen.
    pub fn on_change<E>(&self, change: fn() -> Change) -> Callback<E> {
        let shop = self.clone();
        Callback::from(move |_| shop.apply(change()))
    }

    pub fn apply(&self, change: Change) {
        self.state.dispatch(change);
    }

    fn report(&self, refusal: &Refusal) {
        self.apply(Change::Notice(Some(Notice::Problem(refusal.message.clone()))));
    }

    async fn draw(&self, change: Change) {
        let drawn = self.drawn.notified();
        self.apply(change);
        drawn.await;
    }

    pub fn mark_drawn(&self) {
        self.drawn.notify_waiters();
    }
}
