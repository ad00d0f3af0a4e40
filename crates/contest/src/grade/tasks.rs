//! The problems that a class may have been set, and the words that file names call them by.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use contest_problem::{Lang, Problem, say};

use super::words::words;
use crate::{import, problems};

pub struct Task {
    pub problem: Problem,
    /// Its column's heading.
    pub title: String,
    /// From `--problem`. A task with one has its column even if nobody tried it.
    pub labels: Vec<Vec<String>>,
    pub names: Vec<Vec<String>>,
}

pub fn parse_label(text: &str) -> Result<(String, PathBuf), &'static str> {
    let parts = text
        .split_once('=')
        .filter(|(label, problem)| !words(label).is_empty() && !problem.is_empty());
    parts
        .map(|(label, problem)| (label.to_string(), problem.into()))
        .ok_or("expected LABEL=PROBLEM, as in A=pens")
}

/// Those that were given, and then the rest of our own.
pub fn all(given: &[(String, PathBuf)], lang: Lang) -> Result<Vec<Task>> {
    let mut tasks: Vec<(&Path, Task)> = Vec::new();
    for (label, path) in given {
        let is_taken = tasks.iter().any(|(_, task)| task.labels.contains(&words(label)));
        ensure!(!is_taken, "the label {label} is given twice");
        let path = problems::find(&path.to_string_lossy())
            .map_or(path.as_path(), |setter| Path::new(setter.name));
        match tasks.iter_mut().find(|(other, _)| *other == path) {
            Some((_, task)) => task.labels.push(words(label)),
            None => {
                let mut task = Task::new(import::problem(path, lang)?)?;
                // A folder's name is often just "tests".
                task.title = if task.problem.setter.is_some() { task.title } else { label.clone() };
                task.labels.push(words(label));
                tasks.push((path, task));
            }
        }
    }
    for setter in problems::ALL {
        if tasks.iter().all(|(path, _)| *path != Path::new(setter.name)) {
            tasks.push((Path::new(setter.name), Task::new(Problem::new(setter)?)?));
        }
    }
    Ok(tasks.into_iter().map(|(_, task)| task).collect())
}

impl Task {
    fn new(problem: Problem) -> Result<Task> {
        let mut names = vec![words(&problem.name)];
        names.push(vec![names[0].concat()]);
        for lang in Lang::ALL {
            let texts = problem.texts(lang)?;
            names.extend(
                texts
                    .has("file-names")
                    .then(|| say!(texts, "file-names"))
                    .iter()
                    .flat_map(|list| list.split(',').map(words)),
            );
        }
        names.retain(|name| !name.is_empty());
        Ok(Task { title: problem.name.clone(), problem, labels: Vec::new(), names })
    }

    /// A problem with no partial scores is worth this, or nothing.
    pub fn most_points(&self) -> u32 {
        self.problem.full_score().unwrap_or(100)
    }
}
