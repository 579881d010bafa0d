//! The hooks where there is no page: on a server, and on the desktop, which also runs effects.
#![cfg(not(target_family = "wasm"))]

use std::cell::RefCell;
use std::rc::Rc;

use dioxus_core::{Element, NoOpMutations, VNode, VirtualDom};
use webmcp_dioxus::{ToolState, use_tool, use_tools};
use webmcp_wasm::{Tool, plain};

type Renders = Rc<RefCell<Vec<(ToolState, usize)>>>;

fn app(renders: Renders) -> Element {
    let state = use_tool(Tool::new("count", "Count.", plain(|()| Ok(1))));
    renders.borrow_mut().push((state(), use_tools()().len()));
    VNode::empty()
}

#[test]
fn nothing_is_registered_and_nothing_renders_again() {
    let renders = Renders::default();
    let mut dom = VirtualDom::new_with_props(app, renders.clone());
    dom.rebuild_in_place();
    dom.render_immediate(&mut NoOpMutations);
    drop(dom);
    assert_eq!(renders.take(), [(ToolState::default(), 0)]);
}
