//! The problems that a class is graded on, from `--problems` and `--problem`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use contest_files::Folder;
use contest_grade::Task;
use contest_problem::{ProblemAsRead, TestGroup};
use contest_texts::error_text;

use crate::load::Unread;
use crate::options::Options;
use crate::{load, problems, terminal};

pub struct Problems<'a> {
    /// A folder or a package of several problems.
    pub contest: Option<&'a Path>,
    pub labelled: &'a [(String, PathBuf)],
    /// The work and the results, which may lie in a problem's folder and are no part of it.
    pub class_places: Vec<&'a Path>,
    pub options: &'a Options,
}

/// A task, and where its problem came from: its path, or the name of one of ours.
type Placed = (PathBuf, Task);

impl Problems<'_> {
    /// Those that were given. The rest of our own follow, unless the coach gave only their own.
    pub fn tasks(&self) -> Result<Vec<Task>> {
        let mut tasks = match self.contest {
            Some(path) => self.of_contest(path)?,
            None => Vec::new(),
        };
        for (label, name) in self.labelled {
            self.add_labelled(label, name, &mut tasks)?;
        }
        if tasks.is_empty() || tasks.iter().any(|(_, task)| task.problem.setter.is_some()) {
            for setter in problems::ALL {
                if tasks.iter().all(|(place, _)| place != Path::new(setter.name)) {
                    tasks.push((
                        setter.name.into(),
                        self.task(ProblemAsRead::of_crate(setter)?, None)?,
                    ));
                }
            }
        }
        Ok(tasks.into_iter().map(|(_, task)| task).collect())
    }

    /// One problem that cannot be read does not stop the others.
    fn of_contest(&self, path: &Path) -> Result<Vec<Placed>> {
        let folders = Folder::open(path, true).and_then(|folder| {
            contest_formats::contest(folder.without(path, &self.class_places)?, path.is_file())
        });
        let mut tasks = Vec::new();
        for (label, folder) in
            folders.with_context(|| tr!("cannot-judge-by", path = path.display()))?
        {
            let read = load::from_folder(folder, &label, Unread::Stops);
            let task = match read.with_context(|| tr!("cannot-judge-by", path = label)) {
                Ok(problem) => self.task(problem, Some(&label))?,
                Err(error) => {
                    terminal::tell(&error_text(&error));
                    let mut task =
                        Task::new(ProblemAsRead::new(TestGroup::default()), Some(&label))?;
                    task.fault = Some(error.into());
                    task
                }
            };
            tasks.push((path.join(label), task));
        }
        Ok(tasks)
    }

    fn add_labelled(&self, label: &str, name: &Path, tasks: &mut Vec<Placed>) -> Result<()> {
        let place = load::ours(name).map_or(Path::new(".").join(name), |setter| setter.name.into());
        let is_taken = tasks.iter().any(|(other, task)| *other != place && task.has_label(label));
        ensure!(!is_taken, tr!("label-twice", label));
        if let Some((_, task)) = tasks.iter_mut().find(|(other, _)| *other == place) {
            task.add_label(label);
        } else {
            let read =
                load::problem_without(name, &self.class_places, Unread::Stops, self.options)?;
            tasks.push((place, self.task(read, Some(label))?));
        }
        Ok(())
    }

    fn task(&self, mut problem: ProblemAsRead, label: Option<&str>) -> Result<Task> {
        if self.contest.is_none() && self.labelled.len() == 1 && label.is_some() {
            self.options.apply(&mut problem)?;
        } else {
            self.options.apply_among_others(&mut problem)?;
        }
        load::tell_default_time_limit(&problem);
        Task::new(problem, label)
    }
}
