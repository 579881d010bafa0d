//! Takes out of a part what stable Rust has no flag to leave out.

use std::path::Path;

use anyhow::Result;
use walrus::{FunctionKind, Module};

/// A part aborts on a panic and prints nothing, so all that these functions pull in is dead weight.
const PANICS: [&str; 8] = [
    "9panicking",
    "slice_error_fail",
    "slice_index_fail",
    "unwrap_failed",
    "expect_failed",
    "capacity_overflow",
    "handle_alloc_error",
    "len_mismatch_fail",
];

pub fn for_part(wasm: &Path) -> Result<Module> {
    let mut module = Module::from_file(wasm)?;
    // The precompiled standard library lists reference types here, and wasm-bindgen would then use them.
    module.customs.remove_raw("target_features");
    for function in module.funcs.iter_mut() {
        let is_panic = function.name.as_ref().is_some_and(|name| PANICS.iter().any(|panic| name.contains(panic)));
        if let (true, FunctionKind::Local(body)) = (is_panic && never_returns(function), &mut function.kind) {
            let mut body = body.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(module)
}

/// `std::panicking` also holds functions that do return.
fn never_returns(function: &walrus::Function) -> bool {
    let FunctionKind::Local(body) = &function.kind else { return false };
    body.block(body.entry_block()).instrs.last().is_some_and(|(instruction, _)| instruction.is_unreachable())
}
