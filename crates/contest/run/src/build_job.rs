//! Where a language builds a program, and what it hands back.

use std::cell::{Cell, RefCell};
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use contest_files::MachineFault;
use contest_problem::{Fault, Grader, Limits};

use crate::advice::holds;
use crate::request::TraceSignal;
use crate::sandbox::Sandbox;
use crate::tool::{self, Commands, Printed, Tool, Variables};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Normal,
    /// With the language's run-time checks.
    Checked,
    /// Built as quickly as can be, to be run on small tests.
    Draft,
}

pub struct BuildJob<'a> {
    pub source: &'a Path,
    /// The folder of the user's own file, of which the source may be a copy.
    pub home: &'a Path,
    /// Its files lie beside the source.
    pub grader: Option<&'a Grader>,
    /// More sources in the same language, which belong to the program.
    pub parts: Vec<PathBuf>,
    /// Whatever is made goes here.
    pub folder: &'a Path,
    pub limits: Limits,
    pub mode: Mode,
    /// Whether the source may use the headers and modules that lie beside it.
    pub has_neighbours: bool,
    /// Whether an uncaught error has to end it with a signal or with [`CRASH_CODE`].
    pub is_jury_program: bool,
    pub symbol: Option<&'static str>,
    /// For a user's own language.
    pub commands: Option<&'static Commands>,
    pub extension: &'static str,
    pub sandbox: Option<&'a Sandbox>,
    /// What confined tools may read: the source, and each toolchain that was asked for.
    pub readable: RefCell<Vec<PathBuf>>,
    /// Which of its language's dialects the source is in, once that is known.
    pub dialect: Cell<Option<usize>>,
}

pub type Compiled<T = Built> = tool::Compiled<T>;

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

impl BuildJob<'_> {
    pub fn tool(&self, tool: &Tool) -> Result<PathBuf> {
        Ok(self.admit(tool.path()?))
    }

    /// For a tool that is often a version manager's stand-in. The first line of its answer,
    /// followed by `tail`, is the real one.
    pub fn real_tool(&self, tool: &Tool, tail: &str) -> Result<PathBuf> {
        let answer = tool.answer()?.unwrap_or_default();
        let real = answer.lines().next().map(|line| format!("{line}{tail}").into());
        Ok(self.admit(real.map_or_else(|| tool.path(), Ok)?))
    }

    pub fn admit(&self, tool: PathBuf) -> PathBuf {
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
        match self.source.parent() {
            Some(staged) if self.grader.is_some() => staged,
            _ if self.has_neighbours => self.home,
            _ => self.folder,
        }
    }

    /// The grader's file that the program starts from.
    pub fn grader_main(&self) -> Option<PathBuf> {
        let grader = self.grader.filter(|grader| grader.is_driver)?;
        Some(self.source.with_file_name(&grader.program.main))
    }

    /// Windows fixes a program's stack when it is linked. The flag for that starts with `start`.
    pub fn stack_flag(&self, start: &str) -> String {
        let bytes = self.limits.memory.min(1 << 30);
        if cfg!(windows) { format!("{start}{bytes}") } else { String::new() }
    }

    /// The flag that defines the problem's symbol, if it has one. It starts with `start`.
    pub fn symbol_flag(&self, start: &str) -> String {
        self.symbol.map_or(String::new(), |name| format!("{start}{name}"))
    }

    /// The user's file that Windows would find by this name.
    pub fn in_any_case(&self, name: &str) -> Option<PathBuf> {
        let mut files = self.home.read_dir().ok()?.flatten();
        let is_it = |file: &fs::DirEntry| {
            file.file_name().to_string_lossy().to_lowercase() == name.to_lowercase()
        };
        files.find(is_it).map(|file| file.path()).filter(|path| path.is_file())
    }

    pub fn read_source(&self) -> Result<Vec<u8>> {
        fs::read(self.source).with_context(|| tr!("cannot-read", file = self.source.display()))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, contents).context(MachineFault::NoRoom)?;
        Ok(path)
    }

    /// For a compiler that goes by a file's name.
    pub fn copy_source(&self, name: &str) -> Result<PathBuf> {
        self.write(name, self.read_source()?)
    }

    pub fn run(&self, tool: &Path, flags: &str, paths: &[&dyn AsRef<OsStr>]) -> Result<Printed> {
        self.run_with(&[], tool::command(tool, flags, paths))
    }

    pub fn run_with(&self, variables: &Variables, command: Vec<OsString>) -> Result<Printed> {
        let confine = |sandbox: &Sandbox| sandbox.confinement(&self.readable.borrow(), true);
        tool::run(command, variables, self.folder, self.sandbox.map(confine))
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
    let is_about_us =
        |text: &str| holds(text, "unrecognized command|invalid value|for `--edition`");
    complaints.sort_by_key(|text| (is_about_us(text), text.lines().count()));
    Ok(Err(complaints.remove(0)))
}
