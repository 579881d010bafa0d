//! Installs what is missing. Each step is quick when nothing is.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{announce, node, npm, output, program, root, run};

pub const TARGET: &str = "wasm32-unknown-unknown";

pub fn wasm_target() -> Result<()> {
    let libraries = output(program("rustc").args(["--print", "target-libdir", "--target", TARGET]))?;
    if !Path::new(&libraries).exists() {
        announce("Adding Rust's wasm target (this can take several minutes)");
        run(program("rustup").args(["target", "add", TARGET]))?;
    }
    Ok(())
}

pub fn npm_packages(folder: &str) -> Result<()> {
    let modified = |file: &str| root().join(folder).join(file).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") >= modified("package-lock.json") {
        return Ok(());
    }
    let version = output(&mut node("--version")).context("Node 20 or later is needed")?;
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok());
    ensure!(major >= Some(20), "Node 20 or later is needed, and this is {version}");
    announce(&format!("Installing the npm packages of {folder}"));
    // With scripts, the root's `prepare` would call xtask again. `npm pack --dry-run` passes its flag on.
    run(npm(folder).args(["ci", "--ignore-scripts", "--include=dev", "--dry-run=false"]).stdout(std::io::stderr()))
}
