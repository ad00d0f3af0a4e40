//! Where a language builds a program, and what it hands back.

use std::cell::RefCell;
use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use anyhow::{Context, Result, ensure};
use contest_problem::{Fault, Limits};

use crate::run::request::Run;
use crate::run::sandbox::Sandbox;
use crate::run::{os, process};

/// Only a compiler that has run away meets these.
const GENEROUS: Limits = Limits::new(60, 4096);

pub struct Workshop<'a> {
    pub source: &'a Path,
    /// Whatever is made goes here.
    pub folder: &'a Path,
    pub limits: Limits,
    /// Whether to turn on the language's checks.
    pub checked: bool,
    pub sandbox: Option<&'a Sandbox>,
    /// What confined tools may read: the source, and each toolchain that was asked for.
    pub readable: RefCell<Vec<PathBuf>>,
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

/// A compiler or a runtime is not on the `PATH`.
#[derive(Debug)]
pub struct MissingTool {
    pub tool: &'static str,
    /// Its package on Debian and Ubuntu.
    pub package: &'static str,
}

impl fmt::Display for MissingTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot run {}: it is not installed", self.tool)
    }
}

impl std::error::Error for MissingTool {}

fn on_path(tool: &'static str, package: &'static str) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let mut files =
        env::split_paths(&path).map(|folder| folder.join(format!("{tool}{EXE_SUFFIX}")));
    Ok(std::path::absolute(
        files.find(|file| file.is_file()).ok_or(MissingTool { tool, package })?,
    )?)
}

impl Workshop<'_> {
    pub fn tool(&self, tool: &'static str, package: &'static str) -> Result<PathBuf> {
        Ok(self.admit(on_path(tool, package)?))
    }

    /// For a tool that is often a version manager's stand-in. That could not find its settings
    /// when confined, so the tool is first asked `question` freely, and its answer leads to it.
    pub fn real_tool(
        &self,
        tool: &'static str,
        package: &'static str,
        question: &[&str],
        tail: &str,
    ) -> Result<PathBuf> {
        let stand_in = on_path(tool, package)?;
        if self.sandbox.is_none() {
            return Ok(stand_in);
        }
        let free = Workshop { sandbox: None, readable: RefCell::default(), ..*self };
        let question: Vec<&dyn AsRef<OsStr>> = question.iter().map(|word| word as _).collect();
        let answer = free.run(&stand_in, "", &question)?;
        Ok(self.admit(
            answer.map_or(stand_in, |[path, _]| format!("{}{tail}", path.trim_end()).into()),
        ))
    }

    fn admit(&self, tool: PathBuf) -> PathBuf {
        self.readable.borrow_mut().extend(self.sandbox.map(|sandbox| sandbox.toolchain_of(&tool)));
        tool
    }

    pub fn binary(&self) -> PathBuf {
        self.folder.join(format!("solution{EXE_SUFFIX}"))
    }

    pub fn read_source(&self) -> Result<Vec<u8>> {
        fs::read(self.source).with_context(|| format!("cannot read {}", self.source.display()))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::write(&path, contents).context("cannot write to the temporary folder")?;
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
            input: &[],
            output_file: None,
            limits: GENEROUS,
            stack: None,
            output_limit: 8 << 20,
            confinement: self
                .sandbox
                .map(|sandbox| sandbox.confinement(&self.readable.borrow(), true)),
        })?;
        let (stdout, stderr) =
            (String::from_utf8_lossy(&finished.stdout).into_owned(), finished.stderr);
        if let Some(limit) = finished.broke {
            return Ok(Err(format!("The compiler was stopped: {limit}.\n{stderr}")));
        } else if finished.status.success() {
            return Ok(Ok([stdout, stderr]));
        }
        let crashed = ["internal compiler error", "signal terminated program"]
            .iter()
            .any(|w| stderr.contains(w));
        ensure!(
            !crashed && os::signal_of(finished.status).is_none(),
            "{} crashed\n{stderr}",
            tool.display()
        );
        Ok(Err(stderr + &stdout))
    }
}

/// The first dialect that builds, or else the shortest complaint.
pub fn any_dialect<T>(
    dialects: &[&str],
    build: impl Fn(&str) -> Result<Compiled<T>>,
) -> Result<Compiled<T>> {
    let mut complaints = Vec::new();
    for dialect in dialects {
        match build(dialect)? {
            Ok(built) => return Ok(Ok(built)),
            Err(complaint) => complaints.push(complaint),
        }
    }
    Ok(Err(complaints.into_iter().min_by_key(|text| text.lines().count()).unwrap_or_default()))
}
