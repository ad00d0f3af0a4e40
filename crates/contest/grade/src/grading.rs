//! Defines [`Grading`], the state that is shared while a class is judged. It *prepares* (builds and
//! sanity-checks) each problem on first use, and only once. The judging itself is in `marking.rs`.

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

/// Judges programs for a set of tasks, and remembers the results.
pub struct Grading<'a> {
    pub(crate) tasks: &'a [Task],
    pub(crate) context: RunContext,
    /// How long to search for a small edit that fixes a failing program.
    pub(crate) search_time: Duration,
    /// The results so far, by `MarkingJob::key`, a hash that is equal for identical programs.
    pub(crate) marks: HashMap<u64, Mark>,
    /// Indexed like `tasks`.
    prepared: Vec<PreparedTask>,
}

/// The values that are computed on first use for one task.
#[derive(Default)]
struct PreparedTask {
    fingerprint: OnceLock<u64>,
    /// This lock lets only one thread prepare the problem.
    preparing: Mutex<()>,
    checked: OnceLock<Result<CheckedProblem>>,
}

impl<'a> Grading<'a> {
    /// `search_time` limits the search for a small edit that fixes each failing program.
    pub fn new(tasks: &'a [Task], context: RunContext, search_time: Duration) -> Self {
        let prepared = tasks.iter().map(|_| PreparedTask::default()).collect();
        Grading { tasks, context, search_time, marks: HashMap::new(), prepared }
    }

    /// Returns a hash of the task's problem, so that saved results are not reused after it changes.
    pub(crate) fn fingerprint(&self, task: usize) -> u64 {
        *self.prepared[task].fingerprint.get_or_init(|| fingerprint(&self.tasks[task].problem))
    }

    /// Returns the task's problem, which the first call builds and sanity-checks. An error in the
    /// problem is remembered. A machine fault, such as a full disk, is not, so the next call tries
    /// again.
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

    /// Returns the message for an inconsistency in the problem that only came to light while
    /// programs were being judged on it.
    pub(crate) fn contradiction(&self, task: usize) -> Option<&str> {
        self.prepared[task].checked.get()?.as_ref().ok()?.contradiction()
    }

    fn prepare(&self, task: &Task) -> Result<CheckedProblem> {
        if let Some(fault) = &task.fault {
            bail!(error_text(fault));
        }
        // Prefix the problem's progress messages with the task's title.
        let title = task.title.clone();
        let tell = self.context.tell.clone();
        let tell = Arc::new(move |note: &str| tell(&format!("{title}: {note}")));
        let ready =
            ReadyProblem::new(task.problem.clone(), &RunContext { tell, ..self.context.clone() })?;
        let mut checked = ready.check(CheckDepth::FewTests)?;
        // Pupils' programs are judged in parallel, so each program runs its tests one at a time.
        checked.context.jobs = 1;
        task.checked_max_score.get_or_init(|| checked.problem.full_score());
        Ok(checked)
    }
}
