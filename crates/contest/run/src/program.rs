//! Defines `Program`, which is anything that is ready to run. `building.rs` builds a program, and
//! `execution.rs` runs it.

use std::ffi::OsString;
use std::fs;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use contest_problem::{Fault, NamedFiles};
use tempfile::TempDir;

use crate::language::Crash;
use crate::runnable::{Runnable, Warning};
use crate::sandbox::Sandbox;
use crate::source::Source;
use crate::{languages, scratch};

/// [`Program::text`] treats a file on the command line as a script only if it is smaller than this.
const MAX_SCRIPT_BYTES: u64 = 1 << 20;

/// A built source, a set of scripts, or a bare command (a command line that we run as it is).
/// Clones share the same files on disk.
#[derive(Clone)]
pub struct Program {
    /// The files that the program reads and writes in place of the standard streams.
    pub files: NamedFiles,
    /// What the program was built from. Scripts and bare commands have no source.
    pub source: Option<Source>,
    /// The command line and the environment that start the program.
    pub(crate) runnable: Runnable,
    pub(crate) sandbox: Option<Arc<Sandbox>>,
    /// The folder that holds the build's files, and a subfolder for each run.
    pub(crate) scratch: Arc<TempDir>,
    /// The same source with run-time checks, if that has been built already.
    pub(crate) checked_build: Option<Box<Program>>,
    /// A flag that is set once the toolchain is known to work.
    pub(crate) toolchain_works: Arc<OnceLock<()>>,
}

impl Program {
    /// Makes a program that runs `command` as it is, never in the sandbox.
    pub fn from_command(command: &[OsString]) -> Result<Program> {
        let runnable = Runnable { command: command.to_vec(), ..Runnable::default() };
        Ok(Program { runnable, ..Program::blank()? })
    }

    /// A program with a new scratch folder and no command yet.
    pub(crate) fn blank() -> Result<Program> {
        Ok(Program {
            files: NamedFiles::default(),
            source: None,
            runnable: Runnable::default(),
            sandbox: None,
            scratch: Arc::new(scratch::folder()?),
            checked_build: None,
            toolchain_works: Arc::default(),
        })
    }

    /// A program that ends at once, with nothing printed.
    pub fn doing_nothing() -> Result<Program> {
        let command = if cfg!(windows) { ["cmd", "/c", "rem"] } else { ["/bin/sh", "-c", ":"] };
        Program::from_command(&command.map(OsString::from))
    }

    /// Turns off the program's output buffering. This works only for Python, C and C++.
    pub fn unbuffered(mut self) -> Program {
        let uses_c_library =
            self.source.as_ref().is_some_and(|source| ["C", "C++"].contains(&source.language.name));
        // `stdbuf` preloads a library, which the sanitizers in a checked build refuse. For C and
        // C++, `has_runtime` is true only in such a build.
        if uses_c_library
            && !self.has_runtime()
            && let Ok(stdbuf) = which::which("stdbuf")
        {
            self.runnable.command.splice(..0, [stdbuf.into(), "-o0".into()]);
        }
        self.runnable = self.runnable.with_variable("PYTHONUNBUFFERED", "1");
        self
    }

    /// The same program, set to read and write these files.
    pub fn with_files(&self, files: &NamedFiles) -> Program {
        Program { files: files.clone(), ..self.clone() }
    }

    /// Turns off the extra work that explains a failure: the stack trace at the time limit, and the
    /// check that the toolchain works. Use this when only passing or failing matters.
    pub fn without_diagnostics(mut self) -> Program {
        self.runnable.trace_signal = None;
        self.toolchain_works = Arc::new(OnceLock::from(()));
        self
    }

    /// The sandbox that the program runs in, if it is confined.
    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.sandbox.as_deref()
    }

    /// Whether the program's measured memory includes that of a runtime, such as the JVM.
    pub fn has_runtime(&self) -> bool {
        self.runnable.runtime_memory > 0
    }

    /// The compiler's warnings that point to likely bugs.
    pub fn warnings(&self) -> &[Warning] {
        &self.runnable.warnings
    }

    /// Returns the source code. For a program with no source, returns the contents of the small
    /// files on its command line, which are probably its scripts.
    pub fn text(&self) -> String {
        if let Some(source) = &self.source {
            return source.text.clone();
        }
        let mut text = String::new();
        for word in &self.runnable.command {
            if fs::metadata(word).is_ok_and(|file| file.is_file() && file.len() < MAX_SCRIPT_BYTES)
            {
                text += &String::from_utf8_lossy(&fs::read(word).unwrap_or_default());
            }
        }
        text
    }

    /// Finds the line and the cause in a traceback that the program printed.
    pub fn read_crash(&self, traceback: &str) -> Crash {
        match &self.source {
            Some(source) => source.language.read_crash(&self.runnable.file_name, traceback),
            None => Crash { line: None, fault: fault_of_command(traceback) },
        }
    }
}

/// Finds the cause of a crash in a program whose language is unknown. This tries the error phrases
/// of all languages, which could match by accident, so it reports only a lack of memory or stack.
fn fault_of_command(traceback: &str) -> Fault {
    for &(phrase, fault) in languages::ALL.iter().flat_map(|language| language.faults) {
        if matches!(fault, Fault::Memory | Fault::StackOverflow) && traceback.contains(phrase) {
            return fault;
        }
    }
    Fault::Crash
}
