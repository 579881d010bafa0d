//! The browser package: each crate in `npm/parts` becomes two modules, and those are bundled into `npm/dist`.
//! The WordPress plugin holds a copy.

use std::fs::{self, File};
use std::path::Path;
use std::thread;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{announce, cargo, entries, node, root, run};
use crate::{names, setup, strip, wasm, wordpress};

/// The default features less reference types, which wasm2js cannot translate.
const RUSTFLAGS: &str =
    "-Ctarget-cpu=mvp -Ctarget-feature=+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext";

/// Recompiles the parts in `only`, or all if it is empty.
pub fn build(only: &[&str]) -> Result<()> {
    let build_dir = root().join("npm/build");
    fs::create_dir_all(&build_dir)?;
    let lock = File::create(build_dir.join(".lock"))?;
    lock.lock()?;
    setup::npm_packages(".")?;

    // Optimising takes one core and longer than compiling, so it goes on beside the next part's compilation.
    // Backwards, the largest part comes first.
    thread::scope(|scope| {
        let mut optimising = Vec::new();
        for part in entries("npm/parts")?.into_iter().rev().filter(|part| only.is_empty() || only.contains(&&**part)) {
            let wasm = wasm::compile(cargo().env("RUSTFLAGS", RUSTFLAGS), &format!("webmcp-part-{part}"), "part", &[])?;
            let out_dir = build_dir.join(&part);
            optimising
                .push(scope.spawn(move || wasm::unless_fresh(&wasm, &out_dir, || optimise(&part, &wasm, &out_dir))));
        }
        optimising.into_iter().try_for_each(|part| part.join().expect("optimising does not panic"))
    })?;
    announce("Bundling npm/dist");
    run(&mut node("npm/tools/bundle.mjs"))?;
    wordpress::build()
}

fn optimise(part: &str, wasm: &Path, out_dir: &Path) -> Result<()> {
    announce(&format!("Optimising the {part} part, and translating it to JavaScript"));
    Bindgen::new().input_module("part", strip::for_part(wasm)?).bundler(true)?.generate(out_dir)?;
    names::shorten(&out_dir.join("part_bg.wasm"), &out_dir.join("part_bg.js"))?;
    run(node("npm/tools/build-part.mjs").arg(out_dir))
}
