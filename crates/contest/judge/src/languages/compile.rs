//! From a source file to a program, or to a compile error that is surely the source's.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use contest_problem::folder::Entry;
use contest_problem::{Limits, encoding, tr};
use serde::{Deserialize, Serialize};

use crate::languages::workshop::Mode;
use crate::languages::{Checks, Language, advice};
use crate::program::{Program, Source};
use crate::run::sandbox::Sandbox;
use crate::run::{parallel, scratch};

/// More than any compiler here writes for a contest program.
const ROOM_TO_COMPILE: u64 = 32 << 20;
const MOST_SOURCE_BYTES: u64 = 16 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub struct CompileError {
    pub messages: String,
    /// The source's encoding, if that is the cause.
    pub encoding: Option<String>,
    /// The keys of texts on what to write instead.
    pub advice: Vec<String>,
}

/// With two `jobs` or more, the build with run-time checks is made at the same time.
pub fn compile(
    path: &Path,
    language: &'static Language,
    limits: Limits,
    sandbox: Option<Arc<Sandbox>>,
    jobs: usize,
) -> Result<Result<Program, CompileError>> {
    let file = Entry::on_disk(path)?;
    ensure!(
        file.size <= MOST_SOURCE_BYTES,
        tr!("file-too-large", file = path.display(), megabytes = MOST_SOURCE_BYTES >> 20)
    );
    let (text, encoding) = encoding::decode(&file.bytes()?);
    let encoding = Some(encoding.name()).filter(|&name| name != "UTF-8");
    let source = Source {
        path: std::path::absolute(path)?,
        text,
        language,
        limits,
        sandbox,
        folder: None,
        has_neighbours: false,
        dialect: None,
    };
    let modes = &[Mode::Normal, Mode::Checked]
        [..1 + usize::from(jobs > 1 && language.checks == Checks::Rebuild)];
    let mut builds = parallel::map(jobs, modes, |&mode| Ok(Program::build(source.clone(), mode)))?;
    let messages = match builds.remove(0)? {
        Ok(mut program) => {
            program.checked = builds.pop().and_then(|checked| checked.ok()?.ok()).map(Box::new);
            return Ok(Ok(program));
        }
        Err(messages) => messages,
    };
    scratch::check_room(ROOM_TO_COMPILE)?;
    source.check_toolchain()?;
    if let Some(reason) = advice::other_dialect(language.name, &source.text, &messages) {
        bail!(tr!(reason));
    }
    // It is the cause if the same text builds from UTF-8, or at least gets further.
    let is_cause = encoding.is_some()
        && source.build_instead(&source.text, Mode::Normal)?.err().is_none_or(|others| {
            encoding.is_some_and(|name| name.starts_with("UTF-16"))
                || mentions_encoding(&messages) && !mentions_encoding(&others)
        });
    let advice = advice::for_compile_error(&source.text, &messages);
    Ok(Err(CompileError {
        messages,
        encoding: encoding.filter(|_| is_cause).map(String::from),
        advice,
    }))
}

fn mentions_encoding(messages: &str) -> bool {
    let messages = messages.to_lowercase();
    messages.contains("utf-8") || messages.contains("encoding")
}
