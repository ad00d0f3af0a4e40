//! A program that is ready to be tried on tests.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use contest_problem::{Fault, Limits, Test, Verdict};
use tempfile::TempDir;

use crate::languages::workshop::{Built, Compiled, Workshop};
use crate::languages::{self, Crash, Language};
use crate::run::process::{self, Finished, KEPT_BYTES};
use crate::run::request::Run;
use crate::run::sandbox::Sandbox;
use crate::run::{interrupt, os};
use crate::verdict::compare::{matches, near_miss};
use crate::verdict::outcome::{Note, Outcome};

/// The least that a program may print. A test with a long answer allows twice that answer.
const OUTPUT_LIMIT: u64 = 8 << 20;

/// The files that a program reads and writes. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
    pub language: &'static Language,
    pub limits: Limits,
    pub sandbox: Option<Arc<Sandbox>>,
}

#[derive(Clone)]
pub struct Program {
    pub files: NamedFiles,
    pub(crate) built: Built,
    /// A bare command has none.
    pub(crate) source: Option<Source>,
    scratch: Arc<TempDir>,
    toolchain_fault: Arc<OnceLock<Option<String>>>,
}

fn scratch_folder() -> Result<TempDir> {
    interrupt::catch()?;
    tempfile::tempdir().context("cannot make a temporary folder")
}

impl Source {
    /// Builds another text with the same tools.
    pub(crate) fn build_instead(&self, text: &str) -> Result<Compiled<(Program, TempDir)>> {
        let folder = scratch_folder()?;
        let path = folder.path().join("solution").with_extension(self.language.extensions[0]);
        fs::write(&path, text).context("cannot write to the temporary folder")?;
        Ok(Program::build(Source { path, ..self.clone() }, false)?.map(|program| (program, folder)))
    }

    /// Fails unless a right program builds and runs.
    pub(crate) fn check_toolchain(&self) -> Result<()> {
        let printed = match self.build_instead(self.language.hello)? {
            Err(messages) => messages,
            Ok((hello, _folder)) => {
                match hello.run(&Test::new("", "", "", "7"), Limits::new(30, 4096))? {
                    outcome if outcome.failed() => outcome.stderr + &outcome.output,
                    _ => return Ok(()),
                }
            }
        };
        bail!(
            "{} does not work on this machine, even for a one-line program\n{printed}",
            self.language.name
        )
    }
}

impl Program {
    pub fn from_command(command: &[OsString]) -> Result<Program> {
        Ok(Program {
            files: NamedFiles::default(),
            built: Built { command: command.to_vec(), ..Built::default() },
            source: None,
            scratch: Arc::new(scratch_folder()?),
            toolchain_fault: Arc::default(),
        })
    }

    pub(crate) fn build(source: Source, checked: bool) -> Result<Compiled<Program>> {
        let empty = Program::from_command(&[])?;
        let shop = Workshop {
            source: &source.path,
            folder: empty.scratch.path(),
            limits: source.limits,
            checked,
            sandbox: source.sandbox.as_deref(),
            readable: vec![source.path.clone(), empty.scratch.path().into()].into(),
        };
        let built = (source.language.build)(&shop)?.map(|built| {
            Built { readable: shop.readable.take(), ..built }.with_variable("ONLINE_JUDGE", "1")
        });
        Ok(built.map(|built| Program { built, source: Some(source), ..empty }))
    }

    /// A failure that is the machine's fault is an error, and not an outcome.
    pub(crate) fn try_on(&self, test: &Test, limits: Limits) -> Result<Outcome> {
        let outcome = self.run(test, limits)?;
        // A traceback through the user's own line shows that the runtime works.
        let is_unexplained = outcome.verdict == Verdict::RuntimeError
            && outcome.crash.is_some_and(|c| c.line.is_none());
        if let Some(source) = self.source.as_ref().filter(|_| is_unexplained) {
            let check = || source.check_toolchain().err().map(|error| format!("{error:#}"));
            self.toolchain_fault
                .get_or_init(check)
                .as_ref()
                .map_or(Ok(()), |fault| Err(anyhow!("{fault}")))?;
        }
        Ok(outcome)
    }

