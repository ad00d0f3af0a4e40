//! Compiles many edited versions of one program with a single run of the compiler. Each result is a
//! *draft*: a quick, unoptimised build.
//!
//! A C, C++ or Java compiler spends most of a short build on starting up and loading the standard
//! library. Sharing one build pays that cost once. In the shared build, the name of the version
//! with index N starts with `draftN`, so an error message shows which version is at fault.

use anyhow::Result;
use contest_run::{Program, Source};
use regex_lite::Regex;

use crate::budget::Budget;

/// A failed build is retried without the versions that its errors blame, up to this many builds in
/// all. One retry is not enough, since a compiler may hide some errors until others are gone.
const MAX_BUILDS: usize = 4;
/// The target size of all versions in one build. About this much source doubles the build time.
const BATCH_BYTES: usize = 40_000;
const MIN_BATCH_SIZE: usize = 8;
const MAX_BATCH_SIZE: usize = 80;
/// A regex that captures the index of a version in an error from the compiler or the linker.
const BLAMED_VERSION: &str =
    r"draft(\d+)(?:\S*:\d+:.*(?:error|required from here)|_\w+':\n.*undefined reference)";

/// The draft of each version, indexed like the `texts` passed to [`build`]. A version that does not
/// compile is `None`.
pub(super) type Drafts = Vec<Option<Program>>;

/// How many versions of `source` to pass to [`build`] at a time.
pub(super) fn batch_size(source: &Source) -> usize {
    if !source.can_share_a_build() {
        return 1;
    }
    (BATCH_BYTES / source.text.len().max(1)).clamp(MIN_BATCH_SIZE, MAX_BATCH_SIZE)
}

/// Builds all `texts`, which are edited versions of `source`, together. Returns `None` if a shared
/// build does not work for this language or program.
pub(super) fn build(source: &Source, texts: &[String], budget: &Budget) -> Result<Option<Drafts>> {
    let mut versions: Vec<(usize, &str)> = texts.iter().map(String::as_str).enumerate().collect();
    let blamed_version = Regex::new(BLAMED_VERSION)?;
    for _ in 0..MAX_BUILDS {
        budget.spend_on_build(source.language, versions.iter().map(|(_, text)| text.len()).sum());
        let messages = match Program::build_together(source, &versions)? {
            Ok(programs) => {
                let mut drafts = vec![None; texts.len()];
                for (&(index, _), program) in versions.iter().zip(programs) {
                    drafts[index] = Some(program);
                }
                return Ok(Some(drafts));
            }
            Err(messages) => messages,
        };
        let blamed_indices: Vec<usize> = blamed_version
            .captures_iter(&messages)
            .filter_map(|error| error[1].parse().ok())
            .collect();
        versions.retain(|(index, _)| !blamed_indices.contains(index));
        // If the errors blame every version or no version, sharing the build is itself the problem.
        if versions.is_empty() || blamed_indices.is_empty() {
            break;
        }
    }
    Ok(None)
}
