//! Where a language builds a program, and what it hands back.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result, ensure};
use contest_problem::{Fault, Limits, tr};

use crate::run::request::{MOST_FILE_BYTES, Run, TraceSignal};
use crate::run::sandbox::Sandbox;
use crate::run::{os, process, scratch};

/// Only a compiler that has run away meets these.
const GENEROUS: Limits = Limits::new(60, 4096);

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Normal,
    /// With the language's run-time checks.
    Checked,
    /// Built as quickly as can be, to be run on small tests.
    Draft,
}

pub struct Workshop<'a> {
    pub source: &'a Path,
    /// Whatever is made goes here.
    pub folder: &'a Path,
    pub limits: Limits,
    pub mode: Mode,
    /// Whether the source may use the headers and modules that lie beside it.
    pub has_neighbours: bool,
    pub sandbox: Option<&'a Sandbox>,
    /// What confined tools may read: the source, and each toolchain that was asked for.
    pub readable: RefCell<Vec<PathBuf>>,
    /// Which of its language's dialects the source is in, once that is known.
    pub dialect: Cell<Option<usize>>,
}

/// `Err` holds the compiler's messages.
pub type Compiled<T = Built> = Result<T, String>;

#[derive(Clone, Default)]
pub struct Built {
    pub command: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// The source's name as tracebacks give it.
    pub file_name: String,
    /// Bytes allowed over the limit, where the runtime enforces that itself.
    pub runtime_memory: u64,
    /// What it needs to read when confined.
    pub readable: Vec<PathBuf>,
    pub warnings: Vec<Warning>,
    pub trace_signal: Option<TraceSignal>,
}

#[derive(Clone)]
pub struct Warning {
    pub line: u32,
    pub fault: Fault,
    /// An unsure one is shown only if the program's behaviour bears it out.
    pub is_sure: bool,
}

/// A compiler or a runtime.
pub struct Tool {
    /// The first of these names that is on the `PATH` is used.
    pub names: &'static [&'static str],
    /// Its package on Debian and Ubuntu.
    pub package: &'static str,
    /// Arguments that make it say which version it is, and where it really lies.
    pub question: &'static [&'static str],
}

impl Built {
    pub fn new(source: &Path, command: &[&dyn AsRef<OsStr>]) -> Built {
        Built {
            command: command.iter().map(|part| part.as_ref().into()).collect(),
            file_name: source.file_name().unwrap_or_default().to_string_lossy().into(),
            ..Built::default()
        }
    }

    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Built {
        self.environment.push((name, value.into()));
        self
    }
}

impl Tool {
    fn path(&self) -> Result<PathBuf> {
        let found = self.names.iter().find_map(|name| which::which(name).ok());
        let key = if cfg!(windows) { "missing-tool-windows" } else { "missing-tool" };
        Ok(std::path::absolute(
            found.with_context(|| tr!(key, tool = self.names[0], package = self.package))?,
        )?)
    }

    /// What it says to its question, if it works. It is asked once, and never confined: a
    /// version manager's stand-in has to find its settings.
    pub fn answer(&self) -> Result<Option<String>> {
        static ANSWERS: LazyLock<Mutex<HashMap<PathBuf, Option<String>>>> =
            LazyLock::new(Mutex::default);
        let path = self.path()?;
        let mut answers = ANSWERS.lock().expect("no worker panics");
        if !answers.contains_key(&path) {
            let folder = scratch::folder()?;
            let question: Vec<&dyn AsRef<OsStr>> =
                self.question.iter().map(|word| word as _).collect();
            let printed = Workshop::free(folder.path()).run(&path, "", &question)?;
            answers.insert(path.clone(), printed.ok().map(|[output, _]| output));
        }
        Ok(answers[&path].clone())
    }
}

