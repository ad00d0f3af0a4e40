//! Finds and runs a compiler or a runtime.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use contest_problem::Limits;

use crate::request::{Confinement, MAX_FILE_BYTES, Request};
use crate::{printed, process, scratch};

/// Only a compiler that has run away meets these.
pub const GENEROUS: Limits = Limits::new(60, 4096);

/// `Err` holds the compiler's messages.
pub type Compiled<T> = Result<T, String>;
/// A tool's output and then its warnings, or else its complaints.
pub type Printed = Compiled<[String; 2]>;
pub type Variables = [(&'static str, OsString)];

pub struct Tool {
    /// The first of these names that is on the `PATH` is used.
    pub names: &'static [&'static str],
    /// Its package on Debian and Ubuntu.
    pub package: &'static str,
    /// Arguments that make it say which version it is, and where it really lies.
    pub question: &'static [&'static str],
}

impl Tool {
    pub fn path(&self) -> Result<PathBuf> {
        let found = self.names.iter().find_map(|name| which::which(name).ok());
        let key = if cfg!(windows) { "missing-tool-windows" } else { "missing-tool" };
        let found =
            found.with_context(|| tr!(key, tool = self.names[0], package = self.package))?;
        Ok(std::path::absolute(found)?)
    }

    /// What it says to its question, if it works. It is asked once, and never confined: a
    /// version manager's stand-in has to find its settings.
    pub fn answer(&self) -> Result<Option<String>> {
        static ANSWERS: Mutex<BTreeMap<PathBuf, Option<String>>> = Mutex::new(BTreeMap::new());
        let path = self.path()?;
        let mut answers = ANSWERS.lock().expect("no worker panics");
        if !answers.contains_key(&path) {
            let mut command = command(&path, "", &[]);
            command.extend(self.question.iter().map(OsString::from));
            let printed = run(command, &[], scratch::folder()?.path(), None)?;
            answers.insert(path.clone(), printed.ok().map(|[output, _]| output));
        }
        Ok(answers[&path].clone())
    }
}

/// `flags` are split at spaces, and `paths` are not.
pub fn command(tool: &Path, flags: &str, paths: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    let mut command = vec![OsString::from(tool)];
    command.extend(flags.split_whitespace().map(OsString::from));
    command.extend(paths.iter().map(|path| path.as_ref().into()));
    command
}

pub fn run(
    command: Vec<OsString>,
    environment: &Variables,
    folder: &Path,
    confinement: Option<Confinement>,
) -> Result<Printed> {
    let tool = command[0].clone();
    let request = Request {
        command,
        environment: environment.to_vec(),
        temporary_folder: folder.into(),
        limits: GENEROUS,
        output_limit: 8 << 20,
        confinement,
        ..Request::default()
    };
    let finished = process::start(request, process::Streams::Files(None))?.wait(None)?;
    let stdout = printed::both_ends(&finished.stdout)?;
    let signal = finished.signal();
    let stderr = finished.stderr;
    let says = |words: [&str; 2]| words.iter().any(|words| stderr.contains(words));
    if let Some(limit) = finished.exceeded_limit {
        Ok(Err(format!("{}\n{stderr}", tr!("compiler-stopped", reason = tr!(limit.key())))))
    } else if finished.status.success() {
        Ok(Ok([stdout, stderr]))
    } else if signal.as_deref() == Some("SIGXFSZ")
        || says(["File size limit exceeded", "File too large"])
    {
        Ok(Err(tr!("program-too-large", megabytes = MAX_FILE_BYTES >> 20)))
    } else if signal.is_some() || says(["internal compiler error", "signal terminated program"]) {
        bail!("{}\n{stderr}", tr!("compiler-crashed", tool = tool.display()))
    } else {
        Ok(Err(stderr + &stdout))
    }
}

/// Those of a user's own language. Each is split into words before anything is put into them, and no shell sees it.
#[derive(Debug)]
pub struct Commands {
    pub build: Vec<String>,
    pub run: Vec<String>,
}

impl Commands {
    /// A text that changes when they do, or the programs that they start.
    pub(crate) fn toolchain(&self) -> String {
        let date = |words: &Vec<String>| {
            which::which(words.first()?).ok()?.metadata().ok()?.modified().ok()
        };
        format!("{self:?} {:?}", [&self.build, &self.run].map(date))
    }
}
