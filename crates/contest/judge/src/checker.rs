//! Rules on an output: by comparing words, or by asking the problem's own checker.

use std::fs::File;
use std::io::Seek;

use anyhow::{Context, Result};
use contest_problem::{Comparison, Protocol, Test, rounded};
use contest_run::{Program, Source, printed, scratch};

use crate::compare::first_difference;
use crate::near_miss::near_miss;
use crate::outcome::{CheckerResult, Credit};
use crate::protocol;

/// Stray text is looked for only in an output and an answer that are shorter than this.
const SHORT_BYTES: u64 = 16 << 10;

pub enum ReadyChecker {
    Words(Comparison),
    Program(Box<Program>, Protocol),
    /// There is no answer to compare with, so any output passes.
    Absent,
}

impl ReadyChecker {
    /// Where the answer's length says nothing of the output's, the limit has to be generous.
    pub(crate) fn output_limit(&self, test: &Test) -> u64 {
        let least = if matches!(self, ReadyChecker::Words(_)) { 8 << 20 } else { 128 << 20 };
        (2 * test.answer.size()).max(least)
    }

    /// If the checker fails, that is an error, and never the program's fault.
    pub(crate) fn rule(
        &self,
        test: &Test,
        output: &File,
        by: Option<&Source>,
    ) -> Result<CheckerResult> {
        let (own, way) = match self {
            ReadyChecker::Absent => return Ok(right(test)),
            ReadyChecker::Words(how) => {
                return by_words(&test.comparison.unwrap_or(*how), test, output);
            }
            ReadyChecker::Program(own, way) => (own, *way),
        };
        let ask = |output: &File| protocol::ask(own, way, test, output, by);
        let mut ruling =
            ask(output).with_context(|| tr!("checker-failed", test = test.full_name()))?;
        // Only what the jury's own answer earns shows whether these points are all.
        let points = ruling.worth.points();
        let has_no_most = way == Protocol::Kattis { gives_score: true } && test.bound.is_none();
        let counts = test.points > 0.0 || !test.is_sample();
        let is_unsure = match ruling.worth {
            Credit::Part(_) => test.points == 0.0,
            Credit::Right(_) => points < test.points || has_no_most && counts,
            Credit::Wrong | Credit::PassingPart(_) => false,
        };
        if is_unsure && let Ok(best) = ask(&scratch::file_with(&test.answer)?) {
            let best = best.worth.points();
            if best > 0.0 && rounded(best) <= rounded(points) {
                ruling.worth = Credit::Right(points);
            } else if best > 0.0 && ruling.worth.is_right() {
                ruling.worth = Credit::PassingPart(points);
            }
        }
        Ok(ruling)
    }
}

fn right(test: &Test) -> CheckerResult {
    CheckerResult { worth: Credit::Right(test.points), ..CheckerResult::default() }
}

fn by_words(how: &Comparison, test: &Test, output: &File) -> Result<CheckerResult> {
    let compare = |how: &Comparison| {
        let mut output = output;
        output.rewind()?;
        test.answer.read_with(|answer| Ok(first_difference(&mut output, answer, how)?))
    };
    let Some(difference) = compare(how)? else { return Ok(right(test)) };
    let mut texts = [String::new(), String::new()];
    if output.metadata()?.len().max(test.answer.size()) < SHORT_BYTES {
        let printed = printed::bytes(output, SHORT_BYTES)?;
        texts = [String::from_utf8_lossy(&printed).into(), test.answer.text()?.into()];
    }
    let is_right = |how: &Comparison| Ok(compare(how)?.is_none());
    let note = near_miss(&difference, [&texts[0], &texts[1]], how, is_right)?;
    // After sorting, a line's number would mean nothing.
    let difference = if how.any_order { None } else { Some(difference) };
    Ok(CheckerResult { note, difference, ..CheckerResult::default() })
}
