//! A program that is ready to be run.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use contest_files::{Data, MachineFault};
use contest_problem::{Fault, Limits, NamedFiles};
use tempfile::TempDir;

use crate::build_job::{BuildJob, Built, Compiled, Mode, Warning};
use crate::idle::IdleDetector;
use crate::language::Crash;
use crate::process::{self, Finished, Running, Streams};
use crate::request::{Request, TraceSignal};
use crate::sandbox::Sandbox;
use crate::source::Source;
use crate::{languages, os, printed, scratch, tool};

#[derive(Clone)]
pub struct Program {
    pub files: NamedFiles,
    /// A bare command has none.
    pub source: Option<Source>,
    pub(crate) built: Built,
    sandbox: Option<Arc<Sandbox>>,
    scratch: Arc<TempDir>,
    /// The same source with run-time checks, if that has been built already.
    pub(crate) checked: Option<Box<Program>>,
    /// Whether the toolchain is known to work.
    pub(crate) is_trusted: Arc<OnceLock<()>>,
}

/// One run of a program.
pub struct Call<'a> {
    /// From [`Program::new_folder`]. It is the only one that a confined program may write.
    pub folder: TempDir,
    pub streams: Streams<'a>,
    pub arguments: Vec<String>,
    pub limits: Limits,
    pub output_limit: u64,
}

pub struct Started {
    running: Running,
    folder: TempDir,
    files: NamedFiles,
}

/// A finished run. What the program wrote lasts as long as `folder`.
pub struct Execution {
    pub finished: Finished,
    /// `None` if it did not write its output file.
    pub output: Option<File>,
    pub folder: TempDir,
}

impl Program {
    pub fn from_command(command: &[OsString]) -> Result<Program> {
        Ok(Program {
            files: NamedFiles::default(),
            built: Built { command: command.to_vec(), ..Built::default() },
            source: None,
            sandbox: None,
            scratch: Arc::new(scratch::folder()?),
            checked: None,
            is_trusted: Arc::default(),
        })
    }

    /// A program that ends at once, with nothing printed.
    pub fn doing_nothing() -> Result<Program> {
        let shell: &[&str] =
            if cfg!(windows) { &["cmd", "/c", "rem"] } else { &["/bin/sh", "-c", ":"] };
        Program::from_command(&Vec::from_iter(shell.iter().map(OsString::from)))
    }

    /// The same program with no buffer on its output, if it is in Python or uses the C library.
    pub fn unbuffered(mut self) -> Program {
        let is_c =
            self.source.as_ref().is_some_and(|source| ["C", "C++"].contains(&source.language.name));
        if let (Ok(stdbuf), true, 0) = (which::which("stdbuf"), is_c, self.built.runtime_memory) {
            self.built.command.splice(..0, [stdbuf.into(), "-o0".into()]);
        }
        self.built = self.built.with_variable("PYTHONUNBUFFERED", "1");
        self
    }

    /// Files that build and start themselves, by scripts called `build` and `run`.
    pub fn from_scripts(
        files: &[(String, Data)],
        sandbox: Option<Arc<Sandbox>>,
    ) -> Result<Compiled<Program>> {
        let empty = Program::from_command(&[])?;
        let folder = empty.scratch.path().to_path_buf();
        for (name, data) in files {
            scratch::write(&folder.join(name), data)?;
            os::make_executable(&folder.join(name))?;
        }
        if folder.join("build").is_file() {
            let rules = sandbox.as_ref().map(|sandbox| sandbox.confinement(&[], true));
            if let Err(messages) =
                tool::run(vec![folder.join("build").into()], &[], &folder, rules)?
            {
                return Ok(Err(messages));
            }
        }
        let built = Built::new(Path::new("run"), &[&folder.join("run")]);
        Ok(Ok(Program { built: Built { readable: vec![folder], ..built }, sandbox, ..empty }))
    }

