//! Sanity checks that examine a judged program's run for signs that the problem itself is faulty.
//! Each struct is one check. A *doubt* is a warning to the user, which does not stop the judging.

use anyhow::Result;
use contest_problem::{Doubt, Test, Verdict};
use contest_run::Program;

use super::check::SanityCheck;
use crate::checked::CheckedProblem;
use crate::checker::ReadyChecker;
use crate::outcome::{Note, Outcome};

/// After a program and the interactor deadlock, finds out whether the cause is that the interactor
/// does not flush.
pub struct InteractorFlushes;

impl SanityCheck for InteractorFlushes {
    fn after_run(
        &self,
        checked: &CheckedProblem,
        program: &Program,
        test: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if outcome.note == Some(Note::BothWaited) {
            checked.inspect_deadlock(program, test);
        }
        Ok(())
    }
}

/// Raises a doubt if the interactor accepted a program, but the program failed because the
/// interactor's log file differs from the log of the jury's solution. Different strategies give
/// different logs, so the problem probably lacks a checker.
pub struct DialogueLog;

impl SanityCheck for DialogueLog {
    fn after_run(
        &self,
        checked: &CheckedProblem,
        _: &Program,
        _: &Test,
        outcome: &Outcome,
    ) -> Result<()> {
        if let ReadyChecker::Words(comparison) = &checked.checker
            && !comparison.is_testlib_standard
            && checked.interactor.is_some()
            && checked.has_generated_answers()
            && outcome.verdict == Verdict::WrongAnswer
            && outcome.difference.is_some()
        {
            checked.add_doubt(Doubt::LogDiffers);
        }
        Ok(())
    }
}

/// Raises a doubt if an accepted output is indented differently from the answer. The answer may be
/// a picture made of characters, in which case the comparison should not ignore spaces.
pub struct Indents;

impl SanityCheck for Indents {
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
            && is_different_picture(&outcome.output, &test.answer.start()?)
        {
            checked.add_doubt(Doubt::IndentsDiffer(test.full_name().to_string()));
        }
        Ok(())
    }
}

/// Whether `output`, which has the same words as `answer`, would look different as a picture. A
/// left margin that all the lines share is ignored. So are the spaces inside lines if the answer
/// has letters or digits, since those spaces usually just align a table.
fn is_different_picture(output: &str, answer: &str) -> bool {
    let mut output_lines = lines_without_margin(output);
    let answer_lines = lines_without_margin(answer);
    if answer_lines.len() < 2 {
        return false;
    }
    // Only the start of a long output is kept, so its last line may be cut short.
    let is_cut_short = output.split_whitespace().ne(answer.split_whitespace());
    if is_cut_short {
        output_lines.pop();
    }
    let mut line_pairs = output_lines.into_iter().zip(answer_lines);
    if answer.contains(char::is_alphanumeric) {
        line_pairs.any(|(found, expected)| indent(found) != indent(expected))
    } else {
        // In a picture of symbols alone, the spaces inside a line count too.
        line_pairs.any(|(found, expected)| found != expected)
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The lines that are not blank, without trailing spaces or the leading spaces that they all share.
fn lines_without_margin(text: &str) -> Vec<&str> {
    let lines: Vec<&str> =
        text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let leading_spaces = lines.iter().map(|line| line.len() - line.trim_start_matches(' ').len());
    let margin = leading_spaces.min().unwrap_or(0);
    lines.into_iter().map(|line| &line[margin..]).collect()
}

#[test]
fn other_spaces_make_another_picture() {
    assert!(is_different_picture("*\n**\n", " *\n**\n"));
    assert!(is_different_picture(" 1\n121\n", "1\n121\n"));
    assert!(is_different_picture("****\n* *\n", "****\n*  *\n"));
    assert!(is_different_picture("* **\n", "*\n**\n"));
}

#[test]
fn line_ends_a_margin_and_a_table_make_no_picture() {
    assert!(!is_different_picture(" * \r\n**", " *\n**\n"));
    assert!(!is_different_picture("  1\n  2\n", "1\n2\n"));
    assert!(!is_different_picture("1 2\n3 4\n", "1   2\n3   4\n"));
}
