//! From a source file to a program, or to a compile error that is surely the source's.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use contest_problem::Limits;

use crate::encoding;
use crate::languages::Language;
use crate::program::{Program, Source};
use crate::run::process;
use crate::run::sandbox::Sandbox;

/// More than any compiler here writes for a contest program.
const ROOM_TO_COMPILE: u64 = 32 << 20;

pub struct CompileError {
    pub messages: String,
    /// The source's encoding, if that is the cause.
    pub encoding: Option<&'static str>,
}

pub fn compile(
    path: &Path,
    language: &'static Language,
    limits: Limits,
    sandbox: Option<Arc<Sandbox>>,
) -> Result<Result<Program, CompileError>> {
    ensure!(path.is_file(), "{} is not a file", path.display());
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (text, encoding) = encoding::decode(&bytes);
    let source = Source { path: std::path::absolute(path)?, text, language, limits, sandbox };
    let messages = match Program::build(source.clone(), false)? {
        Ok(program) => return Ok(Ok(program)),
        Err(messages) => messages,
    };
    process::check_room(ROOM_TO_COMPILE)?;
    source.check_toolchain()?;
    // It is the cause if the same text builds from UTF-8, or at least gets further.
    let is_cause = encoding.is_some()
        && source.build_instead(&source.text)?.err().is_none_or(|others| {
            encoding == Some("UTF-16")
                || mentions_encoding(&messages) && !mentions_encoding(&others)
        });
    Ok(Err(CompileError { messages, encoding: encoding.filter(|_| is_cause) }))
}

fn mentions_encoding(messages: &str) -> bool {
    let messages = messages.to_lowercase();
    messages.contains("utf-8") || messages.contains("encoding")
}
