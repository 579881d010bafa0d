//! `cargo xtask test`

use std::fs;

use anyhow::{Result, ensure};

use crate::shell::{announce, cargo, entries, node, npm, root, run, target_dir};
use crate::wasm::TARGET;
use crate::{prepare_browser_tests, setup};

/// Runs the named stages, or all if there are none. A failed stage does not stop the others.
pub fn run_stages(only: &[&str]) -> Result<()> {
    let folders: Vec<_> = entries("tests")?
        .into_iter()
        .filter(|folder| test_files(folder).is_ok_and(|files| !files.is_empty()))
        .collect();
    let stages: Vec<_> = ["lint", "rust", "wasm"].into_iter().chain(folders.iter().map(String::as_str)).collect();
    for stage in only {
        ensure!(stages.contains(stage), "There is no stage \"{stage}\". Choose from: {}", stages.join(", "));
    }
    prepare_browser_tests()?;

    let mut failed = Vec::new();
    for stage in stages.into_iter().filter(|stage| only.is_empty() || only.contains(stage)) {
        announce(&format!("Checking: {stage}"));
        let outcome = match stage {
            "lint" => lint(),
            "rust" => run(cargo().args(["test", "--workspace", "--exclude", "xtask", "--no-fail-fast"])),
            "wasm" => wasm_tests(),
            // One file at a time: each starts browsers, and they would starve one another.
            folder => {
                run(node("--test").args(["--test-concurrency=1", "--test-reporter=spec"]).args(test_files(folder)?))
            }
        };
        if let Err(error) = outcome {
            eprintln!("{error:#}");
            failed.push(stage);
        }
    }
    ensure!(failed.is_empty(), "These stages failed: {}", failed.join(", "));
    announce("Every stage passed");
    Ok(())
}

fn test_files(folder: &str) -> Result<Vec<String>> {
    let files = entries(&format!("tests/{folder}"))?;
    Ok(files.iter().filter(|file| file.ends_with(".test.mjs")).map(|file| format!("tests/{folder}/{file}")).collect())
}

fn lint() -> Result<()> {
    const DENY: [&str; 3] = ["--", "--deny", "warnings"];
    run(cargo().args(["fmt", "--all", "--check"]))?;
    run(cargo().args(["clippy", "--workspace", "--all-targets", "--all-features"]).args(DENY))?;
    let host_only = ["--exclude", "xtask", "--exclude", "comet-server", "--exclude", "webmcp-wasm-macros"];
    run(cargo().args(["clippy", "--workspace", "--all-targets", "--target", TARGET]).args(host_only).args(DENY))?;
    // The fuzz targets are a workspace of their own.
    const FUZZ: [&str; 2] = ["--manifest-path", "fuzz/Cargo.toml"];
    run(cargo().args(["fmt", "--check"]).args(FUZZ))?;
    run(cargo().args(["clippy", "--all-targets"]).args(FUZZ).arg("--target-dir").arg(target_dir()).args(DENY))?;
    run(npm(".").args(["exec", "--no", "--", "eslint", "--max-warnings=0"]))?;
    run(npm(".").args(["exec", "--no", "--", "tsc"]))
}

fn wasm_tests() -> Result<()> {
    setup::wasm_target()?;
    for folder in entries("crates")? {
        let manifest = root().join("crates").join(folder).join("Cargo.toml");
        if fs::read_to_string(&manifest)?.contains("wasm-bindgen-test") {
            run(cargo().args(["test", "--tests", "--target", TARGET, "--manifest-path"]).arg(manifest))?;
        }
    }
    Ok(())
}
