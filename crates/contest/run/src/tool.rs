//! Finds and runs a compiler or a runtime.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use contest_problem::Limits;

use crate::build_failure::{BuildFailure, BuildResult};
use crate::finished::Finished;
use crate::process::Streams;
use crate::request::{Confinement, ProcessRequest};
use crate::{printed, process, scratch};

/// The limits for a tool: 60 seconds and 4096 MiB. Only a runaway compiler reaches them.
pub const TOOL_LIMITS: Limits = Limits::new(60, 4096);
pub const TOOL_OUTPUT_LIMIT: u64 = 8 << 20;

/// The names and values of environment variables.
pub type Environment = [(&'static str, OsString)];

/// A compiler or a runtime that the user has to install.
pub struct Tool {
    /// The possible names of the executable. We use the first one that is on the `PATH`.
    pub names: &'static [&'static str],
    /// The tool's package on Debian and Ubuntu, which we suggest if the tool is missing.
    pub package: &'static str,
    /// Arguments that make the tool print its version, and for some tools its real location.
    pub version_arguments: &'static [&'static str],
}

/// What a tool printed in a successful run.
pub struct ToolOutput {
    pub stdout: String,
    pub stderr: String,
}

impl Tool {
    /// Finds the tool on the `PATH`. The error tells the user how to install it.
    pub fn path(&self) -> Result<PathBuf> {
        let key = if cfg!(windows) { "missing-tool-windows" } else { "missing-tool" };
        let path = self.names.iter().find_map(|name| which::which(name).ok());
        let path = path.with_context(|| tr!(key, tool = self.names[0], package = self.package))?;
        Ok(std::path::absolute(path)?)
    }

    /// Runs the tool with its `version_arguments`, and returns its standard output, or `None` if
    /// the tool fails. The result is cached.
    ///
    /// This run is never sandboxed, because the tool may be a shim of a version manager such as
    /// pyenv, which has to read its settings in the home folder.
    pub fn version_info(&self) -> Result<Option<String>> {
        static INFO_BY_PATH: Mutex<BTreeMap<PathBuf, Option<String>>> = Mutex::new(BTreeMap::new());
        let path = self.path()?;
        let mut info_by_path = INFO_BY_PATH.lock().expect("no worker panics");
        if !info_by_path.contains_key(&path) {
            let mut command = vec![OsString::from(&path)];
            command.extend(self.version_arguments.iter().map(OsString::from));
            let result = run(command, &[], scratch::folder()?.path(), None)?;
            info_by_path.insert(path.clone(), result.ok().map(|output| output.stdout));
        }
        Ok(info_by_path[&path].clone())
    }
}

/// Builds a command line. `flags` are split at spaces, and each of `arguments` stays one word.
pub fn command(tool: &Path, flags: &str, arguments: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    let mut command = vec![OsString::from(tool)];
    command.extend(flags.split_whitespace().map(OsString::from));
    command.extend(arguments.iter().map(|argument| argument.as_ref().into()));
    command
}

/// Runs `command` in `folder`, in the sandbox if `confinement` is given. The inner error means that
/// the build failed. The outer error means that the tool could not run or crashed, which is not the
/// source's fault.
pub fn run(
    command: Vec<OsString>,
    environment: &Environment,
    folder: &Path,
    confinement: Option<Confinement>,
) -> Result<BuildResult<ToolOutput>> {
    let tool = command[0].clone();
    let request = ProcessRequest {
        command,
        environment: environment.to_vec(),
        temporary_folder: folder.into(),
        limits: TOOL_LIMITS,
        output_limit: TOOL_OUTPUT_LIMIT,
        confinement,
        ..ProcessRequest::default()
    };
    let finished = process::start(request, Streams::Files(None))?.wait(None)?;
    let stdout = printed::both_ends(&finished.stdout)?;
    if let Some(limit) = finished.exceeded_limit {
        Ok(Err(BuildFailure::CompilerStopped { limit, stderr: finished.stderr }))
    } else if finished.status.success() {
        Ok(Ok(ToolOutput { stdout, stderr: finished.stderr }))
    } else if wrote_too_large_a_file(&finished) {
        Ok(Err(BuildFailure::ProgramTooLarge))
    } else if has_crashed(&finished) {
        bail!("{}\n{}", tr!("compiler-crashed", tool = tool.display()), finished.stderr)
    } else {
        Ok(Err(BuildFailure::Refused(finished.stderr + &stdout)))
    }
}

fn wrote_too_large_a_file(compiler: &Finished) -> bool {
    compiler.signal().as_deref() == Some("SIGXFSZ")
        || compiler.stderr.contains("File size limit exceeded")
        || compiler.stderr.contains("File too large")
}

fn has_crashed(compiler: &Finished) -> bool {
    compiler.signal().is_some()
        || compiler.stderr.contains("internal compiler error")
        || compiler.stderr.contains("signal terminated program")
}
