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
    pub(crate) search: Duration,
    /// The marks so far, by the keys of their programs.
    pub(crate) marks: HashMap<u64, Mark>,
    problems: Vec<Prepared>,
}

/// What is worked out once for each task.
#[derive(Default)]
struct Prepared {
    fingerprint: OnceLock<u64>,
    /// It is held while the problem is being made ready.
    turn: Mutex<()>,
    ready: OnceLock<Result<CheckedProblem>>,
}

impl<'a> Grading<'a> {
    /// `search` is how long to look for a small change in each program that fails.
    pub fn new(tasks: &'a [Task], context: RunContext, search: Duration) -> Self {
        let problems = tasks.iter().map(|_| Prepared::default()).collect();
        Grading { tasks, context, search, marks: HashMap::new(), problems }
    }

    pub(crate) fn fingerprint(&self, task: usize) -> u64 {
        *self.problems[task].fingerprint.get_or_init(|| fingerprint(&self.tasks[task].problem))
    }

    /// A fault of the machine, such as a full disk, is not kept as the problem's: the next call
    /// tries again.
    pub(crate) fn ready(&self, task: usize) -> Result<&CheckedProblem> {
        let problem = &self.problems[task];
        let _turn = problem.turn.lock().expect("no worker panics");
        let ready = match problem.ready.get() {
            Some(ready) => ready,
            None => match self.prepare(&self.tasks[task]) {
                Err(error) if error.is::<MachineFault>() => return Err(error),
                prepared => problem.ready.get_or_init(|| prepared),
            },
        };
        ready.as_ref().map_err(|error| anyhow!(error_text(error)))
    }

    /// Why a problem that has been in use turned out to give no marks.
    pub(crate) fn contradiction(&self, task: usize) -> Option<&str> {
        self.problems[task].ready.get()?.as_ref().ok()?.contradiction()
    }

    fn prepare(&self, task: &Task) -> Result<CheckedProblem> {
        if let Some(fault) = &task.fault {
            bail!(error_text(fault));
        }
        let (title, tell) = (task.title.clone(), self.context.tell.clone());
        let tell = Arc::new(move |note: &str| tell(&format!("{title}: {note}")));
        let ready =
            ReadyProblem::new(task.problem.clone(), &RunContext { tell, ..self.context.clone() })?;
        let mut ready = ready.check(CheckDepth::FewTests)?;
        // From here on it is the programs that run side by side, and not their tests.
        ready.context.jobs = 1;
        task.checked_max_score.get_or_init(|| ready.problem.full_score());
        Ok(ready)
    }
}
