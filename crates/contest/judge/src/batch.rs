//! The usual kind of task: the program reads the whole input, and its output is checked afterwards.

use std::fs::File;

use anyhow::Result;
use contest_files::encoding::UTF_8;
use contest_problem::{Limits, Test};
use contest_run::Program;
use contest_run::printed::{self, KEPT_BYTES};

use crate::checker::ReadyChecker;
use crate::ending::{created_files, outcome_of};
use crate::outcome::{CheckerResult, Note, Outcome};
use crate::text::Decoder;

pub fn evaluate(
    program: &Program,
    test: &Test,
    limits: Limits,
    checker: &ReadyChecker,
    decoder: Option<&Decoder>,
) -> Result<Outcome> {
    let output_limit = limits.output.unwrap_or(checker.output_limit(test));
    let execution = program.execute(Some(&test.input), &[], limits, output_limit)?;
    let mut outcome = outcome_of(program, &execution, limits)?;
    if !outcome.failed() {
        let source = program.source.as_ref();
        let rule = |test: &Test, output: &File| checker.rule(test, output, source);
        outcome = outcome.ruled(match (&execution.output, decoder) {
            (Some(output), Some(decoder)) => decoder.better_ruling(test, output, source, rule)?,
            (Some(output), None) => rule(test, output)?,
            (None, _) => {
                CheckerResult { note: Some(Note::NoOutputFile), ..CheckerResult::default() }
            }
        });
    }
    if let (Some(decoder), Some(output)) = (decoder, &execution.output)
        && !outcome.output.is_ascii()
        && output.metadata()?.len() <= KEPT_BYTES as u64
        && let Some(text) = decoder
            .decode_output(&printed::bytes(output, KEPT_BYTES as u64)?, program.source.as_ref())
    {
        outcome.output = text;
    }
    if let (Some(source), None, Some(difference)) =
        (&program.source, &outcome.note, &outcome.difference)
        && decoder.is_none()
        && source.encoding != UTF_8
        && difference.words.iter().all(|word| !word.is_ascii())
    {
        outcome.note = Some(Note::SourceEncoding(source.encoding.name().into()));
    }
    if outcome.failed() {
        outcome.created = created_files(program, &execution);
    }
    Ok(outcome)
}