    pub fn build(source: &Source, mode: Mode) -> Result<Compiled<Program>> {
        let build = |job: &BuildJob| Ok((source.language.build)(job)?.map(|one| vec![one]));
        Ok(Program::build_with(source, mode, build)?.map(|mut programs| programs.remove(0)))
    }

    /// Another text, built as `source` is. There is none if it does not build.
    pub fn of_text(source: &Source, text: &str, mode: Mode) -> Result<Option<Program>> {
        Ok(Program::build(&source.with_text(text)?, mode)?.ok())
    }

    /// Drafts of many texts from one build, in a language that can do that.
    pub fn build_together(
        source: &Source,
        texts: &[(usize, &str)],
    ) -> Result<Compiled<Vec<Program>>> {
        let (Some(together), true) = (source.language.build_together, source.can_share_a_build())
        else {
            return Ok(Err(String::new()));
        };
        Program::build_with(source, Mode::Draft, |job| together(job, texts))
    }

    fn build_with(
        source: &Source,
        mode: Mode,
        build: impl FnOnce(&BuildJob) -> Result<Compiled<Vec<Built>>>,
    ) -> Result<Compiled<Vec<Program>>> {
        let empty = Program::from_command(&[])?;
        let own = source.folder.as_ref().map_or(&*source.path, |folder| folder.path());
        let path = source.stage(empty.scratch.path())?;
        let job = BuildJob {
            source: &path,
            grader: source.grader.as_deref(),
            parts: source.parts(&path),
            folder: empty.scratch.path(),
            limits: source.limits,
            mode,
            has_neighbours: source.has_neighbours || source.grader.is_some(),
            home: &source.home,
            is_jury_program: source.is_jury_program,
            symbol: source.symbol,
            commands: source.language.own,
            extension: source.language.extension,
            sandbox: source.sandbox.as_deref(),
            readable: vec![own.into(), source.home.clone(), empty.scratch.path().into()].into(),
            dialect: source.dialect.into(),
        };
        let built = build(&job)?;
        let program = |built: Built| Program {
            built: Built { readable: job.readable.borrow().clone(), ..built }
                .with_variable("ONLINE_JUDGE", "1"),
            sandbox: source.sandbox.clone(),
            source: Some(Source { dialect: job.dialect.get(), ..source.clone() }),
            ..empty.clone()
        };
        Ok(built.map(|all| all.into_iter().map(program).collect()))
    }

    /// The same program with its language's run-time checks, if those can be built.
    pub fn with_checks(&self) -> Result<Option<Program>> {
        let Some(source) = &self.source else { return Ok(None) };
        let mut checked = match &self.checked {
            Some(checked) => Program::clone(checked),
            None => match Program::build(source, Mode::Checked)? {
                Ok(checked) => checked,
                Err(_) => return Ok(None),
            },
        };
        // The sanitizers keep a map of the memory, and space between all variables.
        checked.built.runtime_memory += 4 * source.limits.memory + (256 << 20);
        Ok(Some(checked.with_files(&self.files)))
    }

    pub fn with_files(&self, files: &NamedFiles) -> Program {
        Program { files: files.clone(), ..self.clone() }
    }

    /// For a changed copy, of which nobody asks where or why it failed.
    pub fn without_inquiry(mut self) -> Program {
        self.built.trace_signal = None;
        self.is_trusted = Arc::new(OnceLock::from(()));
        self
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_deref()
    }

    /// Whether the memory that it is seen to hold includes that of a runtime.
    pub fn has_runtime(&self) -> bool {
        self.built.runtime_memory > 0
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.built.warnings
    }

    /// The source, or for a command the scripts and programs that it names.
    pub fn text(&self) -> String {
        if let Some(source) = &self.source {
            return source.text.clone();
        }
        let mut text = String::new();
        for part in &self.built.command {
            if fs::metadata(part).is_ok_and(|file| file.is_file() && file.len() < 1 << 20) {
                text += &String::from_utf8_lossy(&fs::read(part).unwrap_or_default());
            }
        }
        text
    }

