//! Runs a [`Program`] in a fresh folder: writes its input, starts it, waits for it, and finds its
//! output.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use contest_files::{Data, MachineFault};
use contest_problem::{Limits, NamedFiles};
use tempfile::TempDir;

use crate::finished::Finished;
use crate::idle::IdleDetector;
use crate::process::{self, RunningProcess, Streams};
use crate::program::Program;
use crate::request::{ProcessRequest, TraceSignal};
use crate::{printed, scratch};

/// The settings for one run of a program.
pub struct RunSettings<'a> {
    /// A folder from [`Program::new_folder`]. A sandboxed program may write nowhere else.
    pub folder: TempDir,
    /// The standard input and output.
    pub streams: Streams<'a>,
    /// Arguments to add to the program's command.
    pub arguments: Vec<String>,
    /// The limits on time and memory. The memory limit is the size of the stack too.
    pub limits: Limits,
    /// How many bytes the program may write to each of its outputs.
    pub output_limit: u64,
}

/// A run in progress. Its limits are enforced only during [`RunningProgram::wait`].
pub struct RunningProgram {
    process: RunningProcess,
    folder: TempDir,
    files: NamedFiles,
}

/// A finished run.
pub struct Execution {
    /// How the process ended, and what it used.
    pub finished: Finished,
    /// The program's answer, or `None` if it had to write an output file and did not.
    pub output: Option<File>,
    /// The run's folder. The files that the program wrote are removed with it.
    pub folder: TempDir,
}

impl Program {
    /// An empty folder for one run.
    pub fn new_folder(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&*self.scratch).context(MachineFault::NoRoom)
    }

    /// Runs the program on one input, and waits for it.
    pub fn execute(
        &self,
        input: Option<&Data>,
        arguments: &[String],
        limits: Limits,
        output_limit: u64,
    ) -> Result<Execution> {
        let settings = RunSettings {
            folder: self.new_folder()?,
            streams: Streams::Files(input),
            arguments: arguments.to_vec(),
            limits,
            output_limit,
        };
        self.start(settings)?.wait(None)
    }

    /// Starts the program, and does not wait for it.
    pub fn start(&self, settings: RunSettings) -> Result<RunningProgram> {
        let RunSettings { folder, mut streams, arguments, limits, output_limit } = settings;
        // If the problem names an input file, such as `input.txt`, the input goes there. The
        // standard input is then empty, unless the problem allows both ways of reading.
        if let Streams::Files(Some(input)) = streams
            && let Some(name) = &self.files.input
        {
            scratch::write(&folder.path().join(name), input)?;
            if !self.files.are_optional {
                streams = Streams::Files(None);
            }
        }
        let request = ProcessRequest {
            command: self.command_with(arguments)?,
            environment: self.runnable.environment.clone(),
            temporary_folder: folder.path().into(),
            runs_in_current_folder: self.runs_in_current_folder(),
            output_file: self.files.output.as_ref().map(|name| folder.path().join(name)),
            limits: Limits { memory: limits.memory + self.runnable.runtime_memory, ..limits },
            stack_bytes: Some(limits.memory),
            output_limit,
            confinement: self.sandbox().map(|sandbox| sandbox.for_program(&self.runnable.readable)),
            trace_signal: self.trace_signal_for(&streams),
        };
        let process = process::start(request, streams)?;
        Ok(RunningProgram { process, folder, files: self.files.clone() })
    }

    /// The signal that makes the program print a stack trace when its time runs out, if it is safe
    /// to send one.
    fn trace_signal_for(&self, streams: &Streams) -> Option<TraceSignal> {
        match (streams, self.runnable.trace_signal) {
            // The JVM prints its trace to the standard output, where the interactor would read it.
            (Streams::Joined { .. }, Some(TraceSignal::QuitAndContinue { .. })) => None,
            (_, signal) => signal,
        }
    }

    /// Whether the program is a command line that we run as it is, and not something we built.
    fn is_bare_command(&self) -> bool {
        self.runnable.file_name.is_empty()
    }

    /// A bare command runs in the user's current folder, so that its relative paths work. But if
    /// the problem names files such as `output.txt`, the command runs in the fresh folder, where it
    /// cannot overwrite the user's files.
    fn runs_in_current_folder(&self) -> bool {
        self.is_bare_command() && self.files.are_streams()
    }

    /// Returns the command line with `arguments` appended. If a bare command runs outside the
    /// user's folder, the paths in it are made absolute.
    fn command_with(&self, arguments: Vec<String>) -> Result<Vec<OsString>> {
        let needs_absolute_paths = self.is_bare_command() && !self.runs_in_current_folder();
        let mut command = self.runnable.command.clone();
        for word in &mut command {
            if needs_absolute_paths && self.is_users_path(word) {
                *word = std::path::absolute(&word)?.into();
            }
        }
        command.extend(arguments.into_iter().map(OsString::from));
        Ok(command)
    }

    /// Whether `word`, a part of the command line, is the path of an existing file of the user. The
    /// problem's input and output files do not count, as they belong in the run's folder.
    fn is_users_path(&self, word: &OsString) -> bool {
        let mut io_file_names = self.files.input.iter().chain(&self.files.output);
        let is_io_file = io_file_names.any(|name| word == name.as_str());
        // A program's name with no folder is looked up on the `PATH`.
        let is_on_path =
            *word == self.runnable.command[0] && Path::new(word).components().count() == 1;
        Path::new(word).exists() && !is_io_file && !is_on_path
    }
}

impl RunningProgram {
    /// Waits until the program ends or exceeds a limit. In an interactive problem, pass an
    /// `idle_detector`, so that time spent waiting for the other process does not count as idling.
    pub fn wait(self, idle_detector: Option<&Arc<IdleDetector>>) -> Result<Execution> {
        let finished = self.process.wait(idle_detector.cloned())?;
        let mut output = match &self.files.output {
            Some(name) => printed::open(&self.folder.path().join(name)),
            None => None,
        };
        let may_use_stdout = self.files.output.is_none() || self.files.are_optional;
        if output.is_none() && may_use_stdout {
            output = Some(finished.stdout.try_clone()?);
        }
        Ok(Execution { finished, output, folder: self.folder })
    }
}
