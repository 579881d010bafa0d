//! Tools from a shop's markup, as the script tag loads them. This only converts the options.

use js_sys::{Array, Object, TypeError};
use wasm_bindgen::prelude::*;
use webmcp_wasm::values::{display, field, items};
use webmcp_wasm_storefront::{Action, Options, start};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
pub async fn storefront(options: JsValue) -> Result<(), JsValue> {
    let started = async { start(read_options(&options)?).await };
    started.await.map_err(|message| TypeError::new(&message).into())
}

/// Nobody awaits the script tag, so a mistake in it goes to the console.
#[wasm_bindgen(js_name = fromScriptTag)]
pub async fn from_script_tag(script: JsValue) {
    if let Err(message) = start(Options::from_script_tag(&script)).await {
        web_sys::console::error_1(&["webmcp: the script tag's storefront is off. ", &message].concat().into());
    }
}

fn read_options(options: &JsValue) -> Result<Options, String> {
    if !options.is_undefined() {
        expect_keys(options, "storefront's argument", &["read", "actions", "ignore"])?;
    }
    let actions = member(options, "actions", "an array", |it| Array::is_array(it).then(|| it.clone()))?;
    Ok(Options {
        read: member(options, "read", "true or false", JsValue::as_bool)?.unwrap_or(true),
        actions: items(actions.unwrap_or_default()).map(|it| read_action(&it)).collect::<Result<_, _>>()?,
        ignore: member(options, "ignore", "a CSS selector", JsValue::as_string)?,
    })
}

fn read_action(action: &JsValue) -> Result<Action, String> {
    if let Some(name) = action.as_string() {
        return Ok(Action::new(name));
    }
    expect_keys(action, "An action that is not just a name", &["name", "description", "consequential"])?;
    Ok(Action {
        name: member(action, "name", "text", JsValue::as_string)?.unwrap_or_default(),
        description: member(action, "description", "text", JsValue::as_string)?.filter(|it| !it.is_empty()),
        consequential: member(action, "consequential", "true or false", JsValue::as_bool)?.unwrap_or(false),
    })
}

/// A misspelt `consequential` must not pass unnoticed.
fn expect_keys(value: &JsValue, what: &str, known: &[&str]) -> Result<(), String> {
    let is_known = |key: JsValue| known.contains(&&*display(&key));
    if value.is_object() && Object::keys(value.unchecked_ref::<Object>()).iter().all(is_known) {
        return Ok(());
    }
    Err([what, " must be an object with only these members: ", &known.join(", ")].concat())
}

fn member<T>(object: &JsValue, key: &str, kind: &str, read: fn(&JsValue) -> Option<T>) -> Result<Option<T>, String> {
    let value = Some(field(object, key)).filter(|value| !value.is_undefined());
    value.map(|value| read(&value).ok_or_else(|| [key, " must be ", kind].concat())).transpose()
}
