//! Prepares each problem once, and only if a program needs it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use contest_files::{MachineFault, fingerprint};
use contest_judge::{CheckDepth, CheckedProblem, ReadyProblem};
use contest_run::RunContext;
use contest_texts::error_text;

use crate::mark::Mark;
use crate::tasks::Task;

/// Judges programs for a set of tasks, and remembers their marks.
pub struct Grading<'a> {
    pub(crate) tasks: &'a [Task],
    pub(crate) context: RunContext,
    /// How long to look for a small change that puts a program right.
    pub(crate) search_time: Duration,
    /// The marks so far, by the key of each program's `MarkingJob`.
    pub(crate) marks: HashMap<u64, Mark>,
    /// One for each task.
    prepared: Vec<PreparedTask>,
}

/// What is worked out at most once for each task.
#[derive(Default)]
struct PreparedTask {
    fingerprint: OnceLock<u64>,
    /// This lock lets only one thread prepare the problem.
    preparing: Mutex<()>,
    checked: OnceLock<Result<CheckedProblem>>,
}

impl<'a> Grading<'a> {
    /// `search_time` is how long to look for a small change in each program that fails.
    pub fn new(tasks: &'a [Task], context: RunContext, search_time: Duration) -> Self {
        let prepared = tasks.iter().map(|_| PreparedTask::default()).collect();
        Grading { tasks, context, search_time, marks: HashMap::new(), prepared }
    }

    pub(crate) fn fingerprint(&self, task: usize) -> u64 {
        *self.prepared[task].fingerprint.get_or_init(|| fingerprint(&self.tasks[task].problem))
    }

    /// The task's problem, built and through its sanity checks. A fault of the machine, such as a
    /// full disk, is not kept as the problem's: the next call tries again.
    pub(crate) fn checked_problem(&self, task: usize) -> Result<&CheckedProblem> {
        let prepared = &self.prepared[task];
        let _guard = prepared.preparing.lock().expect("no worker panics");
        let checked = match prepared.checked.get() {
            Some(checked) => checked,
            None => match self.prepare(&self.tasks[task]) {
                Err(error) if error.is::<MachineFault>() => return Err(error),
                result => prepared.checked.get_or_init(|| result),
            },
        };
        checked.as_ref().map_err(|error| anyhow!(error_text(error)))
    }

    /// How the problem contradicts itself, if that showed only while programs were judged on it.
    pub(crate) fn contradiction(&self, task: usize) -> Option<&str> {
        self.prepared[task].checked.get()?.as_ref().ok()?.contradiction()
    }

    fn prepare(&self, task: &Task) -> Result<CheckedProblem> {
        if let Some(fault) = &task.fault {
            bail!(error_text(fault));
        }
        let title = task.title.clone();
        let tell = self.context.tell.clone();
        let tell = Arc::new(move |note: &str| tell(&format!("{title}: {note}")));
        let ready =
            ReadyProblem::new(task.problem.clone(), &RunContext { tell, ..self.context.clone() })?;
        let mut checked = ready.check(CheckDepth::FewTests)?;
        // From here on it is the programs that run side by side, and not their tests.
        checked.context.jobs = 1;
        task.checked_max_score.get_or_init(|| checked.problem.full_score());
        Ok(checked)
    }
}
