//! Prepares each problem once, and only if a program needs it.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, bail};
use contest_diagnose::wording::error_text;
use contest_judge::{Reach, ReadyProblem};
use contest_run::Sandbox;

use crate::tasks::Task;

pub struct Prepared<'a> {
    pub tasks: &'a [Task],
    pub sandbox: &'a Option<Arc<Sandbox>>,
    jobs: usize,
    warn: fn(&str),
    fingerprints: Vec<OnceLock<Result<u64, String>>>,
    ready: Vec<OnceLock<Result<ReadyProblem, String>>>,
}

impl<'a> Prepared<'a> {
    pub fn new(
        tasks: &'a [Task],
        sandbox: &'a Option<Arc<Sandbox>>,
        jobs: usize,
        warn: fn(&str),
    ) -> Self {
        let fingerprints = tasks.iter().map(|_| OnceLock::new()).collect();
        let ready = tasks.iter().map(|_| OnceLock::new()).collect();
        Prepared { tasks, sandbox, jobs, warn, fingerprints, ready }
    }

    pub fn fingerprint(&self, task: usize) -> Result<u64> {
        let work_out =
            || self.tasks[task].problem.fingerprint().map_err(|error| error_text(&error));
        self.fingerprints[task].get_or_init(work_out).clone().map_err(anyhow::Error::msg)
    }

    pub fn ready(&self, task: usize) -> Result<&ReadyProblem> {
        let prepare = || self.prepare(&self.tasks[task]).map_err(|error| error_text(&error));
        self.ready[task].get_or_init(prepare).as_ref().map_err(|fault| anyhow!("{fault}"))
    }

    fn prepare(&self, task: &Task) -> Result<ReadyProblem> {
        let Prepared { sandbox, jobs, warn, .. } = *self;
        if let Some(fault) = &task.fault {
            bail!("{fault}");
        }
        let mut ready = ReadyProblem::new(task.problem.clone(), sandbox, jobs)?;
        if let Some(warning) = ready.try_out(Reach::FewTests, sandbox, jobs)? {
            warn(&format!("{}: {warning}", task.title));
        }
        task.tried_most.get_or_init(|| ready.problem.full_score());
        Ok(ready)
    }
}
