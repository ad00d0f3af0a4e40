//! Builds drafts, which are quick unoptimised builds, of many versions of one program at once.
//!
//! A compiler of C, C++ or Java spends most of a short build on starting and on its library. So the
//! versions share one build, each under a name of its own that starts with `draftN`.

use anyhow::Result;
use contest_run::{Program, Source};
use regex_lite::Regex;

use crate::budget::Budget;

/// A failed build is repeated without the versions that it blames, up to this many builds in all.
/// A compiler may keep quiet about some errors until others are gone.
const MAX_BUILDS: usize = 4;
/// About this much source doubles the time of a build.
const BATCH_BYTES: usize = 40_000;
const MIN_BATCH_SIZE: usize = 8;
const MAX_BATCH_SIZE: usize = 80;
/// Captures the number of a version in an error from the compiler or the linker.
const BLAMED_VERSION: &str =
    r"draft(\d+)(?:\S*:\d+:.*(?:error|required from here)|_\w+':\n.*undefined reference)";

/// The draft of each version, or `None` for a version that does not build.
pub(super) type Drafts = Vec<Option<Program>>;

/// How many versions of this source to hand to [`build`] at a time.
pub(super) fn batch_size(source: &Source) -> usize {
    if !source.can_share_a_build() {
        return 1;
    }
    (BATCH_BYTES / source.text.len().max(1)).clamp(MIN_BATCH_SIZE, MAX_BATCH_SIZE)
}

/// Builds all `texts` together. Returns `None` if this language or program cannot share a build.
pub(super) fn build(source: &Source, texts: &[String], budget: &Budget) -> Result<Option<Drafts>> {
    let mut versions: Vec<(usize, &str)> = texts.iter().map(String::as_str).enumerate().collect();
    let blamed_version = Regex::new(BLAMED_VERSION)?;
    for _ in 0..MAX_BUILDS {
        budget.spend_on_build(source.language, versions.iter().map(|(_, text)| text.len()).sum());
        let messages = match Program::build_together(source, &versions)? {
            Ok(programs) => {
                let mut drafts = vec![None; texts.len()];
                for (&(number, _), program) in versions.iter().zip(programs) {
                    drafts[number] = Some(program);
                }
                return Ok(Some(drafts));
            }
            Err(messages) => messages,
        };
        let blamed: Vec<usize> = blamed_version
            .captures_iter(&messages)
            .filter_map(|error| error[1].parse().ok())
            .collect();
        versions.retain(|(number, _)| !blamed.contains(number));
        // If all versions are blamed, or none, the fault lies in sharing the build.
        if versions.is_empty() || blamed.is_empty() {
            break;
        }
    }
    Ok(None)
}
