//! What a language is given to build a program with.

use std::cell::{Cell, RefCell};
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use contest_files::MachineFault;
use contest_problem::{Grader, Limits};

use crate::build_failure::{BuildFailure, BuildResult};
use crate::pattern::holds;
use crate::sandbox::Sandbox;
use crate::tool::{self, Environment, Tool, ToolOutput};
use crate::user_commands::UserCommands;

const MAX_WINDOWS_STACK_BYTES: u64 = 1 << 30;

/// What a build is for, which decides the compiler's flags.
#[derive(Clone, Copy, PartialEq)]
pub enum BuildMode {
    /// Optimised, as a judge would build it.
    Normal,
    /// With the language's run-time checks.
    Checked,
    /// Built as quickly as can be, to be run on small tests.
    Draft,
}

/// One build of one source.
pub struct BuildJob<'a> {
    pub source: &'a Path,
    /// The folder of the user's file, of which `source` may be a copy.
    pub home: &'a Path,
    /// The grader's files lie beside the source.
    pub grader: Option<&'a Grader>,
    /// More sources in the same language, which belong to the program.
    pub extra_sources: Vec<PathBuf>,
    /// The folder for everything that the build writes.
    pub folder: &'a Path,
    pub limits: Limits,
    pub mode: BuildMode,
    /// Whether the source may use the headers and modules that lie beside it.
    pub has_neighbours: bool,
    /// Whether an uncaught error has to end the program with a signal or with `CRASH_CODE`.
    pub is_jury_program: bool,
    /// The preprocessor symbol that the problem's judge defines.
    pub symbol: Option<&'static str>,
    /// Only a user-defined language has such commands.
    pub user_commands: Option<&'static UserCommands>,
    pub extension: &'static str,
    pub sandbox: Option<&'a Sandbox>,
    /// What confined tools may read: the source, and each toolchain that was asked for.
    pub readable: RefCell<Vec<PathBuf>>,
    /// The index of the source's dialect among those of its language, once that is known.
    pub dialect: Cell<Option<usize>>,
}

