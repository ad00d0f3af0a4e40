//! A program that is ready to be tried on tests.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::compile;
use super::process::{self, KEPT_BYTES};
use super::verdict::{near_miss, same_tokens};
use crate::interrupt;
use contest_problem::{Limits, Test, Verdict};

/// How Rust, C++, Java and Python say that an allocation failed.
const OUT_OF_MEMORY: [&str; 3] = ["memory allocation of", "std::bad_alloc", "MemoryError"];

pub struct Program {
    command: Vec<OsString>,
    scratch: TempDir,
    /// A command stays in the user's folder, which its relative paths need.
    runs_in_own_folder: bool,
    /// The names of its input and output files, if it uses any.
    files: Option<[String; 2]>,
}

/// How a program did on one test.
#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub time: Duration,
    pub memory: Option<u64>,
    pub output: String,
    pub stderr: String,
    pub note: Option<String>,
}

impl Program {
    pub fn from_command(command: &[OsString]) -> Result<Program> {
        interrupt::catch()?;
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        Ok(Program { command: command.to_vec(), scratch, runs_in_own_folder: false, files: None })
    }

    /// The inner error holds the compiler's messages.
    pub fn from_source(
        source: &Path,
        files: Option<[String; 2]>,
        limits: Limits,
    ) -> Result<Result<Program, String>> {
        let empty = Program::from_command(&[])?;
        let compiled = compile::compile(source, empty.scratch.path(), limits)?;
        Ok(compiled.map(|command| Program { command, runs_in_own_folder: true, files, ..empty }))
    }

    pub fn try_on(&self, test: &Test, limits: Limits) -> Result<Outcome> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        compile::set_environment(&mut command, self.scratch.path());
        let folder =
            self.runs_in_own_folder.then(|| tempfile::tempdir_in(&self.scratch)).transpose()?;
        let (input, answer) = (test.input_text(), test.answer_text());
        let (mut stdin, mut output_file) = (&*input, None);
        if let Some(folder) = &folder {
            command.current_dir(folder);
            if let Some([input, output]) = &self.files {
                fs::write(folder.path().join(input), std::mem::take(&mut stdin))?;
                output_file = Some(folder.path().join(output));
            }
        }
        let finished = process::run(command, stdin, output_file.as_deref(), limits)?;
        let output = match &output_file {
            None => Some(finished.stdout),
            // Opening anything but a plain file, such as a named pipe, could block.
            Some(path) if !path.is_file() => None,
            Some(path) => File::open(path).ok().map(|file| process::text_of(&file)).transpose()?,
        };

        let crashed = !finished.status.success();
        let (verdict, note) = match (finished.broke, &output) {
            (Some(limit), _) => (limit, None),
            _ if crashed && OUT_OF_MEMORY.iter().any(|words| finished.stderr.contains(words)) => {
                (Verdict::MemoryLimit, None)
            }
            _ if crashed => {
                (Verdict::RuntimeError, Some(format!("It ended with {}.", finished.status)))
            }
            (_, None) => {
                (Verdict::WrongAnswer, Some("It did not write its output file.".to_string()))
            }
            (_, Some(output)) if same_tokens(output, &answer) => (Verdict::Accepted, None),
            (_, Some(output)) => {
                (Verdict::WrongAnswer, near_miss(output, &answer).map(String::from))
            }
        };
        let start = |text: &str| text[..text.floor_char_boundary(KEPT_BYTES)].to_string();
        Ok(Outcome {
            verdict,
            time: finished.time,
            memory: finished.memory,
            output: start(&output.unwrap_or_default()),
            stderr: start(&finished.stderr),
            note,
        })
    }
}
