//! The checks that are no folder of `tests/`.

use std::fs;

use anyhow::Result;

use crate::setup::TARGET;
use crate::shell::{cargo, entries, npm, root, run, target_dir};

pub fn lint_rust() -> Result<()> {
    const DENY: [&str; 3] = ["--", "--deny", "warnings"];
    run(cargo().args(["fmt", "--all", "--check"]))?;
    // Apart, each shares its procedural macros with a build that there is anyway.
    run(cargo().args(["clippy", "--workspace", "--exclude", "xtask", "--all-targets", "--all-features"]).args(DENY))?;
    run(cargo().args(["clippy", "--package", "xtask", "--all-targets"]).args(DENY))?;
    let host_only = ["--exclude", "xtask", "--exclude", "comet-server", "--exclude", "webmcp-wasm-macros"];
    run(cargo().args(["clippy", "--workspace", "--all-targets", "--target", TARGET]).args(host_only).args(DENY))?;
    // The fuzz targets are a workspace of their own.
    const FUZZ: [&str; 2] = ["--manifest-path", "fuzz/Cargo.toml"];
    run(cargo().args(["fmt", "--check"]).args(FUZZ))?;
    run(cargo().args(["clippy", "--all-targets"]).args(FUZZ).arg("--target-dir").arg(target_dir()).args(DENY))
}

pub fn lint_scripts() -> Result<()> {
    run(npm(".").args(["exec", "--no", "--", "eslint", "--max-warnings=0"]))?;
    run(npm(".").args(["exec", "--no", "--", "tsc"]))?;
    run(npm("npm/cli").args(["exec", "--no", "--", "tsc", "--noEmit"]))
}

pub fn rust_tests() -> Result<()> {
    run(cargo().args(["test", "--workspace", "--exclude", "xtask", "--no-fail-fast"]))
}

/// Crate by crate, so that each has the features, and shares the dependencies, of its browser fixtures.
pub fn wasm_tests() -> Result<()> {
    for folder in entries("crates")? {
        let manifest = root().join("crates").join(folder).join("Cargo.toml");
        if fs::read_to_string(&manifest)?.contains("wasm-bindgen-test") {
            run(cargo().args(["test", "--tests", "--target", TARGET, "--manifest-path"]).arg(manifest))?;
        }
    }
    Ok(())
}
