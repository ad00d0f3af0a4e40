//! Loads the problems that a class is graded on, from `--problems` and `--problem`.
//!
//! A task is a problem as one column of the standings, together with its labels: the names, such as
//! `A`, by which pupils refer to it. A round is a folder or zip of several problems.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use contest_grade::Task;
use contest_problem::{ProblemAsRead, TestGroup};
use contest_texts::error_text;

use crate::load::LoadPolicy;
use crate::options::Options;
use crate::{load, problems, terminal};

/// The value of one `--problem LABEL=PROBLEM`.
#[derive(Clone)]
pub struct LabelledProblem {
    pub label: String,
    /// A path, or the name of a built-in problem.
    pub name: PathBuf,
}

/// Loads the tasks that the command line names.
pub struct TaskLoader<'a> {
    /// The folder or the zip of several problems, from `--problems`.
    pub round: Option<&'a Path>,
    pub labelled: &'a [LabelledProblem],
    /// The paths of the pupils' work and of the results, to skip if they are inside a problem's
    /// folder.
    pub excluded: Vec<&'a Path>,
    pub options: &'a Options,
}

struct LoadedTask {
    /// The problem's path, or the name of a built-in problem. It shows when two labels name the
    /// same problem.
    origin: PathBuf,
    task: Task,
}

impl TaskLoader<'_> {
    /// Loads the problems that the command line names. If it names none, or names a built-in
    /// problem (one with a `setter`), all the other built-in problems are added too.
    pub fn load(&self) -> Result<Vec<Task>> {
        let mut tasks = match self.round {
            Some(path) => self.load_round(path)?,
            None => Vec::new(),
        };
        for problem in self.labelled {
            self.add_labelled(problem, &mut tasks)?;
        }
        if tasks.is_empty() || tasks.iter().any(|loaded| loaded.task.problem.setter.is_some()) {
            self.add_remaining_built_ins(&mut tasks)?;
        }
        Ok(tasks.into_iter().map(|loaded| loaded.task).collect())
    }

    /// Loads every problem of a round. A problem that cannot be read does not stop the others.
    fn load_round(&self, path: &Path) -> Result<Vec<LoadedTask>> {
        let folders = load::open(path)
            .and_then(|folder| folder.without(path, &self.excluded))
            .and_then(|folder| contest_formats::split_round(folder, path.is_file()))
            .with_context(|| tr!("cannot-judge-by", path = path.display()))?;
        let mut tasks = Vec::new();
        for (label, folder) in folders {
            let problem = load::from_folder(folder, &label, LoadPolicy::Strict);
            let task = match problem.with_context(|| tr!("cannot-judge-by", path = label)) {
                Ok(problem) => self.make_task(problem, Some(&label))?,
                Err(error) => {
                    terminal::print_to_stderr(&error_text(&error));
                    unreadable_task(&label, error)?
                }
            };
            tasks.push(LoadedTask { origin: path.join(label), task });
        }
        Ok(tasks)
    }

    /// Adds a labelled problem, or only its label if the problem is loaded already.
    fn add_labelled(&self, problem: &LabelledProblem, tasks: &mut Vec<LoadedTask>) -> Result<()> {
        let LabelledProblem { label, name } = problem;
        let origin = match load::built_in(name) {
            Some(setter) => PathBuf::from(setter.name),
            // The dot tells a folder from a built-in problem of the same name.
            None => Path::new(".").join(name),
        };
        let is_taken =
            tasks.iter().any(|loaded| loaded.origin != origin && loaded.task.has_label(label));
        ensure!(!is_taken, tr!("label-twice", label));
        if let Some(loaded) = tasks.iter_mut().find(|loaded| loaded.origin == origin) {
            loaded.task.add_label(label);
        } else {
            let problem =
                load::problem_excluding(name, &self.excluded, LoadPolicy::Strict, self.options)?;
            tasks.push(LoadedTask { origin, task: self.make_task(problem, Some(label))? });
        }
        Ok(())
    }

    fn add_remaining_built_ins(&self, tasks: &mut Vec<LoadedTask>) -> Result<()> {
        for setter in problems::ALL {
            let origin = PathBuf::from(setter.name);
            if tasks.iter().all(|loaded| loaded.origin != origin) {
                let task = self.make_task(ProblemAsRead::of_crate(setter)?, None)?;
                tasks.push(LoadedTask { origin, task });
            }
        }
        Ok(())
    }

    /// Applies the command line's options to `problem`, and wraps it in a task. With several
    /// problems, an option such as `--tolerance` may be meant for another, so it is applied more
    /// cautiously.
    fn make_task(&self, mut problem: ProblemAsRead, label: Option<&str>) -> Result<Task> {
        let is_only_one_given = self.round.is_none() && self.labelled.len() == 1 && label.is_some();
        if is_only_one_given {
            self.options.apply(&mut problem)?;
        } else {
            self.options.apply_among_others(&mut problem)?;
        }
        load::warn_of_default_time_limit(&problem);
        Task::new(problem, label)
    }
}

/// Returns a placeholder task for a problem that could not be read. It has no tests, and stores
/// `error`.
fn unreadable_task(label: &str, error: anyhow::Error) -> Result<Task> {
    let mut task = Task::new(ProblemAsRead::new(TestGroup::default()), Some(label))?;
    task.fault = Some(error.into());
    Ok(task)
}
