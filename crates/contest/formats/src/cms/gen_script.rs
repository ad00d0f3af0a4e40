//! Parses the file `gen/GEN`, which lists the tests and the subtasks of a CMS task.
//!
//! A line holds either the generator's arguments for one test, or `#COPY: PATH` for an input that
//! is copied from a file. A line such as `#ST: 30` starts a subtask worth 30 points.

use std::sync::Arc;

use anyhow::{Context, Result};
use contest_files::{Data, Folder};
use contest_problem::{Input, JuryProgram, PlannedTest, Test, TestKind};

use crate::jury_programs;
use crate::settings::{invalid, parse_amount};

/// We copy a file of the task to the generator's folder only if it is at most this large.
const MAX_GENERATOR_FILE_BYTES: u64 = 1 << 20;

/// The contents of `gen/GEN`. Both lists are empty if the task has no such file.
#[derive(Default)]
pub struct GenScript {
    pub tests: Vec<GenLine>,
    pub subtasks: Vec<GenSubtask>,
}

/// Where the input of one test comes from.
pub enum GenLine {
    Generate { arguments: String },
    Copy { path: String },
}

/// A subtask. The subtasks divide [`GenScript::tests`] into consecutive runs, and this run has
/// `test_count` tests.
pub struct GenSubtask {
    pub points: f64,
    pub test_count: usize,
}

impl GenScript {
    pub fn parse(text: &str) -> Result<GenScript> {
        let mut script = GenScript::default();
        for line in text.lines() {
            let (command, comment) = line.split_once('#').unwrap_or((line, ""));
            if let Some(points) = comment.trim().strip_prefix("ST:") {
                script.open_subtask(parse_amount(points, "#ST")?);
            } else if !command.trim().is_empty() {
                script.add_test(GenLine::Generate { arguments: command.into() });
            } else if let Some(path) = comment.trim().strip_prefix("COPY:") {
                script.add_test(GenLine::Copy { path: path.trim().into() });
            }
        }
        Ok(script)
    }

    fn open_subtask(&mut self, points: f64) {
        // Tests above the first `#ST` form a subtask with no points.
        if self.subtasks.is_empty() && !self.tests.is_empty() {
            self.subtasks.push(GenSubtask { points: 0.0, test_count: self.tests.len() });
        }
        self.subtasks.push(GenSubtask { points, test_count: 0 });
    }

    fn add_test(&mut self, line: GenLine) {
        self.tests.push(line);
        if let Some(subtask) = self.subtasks.last_mut() {
            subtask.test_count += 1;
        }
    }

    /// Returns one test for each line of the script, for a task that has no ready test files. The
    /// inputs are generated later.
    pub fn plan_tests(&self, folder: &Folder) -> Result<Vec<PlannedTest>> {
        // A missing generator is an error only when a line needs it, since all tests may be copies.
        let generator = find_generator(folder).ok().flatten().map(Arc::new);
        let mut tests = Vec::new();
        for (index, line) in self.tests.iter().enumerate() {
            let input = match line {
                GenLine::Copy { path } => Input::Given(Data::of(folder.file(path)?)?),
                GenLine::Generate { arguments } => {
                    let arguments = shlex::split(arguments).ok_or_else(|| invalid("gen/GEN"))?;
                    let generator = generator
                        .clone()
                        .with_context(|| tr!("program-has-no-source", file = "gen/generator"))?;
                    Input::Generated { generator, arguments, file: None }
                }
            };
            tests.push(Test::of(TestKind::Secret, &format!("input{index}"), input, None));
        }
        Ok(tests)
    }
}

/// Finds the generator in `gen`, and adds the small files of the task's subfolders to it.
///
/// CMS runs the generator in the task's folder, so a generator may read those files, such as the
/// samples in the statement's folder.
fn find_generator(folder: &Folder) -> Result<Option<JuryProgram>> {
    let found = jury_programs::find_by_stem(&folder.below("gen"), &["generator", "generatore"])?;
    let Some(mut generator) = found else { return Ok(None) };
    for file in folder.files().filter(|file| file.path.contains('/')) {
        if file.size <= MAX_GENERATOR_FILE_BYTES && file.check_readable().is_ok() {
            generator.files.push(jury_programs::by_path(file));
        }
    }
    Ok(Some(generator))
}
