use std::rc::Rc;

use dioxus_core::use_hook;
use dioxus_signals::{ReadSignal, Signal, WritableExt};
use webmcp_wasm::{ToolInfo, on_tools};

/// The page's tools, sorted by name, whoever registered them. The list is empty at first, so that
/// hydration finds what the server rendered.
pub fn use_tools() -> ReadSignal<Rc<[ToolInfo]>> {
    let (tools, _subscription) = use_hook(|| {
        let mut shown = Signal::new(Rc::default());
        (ReadSignal::new(shown), Rc::new(on_tools(move |tools| shown.set(tools))))
    });
    tools
}
