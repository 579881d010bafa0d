//! The browser package: each crate in `npm/parts` becomes two modules, and those are bundled into `npm/dist`.
//! The WordPress plugin holds a copy.

use std::fs::{self, File};
use std::path::Path;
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

    // The inspector is compiled apart, as Yew would turn on features that the others must not have.
    let (inspector, others): (Vec<_>, Vec<_>) = entries("npm/parts")?.into_iter().partition(|part| part == "inspector");
    let is_wanted = |part: &String| only.is_empty() || only.contains(&part.as_str());
    // Optimising takes one core and longer than compiling, so it goes on beside the next compilation.
    thread::scope(|scope| {
        let mut optimising = Vec::new();
        for parts in [&others, &inspector].into_iter().filter(|parts| parts.iter().any(is_wanted)) {
            let packages: Vec<_> = parts.iter().map(|part| format!("webmcp-part-{part}")).collect();
            let modules = wasm::compile(&mut cargo_for_parts(), &packages, "part", &[])?;
            for (part, wasm) in parts.iter().zip(modules).filter(|(part, _)| is_wanted(part)) {
                let out_dir = build_dir.join(part);
                let work = move || wasm::unless_fresh(&wasm, &out_dir, || optimise(part, &wasm, &out_dir));
                optimising.push(scope.spawn(work));
            }
        }
        optimising.into_iter().try_for_each(|part| part.join().expect("optimising does not panic"))
    })?;
    announce("Bundling npm/dist");
    run(&mut node("npm/tools/bundle.mjs"))?;
    wordpress::build()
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
