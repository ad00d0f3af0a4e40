//! What the judge has to know of a language.

use anyhow::Result;
use contest_problem::Fault;
use regex_lite::Regex;

use serde::{Deserialize, Serialize};

use crate::languages::drafts::BuildTogether;
use crate::languages::workshop::{Compiled, Tool, Workshop};

pub struct Language {
    pub name: &'static str,
    /// In lower case. The first is the usual one.
    pub extensions: &'static [&'static str],
    /// A right program that prints 7. If it fails, the machine is at fault.
    pub(crate) hello: &'static str,
    pub(crate) tool: Tool,
    pub syntax: Syntax,
    pub(crate) build: fn(&Workshop) -> Result<Compiled>,
    pub(crate) build_together: Option<BuildTogether>,
    pub(crate) checks: Checks,
    /// Finds the innermost line of `FILE` in a traceback, as the first group that matches.
    pub(crate) line_pattern: &'static str,
    /// Words of a traceback, and what they mean. The first that is found counts.
    pub(crate) faults: &'static [(&'static str, Fault)],
}

/// The family of languages whose comments and strings it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    C,
    Pascal,
    Python,
}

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
    /// A text that changes when the compiler or the runtime does.
    pub fn toolchain(&self) -> Result<String> {
        let answer = self.tool.answer()?.unwrap_or_default();
        // Rust names only its folder, which an update fills anew.
        let folder = std::path::Path::new(answer.trim_end()).join("bin");
        Ok(format!("{answer} {:?}", folder.metadata().and_then(|folder| folder.modified()).ok()))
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