    /// What a traceback that it printed says.
    pub fn read_crash(&self, printed: &str) -> Crash {
        if let Some(source) = &self.source {
            return source.language.read_crash(&self.built.file_name, printed);
        }
        // A command may be in any language, so only a lack of memory or of stack is believed.
        let known =
            languages::ALL.iter().flat_map(|language| language.faults).find(|(words, fault)| {
                matches!(fault, Fault::Memory | Fault::StackOverflow) && printed.contains(words)
            });
        Crash { line: None, fault: known.map_or(Fault::Crash, |known| known.1) }
    }

    /// An empty folder for one run.
    pub fn new_folder(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&*self.scratch).context(MachineFault::NoRoom)
    }

    /// Runs it on one input, in a fresh folder.
    pub fn execute(
        &self,
        input: Option<&Data>,
        arguments: &[String],
        limits: Limits,
        output_limit: u64,
    ) -> Result<Execution> {
        let folder = self.new_folder()?;
        let (streams, arguments) = (Streams::Files(input), arguments.to_vec());
        self.start(Call { folder, streams, arguments, limits, output_limit })?.wait(None)
    }

    pub fn start(&self, call: Call) -> Result<Started> {
        let Call { folder, mut streams, arguments, limits, output_limit } = call;
        if let (Streams::Files(Some(input)), Some(name)) = (&streams, &self.files.input) {
            scratch::write(&folder.path().join(name), input)?;
            if !self.files.are_optional {
                streams = Streams::Files(None);
            }
        }
        let mut trace_signal = self.built.trace_signal;
        // This runtime would tell its line to the other side of the dialogue.
        if let (Streams::Joined { .. }, Some(TraceSignal::Quit(Some(_)))) = (&streams, trace_signal)
        {
            trace_signal = None;
        }
        // A command stays in the user's folder, unless its files could overwrite theirs.
        let is_command = self.built.file_name.is_empty();
        let keeps_users_folder = is_command && self.files.are_streams();
        let mut command = self.built.command.clone();
        for part in &mut command {
            if is_command && !keeps_users_folder && self.is_users_path(part) {
                *part = std::path::absolute(&part)?.into();
            }
        }
        command.extend(arguments.into_iter().map(Into::into));
        let request = Request {
            command,
            environment: self.built.environment.clone(),
            temporary_folder: folder.path().into(),
            keeps_users_folder,
            output_file: self.files.output.as_ref().map(|name| folder.path().join(name)),
            limits: Limits { memory: limits.memory + self.built.runtime_memory, ..limits },
            stack: Some(limits.memory),
            output_limit,
            confinement: self.sandbox().map(|one| one.confinement(&self.built.readable, false)),
            trace_signal,
        };
        let running = process::start(request, streams)?;
        Ok(Started { running, folder, files: self.files.clone() })
    }

    /// Whether a part of a command names a file in the user's folder.
    fn is_users_path(&self, part: &OsString) -> bool {
        let mut names = self.files.input.iter().chain(&self.files.output);
        let is_named_file = names.any(|name| part == &**name);
        // A bare program's name is looked up on the `PATH`.
        let is_on_path =
            *part == self.built.command[0] && Path::new(part).components().count() == 1;
        Path::new(part).exists() && !is_named_file && !is_on_path
    }
}

impl Started {
    /// One side of a dialogue has a `tie`.
    pub fn wait(self, tie: Option<&Arc<IdleDetector>>) -> Result<Execution> {
        let finished = self.running.wait(tie.cloned())?;
        let path = self.files.output.as_ref().map(|name| self.folder.path().join(name));
        let mut output = path.and_then(|path| printed::open(&path));
        if output.is_none() && (self.files.output.is_none() || self.files.are_optional) {
            output = Some(finished.stdout.try_clone()?);
        }
        Ok(Execution { finished, output, folder: self.folder })
    }
}
