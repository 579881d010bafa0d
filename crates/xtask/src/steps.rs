//! What has to be installed, built or checked, and what each of those needs first.

use std::env;
use std::process::Command;

use anyhow::{Context, Result};

use crate::pool::{self, Job};
use crate::shell::{cargo, node, npm, root, run};
use crate::{checks, package, setup, wasm};

pub struct Step {
    pub name: &'static str,
    /// The stage of `cargo xtask test` that it checks. The rest install or build.
    pub stage: Option<&'static str>,
    needs: &'static [&'static str],
    locks_cargo: bool,
    work: fn() -> Result<()>,
}

/// Everything that the shop's server serves, and the server.
pub const DEMO: &[&str] = &["apps", "shop-server", "site"];

/// In the order in which they should start. Each output folder has one step that writes it.
pub const STEPS: &[Step] = &[
    Step::new("wasm-target", &[], setup::wasm_target),
    Step::new("root-packages", &[], || setup::npm_packages(".")),
    Step::new("test-packages", &[], || setup::npm_packages("tests")),
    Step::new("site-packages", &[], || setup::npm_packages("www")),
    Step::new("cli-packages", &[], || setup::npm_packages("npm/cli")),
    Step::new("package", &["wasm-target", "root-packages"], || package::build(&[])),
    Step::new("browsers", &["test-packages"], || run(&mut node("tests/support/install-browsers.mjs"))),
    Step::new("apps", &["wasm-target", "root-packages"], || {
        let apps = [("comet-app", "demo-shop/app/dist"), ("webmcp-playground", "www/dist/playground")];
        wasm::build_apps(&apps.map(|(package, folder)| (package, root().join(folder))), &[])
    }),
    Step::new("shop-server", &[], || run(cargo().args(["build", "--package", "comet-server"]))).locking_cargo(),
    Step::new("site", &["package", "apps", "site-packages"], || run(&mut node("www/build.mjs"))),
    Step::new("cli", &["package", "cli-packages"], || run(npm("npm/cli").args(["run", "--silent", "build"]))),
    Step::new("lint-rust", &["wasm-target"], checks::lint_rust).locking_cargo().checking("lint"),
    Step::new("lint-scripts", &["root-packages", "site-packages", "cli-packages"], checks::lint_scripts)
        .checking("lint"),
    Step::new("rust-tests", &[], checks::rust_tests).locking_cargo().checking("rust"),
    Step::new("wasm-tests", &["wasm-target", "browsers"], checks::wasm_tests).locking_cargo().checking("wasm"),
];

impl Step {
    const fn new(name: &'static str, needs: &'static [&'static str], work: fn() -> Result<()>) -> Self {
        Self { name, stage: None, needs, locks_cargo: false, work }
    }

    const fn locking_cargo(self) -> Self {
        Self { locks_cargo: true, ..self }
    }

    const fn checking(self, stage: &'static str) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// A process of its own keeps its output apart.
    pub fn job(&self) -> Result<Job> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["step", self.name]);
        Ok(Job {
            name: self.name.into(),
            stage: self.stage.unwrap_or("build").into(),
            command,
            needs: self.needs.into(),
            locks_cargo: self.locks_cargo,
        })
    }
}

/// The named steps, and all that they need. A step's needs stand before it in `STEPS`.
pub fn with_needs(names: &[&str]) -> Vec<&'static Step> {
    let mut wanted = names.to_vec();
    for step in STEPS.iter().rev() {
        if wanted.contains(&step.name) {
            wanted.extend(step.needs);
        }
    }
    STEPS.iter().filter(|step| wanted.contains(&step.name)).collect()
}

pub fn make(names: &[&str]) -> Result<()> {
    let jobs = with_needs(names).into_iter().map(Step::job).collect::<Result<_>>()?;
    pool::ensure_passed(&pool::run_all(jobs)?)
}

pub fn run_alone(name: &str) -> Result<()> {
    let step = STEPS.iter().find(|step| step.name == name).with_context(|| {
        let names: Vec<_> = STEPS.iter().map(|step| step.name).collect();
        format!("There is no step \"{name}\". Choose from: {}", names.join(", "))
    })?;
    (step.work)()
}
