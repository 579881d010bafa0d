//! What frames say to each other. A message may be forged or malformed, so every field is read as untrusted.

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;
use web_sys::Window;
use webmcp_wasm_dom::js;

/// The field that the shell looks for. Its value changes when the protocol does.
const MARK: &str = "webmcpWasm";
const VERSION: u32 = 1;

/// Two sites may run different releases, so a kind keeps its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind(u32);

/// Between windows, where the browser names the sender. These hold nothing about tools.
impl Kind {
    /// `id`, and `index` and `origin` unless it is about the sender: does your frame's `allow` admit it?
    pub const ASK: Self = Self(0);
    /// `id`, `allowed`
    pub const ANSWER: Self = Self(1);
    /// `instance`: send me a link.
    pub const KNOCK: Self = Self(2);
    /// `instance`, and the `port` on which the sender will speak.
    pub const LINK: Self = Self(3);
    /// There will be no link.
    pub const REFUSE: Self = Self(4);
}

/// On a link's port.
impl Kind {
    /// A `tool`: its `id` and definition.
    pub const TOOL: Self = Self(5);
    /// `name`
    pub const GONE: Self = Self(6);
    /// Those were all my tools, and `paths` lead to the frames that I am linked to.
    pub const SYNCED: Self = Self(7);
    /// `id`: fire `toolchange`, then acknowledge.
    pub const CHANGE: Self = Self(8);
    /// `id`
    pub const ACKNOWLEDGE: Self = Self(9);
    /// `id`, `name`, `tool` (the registration's id), `input`
    pub const CALL: Self = Self(10);
    /// `id`
    pub const CANCEL: Self = Self(11);
    /// `id`, and `text` or else the error's `name` and `message`.
    pub const RESULT: Self = Self(12);
    /// My document is going away.
    pub const BYE: Self = Self(13);
}

#[derive(Clone)]
pub struct Message(pub JsValue);

impl Message {
    pub fn new(kind: Kind, fields: &[(&str, &JsValue)]) -> Self {
        let mut message = js::record(fields);
        // A page without this script may hear it, and many parse every message. This array reads as the text "{}".
        if kind == Kind::ASK {
            message = Object::assign(&Array::of1(&"{}".into()), message.unchecked_ref::<Object>()).into();
        }
        js::set_field(&message, MARK, &VERSION.into());
        js::set_field(&message, "kind", &kind.0.into());
        Self(message)
    }

    pub fn has_our_version(&self) -> bool {
        self.number(MARK) == VERSION
    }

    /// A shell's greeting has none.
    pub fn kind(&self) -> Option<Kind> {
        self.get("kind").as_f64().map(|number| Kind(number as u32))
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
    pub fn post(&self, window: &Window, origin: &str) {
        let port = self.get("port");
        let transfer = if port.is_undefined() { Array::new() } else { Array::of1(&port) };
        // A page may have replaced its `postMessage`. Whoever waits for that frame gives up in time.
        let _ = window.post_message_with_transfer(&self.0, origin, &transfer);
    }
}
