//! Reads `gen/GEN`, which lists the tests of a task and its subtasks.
//!
//! Each line is the arguments of the generator, or `#COPY: PATH` for a given input. `#ST: 30` opens
//! a subtask of 30 points.

use std::sync::Arc;

use anyhow::{Context, Result};
use contest_files::{Data, Folder};
use contest_problem::{Input, JuryProgram, PlannedTest, Test, TestKind};

use crate::jury_programs;
use crate::settings::{invalid, parse_amount};

/// The generator is not given the task's files that are larger than this.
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

/// A subtask, which takes the next `test_count` tests.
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

    /// The tests of a task that holds none, and has to generate them.
    pub fn plan_tests(&self, folder: &Folder) -> Result<Vec<PlannedTest>> {
        // A task whose tests are all copies needs no generator, so its absence is no error yet.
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

/// CMS runs the generator in the task's folder, where it may read the samples from the statement.
/// So the generator gets the files of the task's subfolders, but for the large ones.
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
