//! `cargo xtask`: each command sets up what it needs, starting from Rust and Node.

mod checks;
mod names;
mod package;
mod pool;
mod setup;
mod shell;
mod stages;
mod steps;
mod wasm;
mod wordpress;

use std::process::ExitCode;

use anyhow::{Result, bail};

use shell::{cargo, node, run};

const USAGE: &str = "Usage: cargo xtask COMMAND

  demo [--port N]       Build and serve Comet Goods (port 8080 by default)
  test [STAGE...]       Run every check, or some: lint, rust, wasm, or a folder of tests/
  build [PART...]       Build npm/dist and the WordPress plugin, recompiling all parts or only some
  step NAME             Run one step of a build or a check, without those that it needs
  bench [SUITE ARG...]  Print sizes and times beside the peers
  wasm PACKAGE OUT_DIR [--quick] [--example NAME] [--manifest-path FILE]
                        Build a Rust browser app into OUT_DIR/app.js";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: &[&str]) -> Result<()> {
    match args {
        ["demo", server_args @ ..] => {
            steps::make(steps::DEMO)?;
            run(cargo().args(["run", "--quiet", "--package", "comet-server", "--"]).args(server_args))
        }
        ["test", stages @ ..] => stages::run(stages),
        ["step", name] => steps::run_alone(name),
        ["build", parts @ ..] => package::build(parts),
        ["bench", suite @ ..] => {
            steps::make(&[steps::DEMO, &["browsers", "cli"]].concat())?;
            run(node("tests/bench/run.mjs").args(suite))
        }
        ["wasm", package, out_dir, options @ ..] => wasm::build_apps(&[(package, out_dir.into())], options),
        _ => bail!(USAGE),
    }
}
