//! What the judge has to know of a programming language.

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
    /// The usual extension, with no dot. `KnownLanguage` has the others.
    pub extension: &'static str,
    /// A correct program that prints 7. If that program fails, the machine is at fault.
    pub(crate) hello_program: &'static str,
    pub(crate) tool: Tool,
    /// How to tell the language's code from its comments and strings.
    pub syntax: Syntax,
    pub(crate) build: fn(&BuildJob) -> Result<BuildResult<Runnable>>,
    pub(crate) build_together: Option<BuildTogether>,
    /// The typical CPU time of a draft build. A search for a fix charges its budget this fixed
    /// amount, and not the time that a build really took.
    pub draft_millis: u64,
    /// How to get run-time checks, such as those for bounds and overflow.
    pub checks: Checks,
    /// The statement that flushes the standard output.
    pub flush: &'static str,
    /// Code to append to a program so that it flushes by itself, where a terminal is not enough.
    pub unbuffered: &'static str,
    pub(crate) supports_graders: bool,
    /// Whether pupils mostly use another compiler than ours, which accepts other programs.
    pub(crate) has_other_compilers: bool,
    /// Whether the compiler accepts the given source in a single-byte encoding, such as
    /// Windows-1251.
    pub(crate) accepts_legacy_encoding: fn(source: &str) -> bool,
    /// For a source that surely needs a newer compiler than ours, the key of a text that says so.
    pub(crate) needs_newer_compiler: fn(source: &str, messages: &str) -> Option<&'static str>,
    /// A regular expression for the innermost line of the source in a traceback. `FILE` stands for
    /// the source's name, and the first group that matches holds the line's number.
    pub(crate) line_pattern: &'static str,
    /// Phrases of a traceback, each with the fault that it shows. The first one found counts.
    pub(crate) faults: &'static [(&'static str, Fault)],
    /// Only a user-defined language has such commands.
    pub(crate) user_commands: Option<&'static UserCommands>,
    /// For a user-defined language, our language for the same extension, which is tried next.
    pub(crate) built_in_fallback: Option<&'static Language>,
}

/// Builds many drafts, which are edited copies of one source, with one run of the compiler. Each
/// draft's text comes with its number, and the results are in the same order as the drafts.
pub type BuildTogether = fn(&BuildJob, &[(usize, &str)]) -> Result<BuildResult<Vec<Runnable>>>;

/// How a language gets its run-time checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    /// The normal build has all the checks.
    Always,
    /// The checks need a second build.
    Rebuild,
    /// The checks need a second build, and also trip on code that the language allows. So they only
    /// serve to explain a test that has failed already.
    RebuildToExplain,
}

/// What a traceback says.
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

    /// A text for cache keys, which changes when the compiler or the runtime does.
    pub fn toolchain(&self) -> Result<String> {
        if let Some(commands) = self.user_commands {
            return Ok(commands.toolchain());
        }
        let info = self.tool.version_info()?.unwrap_or_default();
        // Rust's info is only the name of its folder, so an update shows in the date alone.
        let bin_folder = Path::new(info.trim_end()).join("bin");
        let date = bin_folder.metadata().and_then(|metadata| metadata.modified()).ok();
        Ok(format!("{info} {}", fingerprint(&date)))
    }

    /// Whether the language comes from the user's file of languages.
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
