//! Takes out of a part what stable Rust has no flag to leave out.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use walrus::ir::{Br, BrIf, Instr, InstrLocId, InstrSeqId, Value, Visitor, dfs_in_order};
use walrus::{
    ConstExpr, Data, DataKind, ElementItems, ExportItem, Function, FunctionId, FunctionKind, LocalFunction, Module,
};

/// A part traps on a panic and prints nothing, so all that these functions pull in is dead weight.
const PANICS: [&str; 7] =
    ["panic", "_fail", "capacity_overflow", "handle_alloc_error", "handle_error", "rust_oom", "rust_begin_unwind"];

pub fn for_part(wasm: &Path) -> Result<Module> {
    let mut module = Module::from_file(wasm)?;
    // The precompiled standard library lists reference types here, and wasm-bindgen would then use them.
    module.customs.remove_raw("target_features");
    trap_in(&mut module, is_panic);
    // The function table keeps the formatters of panic messages alive, even with nothing left to start one.
    if !starts_formatting(&module) {
        trap_in(&mut module, is_formatter);
    }
    for id in module.data.iter().map(Data::id).collect::<Vec<_>>() {
        let data = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = data.kind {
            erase_locations(&mut data.value, address as usize);
        }
    }
    Ok(module)
}

/// Zeroes each panic's place in the source, and its path, which may name the builder's folders.
/// A `Location` is the address and length of a NUL-terminated path, then a line and a column.
fn erase_locations(data: &mut [u8], address: usize) {
    let original = data.to_vec();
    let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|byte| original[at + byte])) as usize;
    for at in (0..original.len().saturating_sub(15)).step_by(4) {
        let Some(start) = word(at).checked_sub(address) else { continue };
        let path = start..start + word(at + 4) + 1;
        if original.get(path.clone()).is_some_and(is_path) {
            data[path].fill(0);
            data[at..at + 16].fill(0);
        }
    }
}

fn is_path(text: &[u8]) -> bool {
    text.strip_suffix(b".rs\0").is_some_and(|stem| stem.contains(&b'/') && !stem.contains(&0))
}

fn name(function: &Function) -> &str {
    function.name.as_deref().unwrap_or_default()
}

fn is_panic(function: &Function) -> bool {
    let FunctionKind::Local(body) = &function.kind else { return false };
    let is_std = ["4core", "5alloc", "3std", "__rust"].iter().any(|library| name(function).contains(library));
    is_std && PANICS.iter().any(|panic| name(function).contains(panic)) && never_returns(body)
}

/// Names alone would also match functions that catch or count panics.
fn never_returns(body: &LocalFunction) -> bool {
    struct Exits {
        outermost: InstrSeqId,
        found: bool,
    }
    impl<'a> Visitor<'a> for Exits {
        fn visit_instr(&mut self, instruction: &'a Instr, _: &'a InstrLocId) {
            self.found |= match instruction {
                Instr::Return(_) => true,
                Instr::Br(Br { block }) | Instr::BrIf(BrIf { block }) => *block == self.outermost,
                Instr::BrTable(table) => table.default == self.outermost || table.blocks.contains(&self.outermost),
                _ => false,
            };
        }
    }

    let mut exits = Exits { outermost: body.entry_block(), found: false };
    dfs_in_order(&mut exits, body, body.entry_block());
    !exits.found && body.block(exits.outermost).instrs.last().is_some_and(|(last, _)| last.is_unreachable())
}

fn is_formatter(function: &Function) -> bool {
    ["3fmt", "..fmt..", "PanicPayload"].iter().any(|path| name(function).contains(path))
}

fn trap_in(module: &mut Module, is_dead: fn(&Function) -> bool) {
    for function in module.funcs.iter_mut().filter(|function| is_dead(function)) {
        if let FunctionKind::Local(body) = &mut function.kind {
            let mut body = body.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Whether anything but a formatter can call one. Formatting always begins with a direct call.
fn starts_formatting(module: &Module) -> bool {
    struct Callees(Vec<FunctionId>);
    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, callee: &FunctionId) {
            self.0.push(*callee);
        }
    }

    let mut unvisited = Callees(Vec::new());
    for export in module.exports.iter() {
        if let ExportItem::Function(function) = export.item {
            unvisited.0.push(function);
        }
    }
    for element in module.elements.iter() {
        if let ElementItems::Functions(functions) = &element.items {
            unvisited.0.extend(functions.iter().filter(|id| !is_formatter(module.funcs.get(**id))));
        }
    }
    let mut visited = HashSet::new();
    while let Some(id) = unvisited.0.pop() {
        let function = module.funcs.get(id);
        if is_formatter(function) {
            return true;
        }
        if let (true, FunctionKind::Local(body)) = (visited.insert(id), &function.kind) {
            dfs_in_order(&mut unvisited, body, body.entry_block());
        }
    }
    false
}
