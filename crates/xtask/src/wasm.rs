//! From a Rust crate to a module that a browser can load.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

use crate::names;
use crate::setup::{self, TARGET};
use crate::shell::{announce, cargo, entries, node, root, run, target_dir};

/// Returns each package's `.wasm` file. They share one build of each dependency. `cargo_args` may name an example.
pub fn compile(cargo: &mut Command, packages: &[String], profile: &str, cargo_args: &[&str]) -> Result<Vec<PathBuf>> {
    setup::wasm_target()?;
    announce(&format!("Compiling {} to wasm", packages.join(", ")));
    run(cargo
        .current_dir(std::env::current_dir()?)
        .args(["build", "--target", TARGET, "--profile", profile, "--target-dir"])
        .arg(target_dir())
        .args(packages.iter().flat_map(|package| ["--package", package]))
        .args(cargo_args))?;
    let folder = target_dir().join(TARGET).join(if profile == "dev" { "debug" } else { profile });
    let file = |folder: &Path, name: &str| folder.join(name.replace('-', "_")).with_extension("wasm");
    Ok(match cargo_args.iter().skip_while(|arg| **arg != "--example").nth(1) {
        Some(example) => vec![file(&folder.join("examples"), example)],
        None => packages.iter().map(|package| file(&folder, package)).collect(),
    })
}

/// Runs `make` unless `out_dir` was last made from the same wasm by the same tools.
pub fn unless_fresh(wasm: &Path, out_dir: &Path, make: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    fs::read(wasm)?.hash(&mut hasher);
    std::env::var_os("WEBMCP_QUICK").hash(&mut hasher);
    fs::read(root().join("npm/src/finalizers.ts"))?.hash(&mut hasher);
    for folder in ["npm/tools", "crates/xtask/src"] {
        for file in entries(folder)? {
            fs::read(root().join(folder).join(file))?.hash(&mut hasher);
        }
    }
    let (stamp, fingerprint) = (out_dir.join(".fingerprint"), hasher.finish().to_string());
    fs::create_dir_all(out_dir)?;
    // Of two tests that want the same app, the second waits, and then finds it fresh.
    let lock = File::create(out_dir.join(".lock"))?;
    lock.lock()?;
    if fs::read_to_string(&stamp).is_ok_and(|last| last == fingerprint) {
        return Ok(());
    }
    fs::write(&stamp, "")?;
    make()?;
    Ok(fs::write(stamp, fingerprint)?)
}

/// Each app is a package and the folder for it.
pub fn build_apps(apps: &[(&str, PathBuf)], options: &[&str]) -> Result<()> {
    let is_quick = options.contains(&"--quick");
    let cargo_args: Vec<_> = options.iter().copied().filter(|option| *option != "--quick").collect();
    let packages: Vec<_> = apps.iter().map(|(package, _)| package.to_string()).collect();
    let modules = compile(&mut cargo(), &packages, if is_quick { "dev" } else { "wasm" }, &cargo_args)?;
    for ((package, out_dir), wasm) in apps.iter().zip(modules) {
        let out_dir = std::path::absolute(out_dir)?;
        unless_fresh(&wasm, &out_dir, || {
            Bindgen::new()
                .input_path(&wasm)
                .out_name("app")
                .web(true)?
                .omit_default_module_path(false)
                .generate(&out_dir)?;
            if is_quick {
                return Ok(());
            }
            names::shorten(&out_dir.join("app_bg.wasm"), &out_dir.join("app.js"))?;
            setup::npm_packages(".")?;
            announce(&format!("Optimising {package}"));
            run(node("npm/tools/build-app.mjs").arg(&out_dir))
        })?;
    }
    Ok(())
}
