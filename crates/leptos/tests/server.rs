//! The hooks where there is no page.
#![cfg(not(target_family = "wasm"))]

use reactive_graph::owner::Owner;
use reactive_graph::traits::GetUntracked;
use webmcp_leptos::{ToolState, use_tool, use_tools};
use webmcp_wasm::Tool;

#[test]
fn a_server_makes_no_tool_and_may_clean_up_on_another_thread() {
    let request = Owner::new();
    let (state, tools) = request.with(|| (use_tool(|| -> Tool { panic!("made on the server") }), use_tools()));
    let rest = std::thread::spawn(move || {
        assert_eq!(state.get_untracked(), ToolState::default());
        assert!(tools.get_untracked().is_empty());
        request.cleanup();
    });
    rest.join().unwrap();
}