impl<'a> Workshop<'a> {
    /// For our own jobs, which need no confinement.
    pub fn free(folder: &'a Path) -> Workshop<'a> {
        let limits = GENEROUS;
        let readable = RefCell::default();
        Workshop {
            source: folder,
            folder,
            limits,
            mode: Mode::Normal,
            has_neighbours: false,
            sandbox: None,
            readable,
            dialect: Cell::default(),
        }
    }

    pub fn tool(&self, tool: &Tool) -> Result<PathBuf> {
        Ok(self.admit(tool.path()?))
    }

    /// For a tool that is often a version manager's stand-in. The first line of its answer,
    /// followed by `tail`, is the real one.
    pub fn real_tool(&self, tool: &Tool, tail: &str) -> Result<PathBuf> {
        let real = tool
            .answer()?
            .and_then(|answer| Some(format!("{}{tail}", answer.lines().next()?).into()));
        Ok(self.admit(real.map_or_else(|| tool.path(), Ok)?))
    }

    fn admit(&self, tool: PathBuf) -> PathBuf {
        self.readable.borrow_mut().extend(self.sandbox.map(|sandbox| sandbox.toolchain_of(&tool)));
        tool
    }

    /// The first dialect that builds. Other versions of the source are then tried in that alone.
    pub fn any_dialect<T>(
        &self,
        dialects: &[&str],
        build: impl Fn(&str) -> Result<Compiled<T>>,
    ) -> Result<Compiled<T>> {
        let open = self.dialect.get().map_or(dialects, |known| &dialects[known..=known]);
        first_that_builds(open, |dialect| {
            self.dialect.set(dialects.iter().position(|other| *other == dialect));
            build(dialect)
        })
    }

    pub fn binary(&self) -> PathBuf {
        self.folder.join(format!("solution{EXE_SUFFIX}"))
    }

    /// The folder to search for headers and modules.
    pub fn neighbours(&self) -> &Path {
        self.source.parent().filter(|_| self.has_neighbours).unwrap_or(self.folder)
    }

    pub fn read_source(&self) -> Result<Vec<u8>> {
        fs::read(self.source).with_context(|| tr!("cannot-read", file = self.source.display()))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, contents).with_context(scratch::full)?;
        Ok(path)
    }

    /// For a compiler that goes by a file's name.
    pub fn copy_source(&self, name: &str) -> Result<PathBuf> {
        self.write(name, self.read_source()?)
    }

    /// What the tool printed: its output and then its warnings, or else its complaints.
    pub fn run(
        &self,
        tool: &Path,
        flags: &str,
        paths: &[&dyn AsRef<OsStr>],
    ) -> Result<Compiled<[String; 2]>> {
        self.run_with(&[], tool, flags, paths)
    }

    pub fn run_with(
        &self,
        environment: &[(&'static str, OsString)],
        tool: &Path,
        flags: &str,
        paths: &[&dyn AsRef<OsStr>],
    ) -> Result<Compiled<[String; 2]>> {
        let mut command = vec![OsString::from(tool)];
        command.extend(flags.split_whitespace().map(OsString::from));
        command.extend(paths.iter().map(|path| path.as_ref().into()));
        let finished = process::run(&Run {
            command: &command,
            environment,
            folder: Some(self.folder),
            temporary_folder: self.folder,
            input: None,
            output_file: None,
            limits: GENEROUS,
            stack: None,
            output_limit: 8 << 20,
            confinement: self
                .sandbox
                .map(|sandbox| sandbox.confinement(&self.readable.borrow(), true)),
            trace_signal: None,
        })?;
        let stdout = process::both_ends(&finished.stdout)?;
        let stderr = finished.stderr;
        let signal = os::signal_of(finished.status);
        if let Some(limit) = finished.broke {
            return Ok(Err(format!(
                "{}\n{stderr}",
                tr!("compiler-stopped", reason = tr!(limit.key()))
            )));
        } else if finished.status.success() {
            return Ok(Ok([stdout, stderr]));
        } else if signal.as_deref() == Some("SIGXFSZ")
            || ["File size limit exceeded", "File too large"]
                .iter()
                .any(|words| stderr.contains(words))
        {
            return Ok(Err(tr!("program-too-large", megabytes = MOST_FILE_BYTES >> 20)));
        }
        let has_crashed = ["internal compiler error", "signal terminated program"]
            .iter()
            .any(|words| stderr.contains(words));
        ensure!(
            !has_crashed && signal.is_none(),
            "{}\n{stderr}",
            tr!("compiler-crashed", tool = tool.display())
        );
        Ok(Err(stderr + &stdout))
    }
}

/// The first way that builds, or else the shortest complaint about the source.
pub fn first_that_builds<T>(
    ways: &[&str],
    build: impl Fn(&str) -> Result<Compiled<T>>,
) -> Result<Compiled<T>> {
    let mut complaints = Vec::new();
    for way in ways {
        match build(way)? {
            Ok(built) => return Ok(Ok(built)),
            Err(complaint) => complaints.push(complaint),
        }
    }
    // An old compiler may not know a dialect, and that complaint is about us.
    let is_about_us = |text: &str| {
        ["unrecognized command", "invalid value", "argument for `--edition`"]
            .iter()
            .any(|words| text.contains(words))
    };
    Ok(Err(complaints
        .into_iter()
        .min_by_key(|text| (is_about_us(text), text.lines().count()))
        .unwrap_or_default()))
}
