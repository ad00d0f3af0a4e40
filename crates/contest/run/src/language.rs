//! What the judge has to know of a language.

use anyhow::Result;
use contest_problem::{Fault, KnownLanguage};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::build_job::{BuildJob, Built, Compiled};
use crate::tokens::Syntax;
use crate::tool::{Commands, Tool};

pub struct Language {
    pub name: &'static str,
    /// The usual one. `KnownLanguage` has the others.
    pub extension: &'static str,
    /// A right program that prints 7. If it fails, the machine is at fault.
    pub(crate) hello: &'static str,
    pub(crate) tool: Tool,
    pub syntax: Syntax,
    pub(crate) build: fn(&BuildJob) -> Result<Compiled>,
    pub(crate) build_together: Option<BuildTogether>,
    /// About the CPU time of building a draft. A search counts this, and not the time that it took.
    pub draft_millis: u64,
    pub checks: Checks,
    /// The statement that sends on what has been printed so far.
    pub flush: &'static str,
    /// Text to put after a program so that it flushes by itself, where a terminal would not do that.
    pub unbuffered: &'static str,
    pub(crate) takes_graders: bool,
    /// Whether pupils mostly have another compiler for it than ours, which takes other programs.
    pub(crate) has_other_compilers: bool,
    /// Whether it builds this source as it is, though that is in an encoding such as Windows-1251.
    pub(crate) takes_old_encoding: fn(&str) -> bool,
    /// It gets a source that did not build, and the compiler's messages. If the source surely needs
    /// a newer compiler than ours, it gives the key of a text that says so.
    pub(crate) needs_newer_compiler: fn(&str, &str) -> Option<&'static str>,
    /// Finds the innermost line of `FILE` in a traceback, as the first group that matches.
    pub(crate) line_pattern: &'static str,
    /// Words of a traceback, and what they mean. The first that is found counts.
    pub(crate) faults: &'static [(&'static str, Fault)],
    /// The commands of a user's own language, and ours for the same extension, which is tried next.
    pub(crate) own: Option<&'static Commands>,
    pub(crate) otherwise: Option<&'static Language>,
}

/// Builds many versions of one program at once. It gets each with its number, and returns them in
/// the same order.
pub type BuildTogether = fn(&BuildJob, &[(usize, &str)]) -> Result<Compiled<Vec<Built>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    /// The normal build has them all.
    Always,
    /// They need a second build.
    Rebuild,
    /// The same, but they also trip on what the language allows: only a failed test counts.
    RebuildToExplain,
}

/// What a traceback says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crash {
    pub line: Option<u32>,
    pub fault: Fault,
}

impl Language {
    /// For `..Language::BASE`: it stands in for whatever a language does not have.
    pub(crate) const BASE: Language = Language {
        name: "",
        extension: "",
        hello: "",
        tool: Tool { names: &[], package: "", question: &[] },
        syntax: Syntax::C,
        build: |_| Ok(Err(String::new())),
        build_together: None,
        draft_millis: 400,
        checks: Checks::Always,
        flush: "",
        unbuffered: "",
        takes_graders: false,
        has_other_compilers: false,
        takes_old_encoding: |_| true,
        needs_newer_compiler: |_, _| None,
        line_pattern: r"FILE:(\d+)",
        faults: &[],
        own: None,
        otherwise: None,
    };

    /// A text that changes when the compiler or the runtime does.
    pub fn toolchain(&self) -> Result<String> {
        if let Some(own) = self.own {
            return Ok(own.toolchain());
        }
        let answer = self.tool.answer()?.unwrap_or_default();
        // Rust names only its folder, which an update fills anew.
        let folder = std::path::Path::new(answer.trim_end()).join("bin");
        Ok(format!("{answer} {:?}", folder.metadata().and_then(|folder| folder.modified()).ok()))
    }

    /// Whether its commands come from the user's file of languages.
    pub fn is_user_defined(&self) -> bool {
        self.own.is_some()
    }

    /// Whether a file of this name is in it.
    pub(crate) fn is_that_of(&self, name: &str) -> bool {
        KnownLanguage::of(name).is_some_and(|known| known.usual_extension() == self.extension)
    }

    pub(crate) fn read_crash(&self, file_name: &str, stderr: &str) -> Crash {
        let pattern =
            Regex::new(&self.line_pattern.replace("FILE", &regex_lite::escape(file_name)));
        let line = pattern.ok().and_then(|pattern| {
            pattern.captures(stderr)?.iter().skip(1).flatten().next()?.as_str().parse().ok()
        });
        let known = self.faults.iter().find(|(words, _)| stderr.contains(words));
        Crash { line, fault: known.map_or(Fault::Crash, |&(_, fault)| fault) }
    }
}
