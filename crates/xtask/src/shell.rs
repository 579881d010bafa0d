//! Running other programs from the repository's root.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    let manifest_dir = env::var("CARGO_MANIFEST_DIR").unwrap_or_else(|_| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest_dir).ancestors().nth(2).expect("xtask is two folders below the root").into()
}

pub fn target_dir() -> PathBuf {
    root().join(env::var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into()))
}

/// On standard error, since `npm pack --json` shares our standard output.
pub fn announce(step: &str) {
    eprintln!("==> {step}");
}

pub fn program(name: &str) -> Command {
    // `which` also finds Windows's npm.cmd.
    let mut command = Command::new(which::which(name).unwrap_or_else(|_| name.into()));
    command.current_dir(root());
    // Build scripts watch these, so what `cargo run` set for us would make them run again.
    for (key, _) in env::vars_os() {
        if key.to_str().is_some_and(|key| key.starts_with("CARGO_PKG_") || key.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(key);
        }
    }
    command
}

pub fn cargo() -> Command {
    program("cargo")
}

pub fn node(script: &str) -> Command {
    let mut command = program("node");
    command.arg(script);
    command
}

pub fn npm(folder: &str) -> Command {
    let mut command = program("npm");
    command.current_dir(root().join(folder));
    command
}

fn describe(command: &Command) -> String {
    let words: Vec<_> = [command.get_program()]
        .into_iter()
        .chain(command.get_args())
        .take(8)
        .map(|word| word.to_string_lossy())
        .collect();
    words.join(" ")
}

pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start `{}`: is it installed?", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status})", describe(command));
    Ok(())
}

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start `{}`: is it installed?", describe(command)))?;
    ensure!(output.status.success(), "`{}` failed: {}", describe(command), String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// The sorted names of what is in a folder of the repository.
pub fn entries(folder: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in root().join(folder).read_dir()? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}
