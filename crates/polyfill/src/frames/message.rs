//! What frames say to each other. A message may be forged or malformed, so every field is read as untrusted.

use js_sys::{Array, Function, Object, Reflect};
use wasm_bindgen::prelude::*;
use webmcp_wasm_dom::js;

/// The field that the shell looks for. Its value changes when the protocol does.
const MARK: &str = "webmcpWasm";
const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    // Between windows, where the browser names the sender. These hold nothing about tools.
    /// `id`, and `index` and `origin` unless it is about the sender: does your frame's `allow` admit it?
    Ask,
    /// `id`, `allowed`
    Answer,
    /// `instance`: send me a link.
    Knock,
    /// `instance`, and the `port` on which the sender will speak.
    Link,
    /// There will be no link.
    Refuse,

    // On a link's port.
    /// A tool's `id` and definition.
    Tool,
    /// `name`
    Gone,
    /// Those were all my tools, and `paths` lead to the frames that I am linked to.
    Synced,
    /// `id`: fire `toolchange`, then acknowledge.
    Change,
    /// `id`
    Acknowledge,
    /// `id`, `name`, `tool` (the registration's id), `input`
    Call,
    /// `id`
    Cancel,
    /// `id`, and `text` or else the error's `name` and `message`.
    Result,
    /// My document is going away.
    Bye,

    /// From a parent window, whose shell sends it: the script is here now, so ask again.
    Here,
}

#[derive(Clone)]
pub struct Message(pub JsValue);

impl Message {
    pub fn new(kind: Kind, fields: &[(&str, &JsValue)]) -> Self {
        let mut message = js::record(fields);
        // A page without this script may hear it, and many parse every message. This array reads as the text "{}".
        if kind == Kind::Ask {
            message = Object::assign(&Array::of1(&"{}".into()), message.unchecked_ref::<Object>()).into();
        }
        js::set_field(&message, MARK, &VERSION.into());
        js::set_field(&message, "kind", &(kind as u32).into());
        Self(message)
    }

    pub fn has_our_version(&self) -> bool {
        self.number(MARK) == VERSION
    }

    pub fn kind(&self) -> Option<Kind> {
        use Kind::*;
        let kinds = [
            Ask,
            Answer,
            Knock,
            Link,
            Refuse,
            Tool,
            Gone,
            Synced,
            Change,
            Acknowledge,
            Call,
            Cancel,
            Result,
            Bye,
            Here,
        ];
        kinds.get(self.get("kind").as_f64()? as usize).copied()
    }

    pub fn get(&self, key: &str) -> JsValue {
        js::field(&self.0, key)
    }

    pub fn number(&self, key: &str) -> u32 {
        js::whole_number(&self.get(key))
    }

    pub fn text(&self, key: &str) -> String {
        self.get(key).as_string().unwrap_or_default()
    }

    /// Delivered only if `window` still shows a document of `origin`, which may be `*`.
    pub fn post(&self, window: &JsValue, origin: &str) {
        let port = self.get("port");
        let transfer = if port.is_undefined() { Array::new() } else { Array::of1(&port) };
        let arguments = Array::of3(&self.0, &origin.into(), &transfer);
        let _ = Reflect::apply(js::field(window, "postMessage").unchecked_ref::<Function>(), window, &arguments);
    }
}
