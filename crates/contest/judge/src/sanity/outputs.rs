//! Sanity checks that look at what a program printed.

use anyhow::Result;
use contest_problem::{Doubt, Test, Verdict};
use contest_run::Program;

use super::unit::SanityCheck;
use crate::checked::CheckedProblem;
use crate::checker::ReadyChecker;
use crate::outcome::{Note, Outcome};

/// When both sides of a dialogue wait, the interactor has flushed what it printed.
pub struct InteractorFlushes;

impl SanityCheck for InteractorFlushes {
    fn name(&self) -> &'static str {
        "interactor flushes"
    }

    fn after_run(
        &self,
        checked: &CheckedProblem,
        program: &Program,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if outcome.note == Some(Note::BothWaited) {
            checked.inspect_stall(program, test);
        }
        Ok(())
    }
}

/// A dialogue is not rejected only because its log differs from the solution's.
pub struct DialogueLog;

impl SanityCheck for DialogueLog {
    fn name(&self) -> &'static str {
        "dialogue's log"
    }

    fn after_run(
        &self,
        checked: &CheckedProblem,
        _: &Program,
        _: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if let ReadyChecker::Words(how) = &checked.checker
            && !how.is_testlib_standard
            && checked.interactor.is_some()
            && checked.has_made_answers()
            && outcome.verdict == Verdict::WrongAnswer
            && outcome.difference.is_some()
        {
            checked.doubt(Doubt::LogDiffers);
        }
        Ok(())
    }
}

/// An accepted output is laid out as the answer is. Otherwise the answer may be a picture.
pub struct Indents;

impl SanityCheck for Indents {
    fn name(&self) -> &'static str {
        "indents"
    }

    fn after_run(
        &self,
        checked: &CheckedProblem,
        _: &Program,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if checked.problem.may_be_pictures
            && checked.compares_words()
            && !outcome.failed()
            && is_another_picture(&outcome.output, &test.answer.start()?)
        {
            checked.doubt(Doubt::IndentsDiffer(test.full_name().to_string()));
        }
        Ok(())
    }
}

/// The two have the same words. A margin that every line has is no part of a picture, and nor are the
/// spaces that line up a table of numbers.
fn is_another_picture(output: &str, answer: &str) -> bool {
    let is_drawn = !answer.contains(char::is_alphanumeric);
    let is_cut_short = output.split_whitespace().ne(answer.split_whitespace());
    let output = without_margin(output);
    let answer = without_margin(answer);
    let indent = |line: &str| line.len() - line.trim_start().len();
    let differ = |(found, expected): (&&str, &&str)| {
        if is_drawn { found != expected } else { indent(found) != indent(expected) }
    };
    // Only the start of a long output is kept, so its last line may be cut short.
    let whole_lines = if is_cut_short { output.len().saturating_sub(1) } else { output.len() };
    answer.len() > 1 && output[..whole_lines].iter().zip(&answer).any(differ)
}

fn without_margin(text: &str) -> Vec<&str> {
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let margin = lines.clone().map(|line| line.len() - line.trim_start_matches(' ').len()).min();
    lines.map(|line| &line[margin.unwrap_or(0)..]).collect()
}

#[test]
fn a_picture_is_told_from_a_margin_and_a_table() {
    assert!(is_another_picture("*\n**\n", " *\n**\n"));
    assert!(is_another_picture(" 1\n121\n", "1\n121\n"));
    assert!(is_another_picture("****\n* *\n", "****\n*  *\n"));
    assert!(is_another_picture("* **\n", "*\n**\n"));
    assert!(!is_another_picture(" * \r\n**", " *\n**\n"));
    assert!(!is_another_picture("  1\n  2\n", "1\n2\n"));
    assert!(!is_another_picture("1 2\n3 4\n", "1   2\n3   4\n"));
}