impl BuildJob<'_> {
    /// Finds `tool` on the `PATH`, and lets confined processes read its toolchain.
    pub fn find_tool(&self, tool: &Tool) -> Result<PathBuf> {
        let path = tool.path()?;
        self.allow_toolchain(&path);
        Ok(path)
    }

    /// Like `find_tool`, for a tool that is often a version manager's shim. The real path is the
    /// first line of the tool's version info, followed by `suffix`.
    pub fn find_tool_behind_shim(&self, tool: &Tool, suffix: &str) -> Result<PathBuf> {
        let info = tool.version_info()?.unwrap_or_default();
        let path = match info.lines().next() {
            Some(line) => format!("{line}{suffix}").into(),
            None => tool.path()?,
        };
        self.allow_toolchain(&path);
        Ok(path)
    }

    /// Lets confined processes read the folder that `tool` was installed in.
    pub fn allow_toolchain(&self, tool: &Path) {
        if let Some(sandbox) = self.sandbox {
            self.allow_reading(&sandbox.toolchain_of(tool));
        }
    }

    /// Lets the compiler and the built program read `path` when they are confined.
    pub fn allow_reading(&self, path: &Path) {
        self.readable.borrow_mut().push(path.into());
    }

    /// Builds in the first dialect that works, and remembers it. Edited copies of the source are
    /// then built in that dialect alone.
    pub fn in_any_dialect<T>(
        &self,
        dialects: &[&str],
        build: impl Fn(&str) -> Result<BuildResult<T>>,
    ) -> Result<BuildResult<T>> {
        let candidates = match self.dialect.get() {
            Some(index) => &dialects[index..=index],
            None => dialects,
        };
        first_that_builds(candidates, |dialect| {
            self.dialect.set(dialects.iter().position(|&listed| listed == dialect));
            build(dialect)
        })
    }

    /// The path for a native binary.
    pub fn binary(&self) -> PathBuf {
        self.folder.join(format!("solution{EXE_SUFFIX}"))
    }

    /// The folder to search for headers and modules.
    pub fn include_folder(&self) -> &Path {
        match self.source.parent() {
            Some(grader_folder) if self.grader.is_some() => grader_folder,
            _ if self.has_neighbours => self.home,
            _ => self.folder,
        }
    }

    /// The grader's file that the program starts from, if the grader holds `main`.
    pub fn grader_main(&self) -> Option<PathBuf> {
        let grader = self.grader.filter(|grader| grader.is_driver)?;
        Some(self.source.with_file_name(&grader.program.main))
    }

    /// `prefix` and the stack's size on Windows, which fixes that size when a program is linked.
    /// Elsewhere the flag is empty.
    pub fn stack_flag(&self, prefix: &str) -> String {
        let bytes = self.limits.memory.min(MAX_WINDOWS_STACK_BYTES);
        if cfg!(windows) { format!("{prefix}{bytes}") } else { String::new() }
    }

    /// `prefix` and the problem's preprocessor symbol. The flag is empty if there is no symbol.
    pub fn symbol_flag(&self, prefix: &str) -> String {
        self.symbol.map_or(String::new(), |symbol| format!("{prefix}{symbol}"))
    }

    /// The user's file that Windows would find by this name.
    pub fn find_ignoring_case(&self, name: &str) -> Option<PathBuf> {
        let name = name.to_lowercase();
        let mut entries = self.home.read_dir().ok()?.flatten();
        let entry =
            entries.find(|entry| entry.file_name().to_string_lossy().to_lowercase() == name);
        entry.map(|entry| entry.path()).filter(|path| path.is_file())
    }

    pub fn read_source(&self) -> Result<Vec<u8>> {
        fs::read(self.source).with_context(|| tr!("cannot-read", file = self.source.display()))
    }

    /// The source as text that is good enough to search for ASCII words.
    pub fn read_source_lossy(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read_source()?).into_owned())
    }

    /// Writes a file into the job's folder, and returns its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, contents).context(MachineFault::NoRoom)?;
        Ok(path)
    }

    /// Copies the source into the job's folder, for a compiler that cares about a file's name.
    pub fn copy_source(&self, name: &str) -> Result<PathBuf> {
        self.write(name, self.read_source()?)
    }

    /// Runs `tool` in the job's folder. `flags` are split at spaces, and `arguments` are not.
    pub fn run(
        &self,
        tool: &Path,
        flags: &str,
        arguments: &[&dyn AsRef<OsStr>],
    ) -> Result<BuildResult<ToolOutput>> {
        self.run_command(tool::command(tool, flags, arguments), &[])
    }

    /// Runs `command` in the job's folder, confined if the job has a sandbox.
    pub fn run_command(
        &self,
        command: Vec<OsString>,
        environment: &Environment,
    ) -> Result<BuildResult<ToolOutput>> {
        let confinement = self.sandbox.map(|sandbox| sandbox.for_compiler(&self.readable.borrow()));
        tool::run(command, environment, self.folder, confinement)
    }
}

/// Calls `build` with each of `variants` until one builds. If none does, the result is the
/// shortest failure that is about the source.
pub fn first_that_builds<T>(
    variants: &[&str],
    build: impl Fn(&str) -> Result<BuildResult<T>>,
) -> Result<BuildResult<T>> {
    let mut failures = Vec::new();
    for variant in variants {
        match build(variant)? {
            Ok(built) => return Ok(Ok(built)),
            Err(failure) => failures.push(failure),
        }
    }
    failures
        .sort_by_key(|failure| (is_about_our_flags(failure), failure.to_string().lines().count()));
    Ok(Err(failures.remove(0)))
}

/// An old compiler may not know a dialect, and that failure says nothing of the source.
fn is_about_our_flags(failure: &BuildFailure) -> bool {
    holds(failure.compiler_messages(), "unrecognized command|invalid value|for `--edition`")
}
