//! What every tool works with: the owner's settings, the shop, and the call.

use std::cell::RefCell;
use std::rc::Rc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use webmcp_wasm::ToolError;

use crate::act::watch::Watch;
use crate::backends::markup::Markup;
use crate::backends::site::Site;
use crate::backends::woocommerce::WooCommerce;
use crate::caller::Caller;
use crate::convert::from_js;
use crate::options::Action;
use crate::page::{self, Page};
use crate::shop::Shop;

/// All that the owner has switched on so far.
#[derive(Deserialize)]
pub struct Settings {
    /// Those that annotated elements offer, and no cart tool.
    pub actions: Vec<Action>,
    ignore: Vec<String>,
    #[serde(default, with = "serde_wasm_bindgen::preserve")]
    shop: JsValue,
}

#[derive(Default)]
pub struct State {
    shop: RefCell<Option<Rc<dyn Shop>>>,
    pub watch: RefCell<Option<Rc<Watch>>>,
    /// The listings whose addresses results have given, which `navigate` may open.
    pub listings: RefCell<Vec<String>>,
}

thread_local!(static STATE: Rc<State> = Rc::default());

/// One call's view of the storefront.
pub struct Tools {
    pub settings: Settings,
    pub state: Rc<State>,
    pub caller: Caller,
}

pub type Answer = Result<JsValue, ToolError>;

pub fn use_shop(shop: Rc<dyn Shop>) {
    STATE.with(|state| state.shop.replace(Some(shop)));
}

impl Tools {
    pub fn new(settings: JsValue, caller: Caller) -> Result<Self, String> {
        let settings: Settings = from_js(settings)?;
        page::fence_off(&settings.ignore);
        Ok(Self { settings, state: STATE.with(Rc::clone), caller })
    }

    pub async fn shop(&self) -> Result<Rc<dyn Shop>, ToolError> {
        if self.settings.shop.is_object() {
            return Ok(Rc::new(Site(self.settings.shop.clone())));
        }
        let known = self.state.shop.borrow().clone();
        if let Some(shop) = known {
            return Ok(shop);
        }
        let shop: Rc<dyn Shop> = match WooCommerce::find_on(&Page::current()).await? {
            Some(shop) => Rc::new(shop),
            None => Rc::new(Markup::new()),
        };
        Ok(self.state.shop.borrow_mut().get_or_insert(shop).clone())
    }
}

/// The SDK has checked it against the schema.
pub fn read_input<T: DeserializeOwned>(input: JsValue) -> Result<T, ToolError> {
    from_js(input).map_err(ToolError::invalid_input)
}
