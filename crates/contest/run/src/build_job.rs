//! Defines `BuildJob`, which each language's build function receives. A job holds the settings for
//! one build, and has helpers to find the compiler, write files and run commands.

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

/// The largest stack that we ask the linker for on Windows.
const MAX_WINDOWS_STACK_BYTES: u64 = 1 << 30;

/// What a build is for, which decides the compiler's flags.
#[derive(Clone, Copy, PartialEq)]
pub enum BuildMode {
    /// Optimised, as a judge would build it.
    Normal,
    /// With the language's run-time checks.
    Checked,
    /// Unoptimised, so that the build is quick. This suits a draft: an edited copy of a source that
    /// we only run on small tests.
    Draft,
}

/// One build of one source.
pub struct BuildJob<'a> {
    /// The file to build, which may be a copy of the user's file.
    pub source: &'a Path,
    /// The folder that holds the user's original file.
    pub home: &'a Path,
    /// The problem's code that is built together with the source. The grader's files have already
    /// been written to the same folder as `source`.
    pub grader: Option<&'a Grader>,
    /// More sources in the same language, which belong to the program.
    pub extra_sources: Vec<PathBuf>,
    /// The folder for everything that the build writes.
    pub folder: &'a Path,
    pub limits: Limits,
    pub mode: BuildMode,
    /// Whether the source may use the headers and modules in its own folder.
    pub has_neighbours: bool,
    /// Whether this is a jury program, such as a checker, whose exit code is a verdict. An uncaught
    /// error must then end the program with a signal or with `CRASH_CODE`, so that a crash does not
    /// look like a verdict.
    pub is_jury_program: bool,
    /// A preprocessor symbol to define, because the problem's original judge defines it.
    pub symbol: Option<&'static str>,
    /// The commands to build and run the source, if its language is user-defined.
    pub user_commands: Option<&'static UserCommands>,
    /// The usual extension of the source's language, with no dot.
    pub extension: &'static str,
    pub sandbox: Option<&'a Sandbox>,
    /// The paths that the compiler and the built program may read in the sandbox. The list starts
    /// with the source and the job's folders, and grows as the build finds its tools.
    pub readable: RefCell<Vec<PathBuf>>,
    /// The index into the `dialects` of [`BuildJob::in_any_dialect`], or `None` if no dialect has
    /// been tried yet.
    pub dialect: Cell<Option<usize>>,
}

impl BuildJob<'_> {
    /// Finds `tool` on the `PATH`, and lets sandboxed processes read the folder it is installed in.
    pub fn find_tool(&self, tool: &Tool) -> Result<PathBuf> {
        let path = tool.path()?;
        self.allow_toolchain(&path);
        Ok(path)
    }

    /// Like `find_tool`, but returns the real executable if the `PATH` holds only a version
    /// manager's shim, as with pyenv or rustup. Such a tool prints its real location as the first
    /// line of its version info, and `suffix` is appended to that line.
    pub fn find_tool_behind_shim(&self, tool: &Tool, suffix: &str) -> Result<PathBuf> {
        let info = tool.version_info()?.unwrap_or_default();
        let path = match info.lines().next() {
            Some(line) => format!("{line}{suffix}").into(),
            None => tool.path()?,
        };
        self.allow_toolchain(&path);
        Ok(path)
    }

    /// Lets sandboxed processes read the folder that `tool` is installed in.
    pub fn allow_toolchain(&self, tool: &Path) {
        if let Some(sandbox) = self.sandbox {
            self.allow_reading(&sandbox.toolchain_of(tool));
        }
    }

    /// Lets the compiler and the built program read `path` in the sandbox.
    pub fn allow_reading(&self, path: &Path) {
        self.readable.borrow_mut().push(path.into());
    }

    /// Calls `build` with each dialect (a variant of the language, such as a C++ standard) until
    /// one succeeds, and records which one in `self.dialect`. If a dialect is recorded already, as
    /// for an edited copy of a built source, only that dialect is tried.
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

    /// The path to which the compiler should write a native executable.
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

    /// Returns the linker flag that sets the stack size: `prefix` followed by the size in bytes.
    /// Only Windows fixes the stack size at link time, so elsewhere the result is empty.
    pub fn stack_flag(&self, prefix: &str) -> String {
        let bytes = self.limits.memory.min(MAX_WINDOWS_STACK_BYTES);
        if cfg!(windows) { format!("{prefix}{bytes}") } else { String::new() }
    }

    /// Returns the flag that defines `self.symbol`, such as `-DEVAL` for the `prefix` `-D`. The
    /// result is empty if there is no symbol.
    pub fn symbol_flag(&self, prefix: &str) -> String {
        self.symbol.map_or(String::new(), |symbol| format!("{prefix}{symbol}"))
    }

    /// Finds the file called `name` in the user's folder, ignoring letter case as Windows does.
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

    /// Reads the source as UTF-8 and replaces invalid bytes, which is enough to search for
    /// keywords.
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

/// Calls `build` with each of `variants` until one succeeds. If all fail, returns the failure with
/// the fewest lines, and prefers a failure about the source to one about our flags.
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

/// Whether the compiler rejected one of our flags, as an old compiler does with a new standard.
/// Such a failure says nothing about the source.
fn is_about_our_flags(failure: &BuildFailure) -> bool {
    holds(failure.compiler_messages(), "unrecognized command|invalid value|for `--edition`")
}
