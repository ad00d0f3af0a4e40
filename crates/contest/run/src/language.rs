//! Defines `Language`, which describes how to build a source in one programming language and how to
//! interpret its crashes. The values for each language are in `languages/`.

use std::path::Path;

use anyhow::Result;
use contest_files::fingerprint;
use contest_problem::{Fault, KnownLanguage};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::build_failure::{BuildFailure, BuildResult};
use crate::build_job::BuildJob;
use crate::runnable::Runnable;
use crate::tokens::Syntax;
use crate::tool::Tool;
use crate::user_commands::UserCommands;

/// How to build a source in one programming language, and how to read its crashes.
pub struct Language {
    /// The name that the user sees, such as `C++`.
    pub name: &'static str,
    /// The usual extension, with no dot. `KnownLanguage` lists the alternatives, such as `cc`.
    pub extension: &'static str,
    /// A correct program that prints 7. If that program fails, the machine is at fault.
    pub(crate) hello_program: &'static str,
    /// The compiler or interpreter.
    pub(crate) tool: Tool,
    /// How to tell the language's code from its comments and strings.
    pub syntax: Syntax,
    pub(crate) build: fn(&BuildJob) -> Result<BuildResult<Runnable>>,
    /// Builds many drafts (edited copies of one source) at once, if the language supports that.
    pub(crate) build_together: Option<BuildTogether>,
    /// The typical CPU time to build one draft, in milliseconds. The search for a fix to a wrong
    /// solution has a time budget, and charges it this fixed cost instead of the measured time.
    pub draft_millis: u64,
    /// How to get run-time checks, such as those for bounds and overflow.
    pub checks: Checks,
    /// The statement that flushes the standard output, to quote in advice.
    pub flush: &'static str,
    /// Code to append to a source to turn off its output buffering. The text is empty unless the
    /// language buffers its output even on a terminal.
    pub unbuffered: &'static str,
    /// Whether we can build a source together with a grader (code that the problem supplies).
    pub(crate) supports_graders: bool,
    /// Whether pupils mostly use a different compiler, which accepts programs that ours refuses.
    pub(crate) has_other_compilers: bool,
    /// Whether the compiler accepts the given source in a single-byte encoding, such as
    /// Windows-1251.
    pub(crate) accepts_legacy_encoding: fn(source: &str) -> bool,
    /// Given a source and the compiler's messages, returns the key of a translated message if the
    /// build failed because the installed compiler is too old.
    pub(crate) needs_newer_compiler: fn(source: &str, messages: &str) -> Option<&'static str>,
    /// A regular expression that finds the line number of the innermost call in a traceback. `FILE`
    /// is replaced by the source's file name. The first group that matches holds the number.
    pub(crate) line_pattern: &'static str,
    /// Phrases to look for in a traceback, each with the cause of the crash that it indicates. If
    /// several occur, the earliest in this list wins.
    pub(crate) faults: &'static [(&'static str, Fault)],
    /// The commands to build and run a source, if the language is user-defined.
    pub(crate) user_commands: Option<&'static UserCommands>,
    /// For a user-defined language, the built-in language with the same extension. We try that
    /// language if the user's commands fail to build a source.
    pub(crate) built_in_fallback: Option<&'static Language>,
}

/// A function that builds many drafts with one run of the compiler. It takes each draft's number
/// and text, and returns the programs in the same order.
pub type BuildTogether = fn(&BuildJob, &[(usize, &str)]) -> Result<BuildResult<Vec<Runnable>>>;

/// How a language gets run-time checks, such as those for bounds and overflow.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    /// The normal build has all the checks.
    Always,
    /// The checks need a second build.
    Rebuild,
    /// The checks need a second build, and also stop some valid programs. So we use them only to
    /// explain a test that has already failed.
    RebuildToExplain,
}

/// Where and why a program crashed, according to its traceback.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    /// The innermost line of the source that the traceback names.
    pub line: Option<u32>,
    /// The cause, or `Fault::Crash` if it is unknown.
    pub fault: Fault,
}

impl Language {
    /// The values for the fields that a language does not set, as in `..Language::DEFAULTS`.
    pub(crate) const DEFAULTS: Language = Language {
        name: "",
        extension: "",
        hello_program: "",
        tool: Tool { names: &[], package: "", version_arguments: &[] },
        syntax: Syntax::C,
        build: |_| Ok(Err(BuildFailure::Refused(String::new()))),
        build_together: None,
        draft_millis: 400,
        checks: Checks::Always,
        flush: "",
        unbuffered: "",
        supports_graders: false,
        has_other_compilers: false,
        accepts_legacy_encoding: |_| true,
        needs_newer_compiler: |_, _| None,
        line_pattern: r"FILE:(\d+)",
        faults: &[],
        user_commands: None,
        built_in_fallback: None,
    };

    /// Returns a text that identifies the installed compiler or runtime. Cache keys include it, so
    /// that an upgrade invalidates them.
    pub fn toolchain(&self) -> Result<String> {
        if let Some(commands) = self.user_commands {
            return Ok(commands.toolchain());
        }
        let info = self.tool.version_info()?.unwrap_or_default();
        // For Rust, the version info is only the toolchain's folder, which an upgrade does not
        // rename. So we add the modification time of its `bin` folder.
        let bin_folder = Path::new(info.trim_end()).join("bin");
        let modified_time = bin_folder.metadata().and_then(|metadata| metadata.modified()).ok();
        Ok(format!("{info} {}", fingerprint(&modified_time)))
    }

    /// Whether the user defined the language in the file given to `--languages`.
    pub fn is_user_defined(&self) -> bool {
        self.user_commands.is_some()
    }

    /// Whether a file's name, or a bare extension, belongs to this language.
    pub(crate) fn matches_file(&self, name: &str) -> bool {
        KnownLanguage::of(name).is_some_and(|known| known.usual_extension() == self.extension)
    }

    /// Reads the traceback of a program whose source is called `file_name`.
    pub(crate) fn read_crash(&self, file_name: &str, traceback: &str) -> Crash {
        let fault = match self.faults.iter().find(|(phrase, _)| traceback.contains(phrase)) {
            Some(&(_, fault)) => fault,
            None => Fault::Crash,
        };
        Crash { line: self.crash_line(file_name, traceback), fault }
    }

    fn crash_line(&self, file_name: &str, traceback: &str) -> Option<u32> {
        let pattern = self.line_pattern.replace("FILE", &regex_lite::escape(file_name));
        let captures = Regex::new(&pattern).ok()?.captures(traceback)?;
        let first_group = captures.iter().skip(1).flatten().next()?;
        first_group.as_str().parse().ok()
    }
}
