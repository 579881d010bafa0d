//! Runs programs side by side, and prints each one's output in one piece.

use std::fs::{self, File};
use std::num::NonZero;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use anyhow::{Context, Result};

use crate::shell::{announce, run, target_dir};

pub struct Job {
    pub name: String,
    /// What its time counts towards.
    pub stage: String,
    pub command: Command,
    /// The names of the jobs that have to pass first.
    pub needs: Vec<&'static str>,
    /// Cargo locks its dev folder, so a second such job would only wait. It uses every core, so it counts as two.
    pub locks_cargo: bool,
}

pub struct Ended {
    pub name: String,
    pub stage: String,
    pub took: Duration,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    /// Something that it needs has failed.
    NotRun,
}

/// Starts jobs in the order given, as far as their needs allow. A failure stops only those that need it.
pub fn run_all(mut waiting: Vec<Job>) -> Result<Vec<Ended>> {
    let width = match env::var("WEBMCP_JOBS") {
        Ok(width) => width.trim().parse::<NonZero<_>>().context("WEBMCP_JOBS must be a number from 1")?,
        // Browser tests spend part of their time waiting, which one more job fills.
        Err(_) => thread::available_parallelism()?.saturating_add(1),
    };
    let (sender, receiver) = mpsc::channel();
    let (mut ended, mut running, mut is_cargo_locked) = (Vec::<Ended>::new(), 0, false);
    loop {
        let has_passed = |need: &&str| ended.iter().any(|job| job.name == *need && job.verdict == Verdict::Passed);
        let is_ready = |job: &Job| job.needs.iter().all(has_passed) && !(job.locks_cargo && is_cargo_locked);
        let has_room = running + usize::from(is_cargo_locked) < width.get();
        if let Some(index) = waiting.iter().position(is_ready).filter(|_| has_room) {
            let (job, sender) = (waiting.remove(index), sender.clone());
            announce(&format!("Started {}", job.name));
            running += 1;
            is_cargo_locked |= job.locks_cargo;
            thread::spawn(move || sender.send((job.locks_cargo, job.run())));
        } else if running > 0 {
            let (locked_cargo, job) = receiver.recv()?;
            running -= 1;
            is_cargo_locked &= !locked_cargo;
            ended.push(job);
        } else {
            ended.extend(waiting.into_iter().map(|job| job.end(Duration::ZERO, Verdict::NotRun)));
            return Ok(ended);
        }
    }
}

impl Job {
    fn run(mut self) -> Ended {
        let started = Instant::now();
        // Not a pipe, which a browser that outlives its test would hold open.
        let log = target_dir().join("logs").join(format!("{}.log", self.name.replace('/', "-")));
        let outcome = (|| {
            fs::create_dir_all(target_dir().join("logs"))?;
            let file = File::create(&log)?;
            run(self.command.stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file))
        })();
        let took = started.elapsed();

        let mut screen = io::stderr().lock();
        let _ = File::open(log).and_then(|mut log| io::copy(&mut log, &mut screen));
        match &outcome {
            Ok(()) => announce(&format!("Passed {} in {}", self.name, clock(took))),
            Err(error) => announce(&format!("FAILED {} in {}: {error:#}", self.name, clock(took))),
        }
        self.end(took, if outcome.is_ok() { Verdict::Passed } else { Verdict::Failed })
    }

    fn end(self, took: Duration, verdict: Verdict) -> Ended {
        Ended { name: self.name, stage: self.stage, took, verdict }
    }
}

/// An error that names each job that failed.
pub fn ensure_passed(jobs: &[Ended]) -> Result<()> {
    let named = |verdict| jobs.iter().filter(move |job| job.verdict == verdict).map(|job| job.name.as_str());
    let failed = named(Verdict::Failed).collect::<Vec<_>>().join(", ");
    match named(Verdict::NotRun).count() {
        0 if failed.is_empty() => Ok(()),
        0 => anyhow::bail!("Failed: {failed}"),
        more => anyhow::bail!("Failed: {failed}. So {more} more could not run"),
    }
}

pub fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
