//! `cargo xtask test`: from the names of stages to jobs, and from their ends to a table of times.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::pool::{self, Ended, Job, Verdict, clock};
use crate::shell::{announce, entries, node};
use crate::steps::{self, STEPS};

/// These have files that take minutes, which must not be left to run alone at the end.
const LONGEST: [&str; 4] = ["parity", "hooks", "package", "shop"];

/// Half an hour, so that a file which hangs is named. One that compiles a framework from cold takes minutes.
const TIME_LIMIT: &str = "--test-timeout=1800000";

/// The steps behind a folder of `tests/`.
fn needs_of(folder: &str) -> &'static [&'static str] {
    match folder {
        "agents" => &["browsers", "cli", "apps", "shop-server"],
        "shop" | "site" => &["browsers", "site", "apps", "shop-server"],
        "storefront" => &["browsers", "package", "apps", "shop-server"],
        _ => &["browsers", "package"],
    }
}

/// Runs the named stages, or all if there are none.
pub fn run(only: &[&str]) -> Result<()> {
    let started = Instant::now();
    let ended = pool::run_all(jobs(only)?)?;
    print_times(&ended, started.elapsed());
    pool::ensure_passed(&ended)?;
    announce("Every stage passed");
    Ok(())
}

fn jobs(only: &[&str]) -> Result<Vec<Job>> {
    let mut folders = entries("tests")?;
    folders.retain(|folder| test_files(folder).is_ok_and(|files| !files.is_empty()));
    let mut stages: Vec<_> = STEPS.iter().filter_map(|step| step.stage).collect();
    stages.dedup();
    stages.extend(folders.iter().map(String::as_str));
    for stage in only {
        ensure!(stages.contains(stage), "There is no stage \"{stage}\". Choose from: {}", stages.join(", "));
    }
    let is_chosen = |stage: &str| only.is_empty() || only.contains(&stage);
    folders.retain(|folder| is_chosen(folder));
    folders.sort_by_key(|folder| LONGEST.iter().position(|long| long == folder).unwrap_or(LONGEST.len()));

    let mut wanted: Vec<_> = folders.iter().flat_map(|folder| needs_of(folder)).copied().collect();
    // A test waits for the other folders' builds too, so none can read a folder that is being written.
    let builds: Vec<_> = steps::with_needs(&wanted).iter().map(|step| step.name).collect();
    wanted.extend(STEPS.iter().filter(|step| step.stage.is_some_and(is_chosen)).map(|step| step.name));
    let mut jobs = steps::with_needs(&wanted).iter().map(|step| step.job()).collect::<Result<Vec<_>>>()?;
    for folder in folders {
        for name in test_files(&folder)? {
            let mut command = node("--test");
            command.args(["--test-reporter=spec", TIME_LIMIT, &name]);
            jobs.push(Job { name, stage: folder.clone(), command, needs: builds.clone(), locks_cargo: false });
        }
    }
    Ok(jobs)
}

fn test_files(folder: &str) -> Result<Vec<String>> {
    let files = entries(&format!("tests/{folder}"))?;
    Ok(files.iter().filter(|file| file.ends_with(".test.mjs")).map(|file| format!("tests/{folder}/{file}")).collect())
}

fn print_times(jobs: &[Ended], whole: Duration) {
    let mut stages = BTreeMap::<_, Vec<_>>::new();
    for job in jobs {
        stages.entry(&job.stage).or_default().push(job);
    }
    announce("Each stage's time, as the sum of its jobs'");
    for (stage, jobs) in stages {
        let has = |verdict| jobs.iter().any(|job| job.verdict == verdict);
        let verdict = match (has(Verdict::Failed), has(Verdict::NotRun)) {
            (true, _) => "FAILED",
            (false, true) => "NOT RUN",
            (false, false) => "passed",
        };
        eprintln!("    {stage:12}{:>6}  {verdict}", clock(jobs.iter().map(|job| job.took).sum()));
    }
    eprintln!("    {:12}{:>6}", "side by side", clock(whole));
}