    pub(crate) fn run(&self, test: &Test, limits: Limits) -> Result<Outcome> {
        let own_folder =
            tempfile::tempdir_in(&*self.scratch).context("cannot make a temporary folder")?;
        let own_folder = own_folder.path();
        // A command stays in the user's folder, unless its files could overwrite theirs.
        let stays = self.source.is_none() && self.files == NamedFiles::default();
        let relocate = |part: &OsString| match std::path::absolute(part) {
            Ok(path) if !stays && self.source.is_none() && self.is_users_path(part) => path.into(),
            _ => part.clone(),
        };
        if let Some(name) = &self.files.input {
            fs::write(own_folder.join(name), &test.input).context("cannot write the input file")?;
        }
        let output_file = self.files.output.as_ref().map(|name| own_folder.join(name));
        let output_limit = OUTPUT_LIMIT.max(2 * test.answer.len() as u64);
        let sandbox = self.source.as_ref().and_then(|source| source.sandbox.as_ref());
        let mut finished = process::run(&Run {
            command: &self.built.command.iter().map(relocate).collect::<Vec<_>>(),
            environment: &self.built.environment,
            folder: (!stays).then_some(own_folder),
            temporary_folder: own_folder,
            input: if self.files.input.is_some() { &[] } else { &test.input },
            output_file: output_file.as_deref(),
            limits: Limits { memory: limits.memory + self.built.runtime_memory, ..limits },
            stack: Some(limits.memory),
            output_limit,
            confinement: sandbox.map(|sandbox| sandbox.confinement(&self.built.readable, false)),
        })?;
        let output = match &output_file {
            None => Some(std::mem::take(&mut finished.stdout)),
            // A link could lead to a file that it may not read, and a named pipe could block.
            Some(path) if !path.symlink_metadata().is_ok_and(|file| file.is_file()) => None,
            Some(path) => File::open(path)
                .ok()
                .map(|file| process::contents(&file, output_limit))
                .transpose()?,
        };
        let outcome = self.assess(finished, output, test, limits);
        if matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            process::check_room(64 << 10)?;
        }
        Ok(outcome)
    }

    /// Whether a part of a command names a file in the user's folder.
    fn is_users_path(&self, part: &OsString) -> bool {
        let is_named_file = [&self.files.input, &self.files.output]
            .into_iter()
            .flatten()
            .any(|name| part == &**name);
        // A bare program's name is looked up on the `PATH`.
        let is_on_path =
            *part == self.built.command[0] && Path::new(part).components().count() == 1;
        Path::new(part).exists() && !is_named_file && !is_on_path
    }

    fn read_crash(&self, stderr: &str) -> Crash {
        if let Some(source) = &self.source {
            return source.language.read_crash(&self.built.file_name, stderr);
        }
        // A command may be in any language, so only what changes the verdict is believed.
        let words = languages::ALL.iter().flat_map(|language| language.faults);
        let mut known =
            words.filter(|(_, fault)| matches!(fault, Fault::Memory | Fault::StackOverflow));
        Crash {
            line: None,
            fault: known
                .find(|(words, _)| stderr.contains(words))
                .map_or(Fault::Crash, |known| known.1),
        }
    }

    fn assess(
        &self,
        finished: Finished,
        output: Option<Vec<u8>>,
        test: &Test,
        limits: Limits,
    ) -> Outcome {
        let signal = os::signal_of(finished.status);
        let crash = (!finished.status.success()).then(|| self.read_crash(&finished.stderr));
        let fault = crash.map(|crash| crash.fault);
        // A stack that fills the memory ends in a signal or at the limit, whichever we see first.
        let is_full = finished.broke == Some(Verdict::MemoryLimit)
            || crash.is_some() && finished.memory.is_some_and(|peak| peak > limits.memory / 10 * 9);
        let overflowed =
            fault == Some(Fault::StackOverflow) || is_full && finished.stack > limits.memory / 2;
        let (verdict, note) = match (finished.broke, &output) {
            _ if overflowed => (Verdict::RuntimeError, Some(Note::StackOverflow)),
            (Some(limit), _) => (limit, finished.waited.then_some(Note::Waited)),
            _ if fault == Some(Fault::Memory) => (Verdict::MemoryLimit, None),
            _ if crash.is_some() => (
                Verdict::RuntimeError,
                signal.map(Note::Signal).or(finished.status.code().map(Note::ExitCode)),
            ),
            (_, None) => (Verdict::WrongAnswer, Some(Note::NoOutputFile)),
            (_, Some(output)) if matches(output, test) => (Verdict::Accepted, None),
            (_, Some(output)) => (Verdict::WrongAnswer, near_miss(output, &test.answer)),
        };
        let start = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(KEPT_BYTES + 4)]);
            text[..text.floor_char_boundary(KEPT_BYTES)].to_string()
        };
        Outcome {
            verdict,
            cpu: finished.cpu,
            wall: finished.wall,
            memory: finished.memory,
            output: start(&output.unwrap_or_default()),
            stderr: start(finished.stderr.as_bytes()),
            note,
            crash: crash.filter(|_| finished.broke.is_none() || overflowed),
        }
    }
}
