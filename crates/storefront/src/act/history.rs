//! What earlier calls learnt of the open page's forms. It goes when they do.

use js_sys::WeakMap;

pub struct History {
    /// Each select's options so far. Themes take out those that do not go with the last choice.
    pub options: WeakMap,
    /// For each form, by control name: what it held `before` any call, and what was last `written`.
    pub writes: WeakMap,
}

thread_local!(pub static HISTORY: History = History { options: WeakMap::new(), writes: WeakMap::new() });
