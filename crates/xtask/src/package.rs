//! The browser package: each crate in `npm/parts` becomes two modules, and those are bundled into `npm/dist`.
//! The WordPress plugin holds a copy.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, thread};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{announce, cargo, entries, node, root, run};
use crate::{names, setup, wasm, wordpress};

/// The default features less reference types, which wasm2js cannot translate.
const FEATURES: [&str; 2] =
    ["-Ctarget-cpu=mvp", "-Ctarget-feature=+bulk-memory,+mutable-globals,+nontrapping-fptoint,+sign-ext"];

/// Recompiles the parts in `only`, or all if it is empty.
pub fn build(only: &[&str]) -> Result<()> {
    let build_dir = root().join("npm/build");
    fs::create_dir_all(&build_dir)?;
    let lock = File::create(build_dir.join(".lock"))?;
    lock.lock()?;
    setup::npm_packages(".")?;

    // Optimising takes one core and longer than compiling, so it goes on beside the next compilation.
    // Backwards, the largest part comes first.
    let parts = entries("npm/parts")?;
    let is_wanted = |part: &&String| only.is_empty() || only.contains(&part.as_str());
    thread::scope(|scope| {
        let mut optimising = Vec::new();
        for part in parts.iter().rev().filter(is_wanted) {
            let wasm = compile(part, &parts)?;
            let out_dir = build_dir.join(part);
            optimising
                .push(scope.spawn(move || wasm::unless_fresh(&wasm, &out_dir, || optimise(part, &wasm, &out_dir))));
        }
        optimising.into_iter().try_for_each(|part| part.join().expect("optimising does not panic"))
    })?;
    announce("Bundling npm/dist");
    run(&mut node("npm/tools/bundle.mjs"))?;
    wordpress::build()
}

/// Parts that are compiled together share one build of each dependency. The inspector stays apart, as Yew would
/// turn on features that the others must not have.
fn compile(part: &str, parts: &[String]) -> Result<PathBuf> {
    let others = parts.iter().filter(|other| *other != part && part != "inspector" && *other != "inspector");
    let others: Vec<_> = others.map(|other| format!("--package=webmcp-part-{other}")).collect();
    let others: Vec<_> = others.iter().map(String::as_str).collect();
    wasm::compile(&mut cargo_for_parts(), &format!("webmcp-part-{part}"), "part", &others)
}

fn cargo_for_parts() -> Command {
    // A part holds the path of each place that can panic, which must not name the builder's folders.
    let folders = ["CARGO_HOME", "RUSTUP_HOME"].into_iter().filter_map(|name| env::var(name).ok());
    let remaps = folders.map(|folder| format!("--remap-path-prefix={folder}="));
    let flags: Vec<_> = FEATURES.into_iter().map(String::from).chain(remaps).collect();
    let mut cargo = cargo();
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo
}

fn optimise(part: &str, wasm: &Path, out_dir: &Path) -> Result<()> {
    announce(&format!("Optimising the {part} part, and translating it to JavaScript"));
    let mut module = walrus::Module::from_file(wasm)?;
    // The precompiled standard library lists reference types here, and wasm-bindgen would then use them.
    module.customs.remove_raw("target_features");
    Bindgen::new().input_module("part", module).bundler(true)?.generate(out_dir)?;
    names::shorten(&out_dir.join("part_bg.wasm"), &out_dir.join("part_bg.js"))?;
    run(node("npm/tools/build-part.mjs").arg(out_dir))
}
