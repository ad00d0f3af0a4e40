//! Builds many versions of one program at once.
//!
//! A compiler of C, C++ or Java spends most of a short build on starting and on its library. So the
//! versions share one build, each under a name of its own that starts with `draftN`.

use anyhow::Result;
use contest_run::{Program, Source};
use regex_lite::Regex;

use crate::budget::Budget;

/// A compiler may keep quiet about some errors until others are gone.
const MAX_ROUNDS: usize = 4;
/// About this much source doubles the time of a build.
const BYTES_AT_ONCE: usize = 40_000;

/// Each version, if it builds.
pub type Drafts = Vec<Option<Program>>;

/// How many versions to hand to [`build`].
pub fn at_once(source: &Source) -> usize {
    let many = (BYTES_AT_ONCE / source.text.len().max(1)).clamp(8, 80);
    if source.can_share_a_build() { many } else { 1 }
}

/// There are none if this language or program cannot share a build.
pub fn build(source: &Source, texts: &[String], budget: &Budget) -> Result<Option<Drafts>> {
    let mut left: Vec<(usize, &str)> = texts.iter().map(String::as_str).enumerate().collect();
    let blame = Regex::new(
        r"draft(\d+)(?:\S*:\d+:.*(?:error|required from here)|_\w+':\n.*undefined reference)",
    )?;
    for _ in 0..MAX_ROUNDS {
        budget.spend_on_build(source.language, left.iter().map(|(_, text)| text.len()).sum());
        match Program::build_together(source, &left)? {
            Ok(built) => {
                let mut programs = vec![None; texts.len()];
                for ((at, _), program) in left.iter().zip(built) {
                    programs[*at] = Some(program);
                }
                return Ok(Some(programs));
            }
            Err(messages) => {
                let numbers = blame.captures_iter(&messages).map(|found| found[1].parse());
                let blamed: Vec<usize> = numbers.flatten().collect();
                left.retain(|(at, _)| !blamed.contains(at));
                // If all are blamed or none, the fault lies in the sharing.
                if left.is_empty() || blamed.is_empty() {
                    break;
                }
            }
        }
    }
    Ok(None)
}
