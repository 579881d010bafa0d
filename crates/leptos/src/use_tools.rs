use std::ops::Deref;
use std::rc::Rc;

use reactive_graph::signal::{ReadSignal, signal};
use reactive_graph::traits::Set;
use send_wrapper::SendWrapper;
use webmcp_wasm::{ToolInfo, on_tools};
use webmcp_wasm_dom::has_document;

use crate::owned::keep_while_mounted;

/// A slice of [`ToolInfo`] that a signal can hold.
#[derive(Clone, Default)]
pub struct ToolList(Option<SendWrapper<Rc<[ToolInfo]>>>);

impl Deref for ToolList {
    type Target = [ToolInfo];

    fn deref(&self) -> &[ToolInfo] {
        self.0.as_ref().map_or(&[], |tools| tools)
    }
}

/// The page's tools, sorted by name, whoever registered them. The list is empty at first, so that
/// hydration finds what the server rendered.
///
/// ```
/// # use reactive_graph::prelude::*;
/// let tools = webmcp_leptos::use_tools();
/// let names = move || tools.get().iter().map(|tool| tool.name.clone()).collect::<Vec<_>>();
/// ```
pub fn use_tools() -> ReadSignal<ToolList> {
    let (tools, shown) = signal(ToolList::default());
    if has_document() {
        keep_while_mounted(on_tools(move |tools| drop(shown.try_set(ToolList(Some(SendWrapper::new(tools)))))));
    }
    tools
}
