//! The usual kind of task: the program reads the whole input, and its output is checked afterwards.

use std::fs::File;

use anyhow::Result;
use contest_files::encoding::UTF_8;
use contest_problem::{Limits, Test};
use contest_run::printed::{self, KEPT_BYTES};
use contest_run::{Program, Source};

use crate::checker::ReadyChecker;
use crate::decoder::Decoder;
use crate::ending::{created_files, outcome_of};
use crate::outcome::{CheckerResult, Note, Outcome};

/// Runs the program on a test and checks its output.
pub fn evaluate(
    program: &Program,
    test: &Test,
    limits: Limits,
    checker: &ReadyChecker,
    decoder: Option<&Decoder>,
) -> Result<Outcome> {
    let source = program.source.as_ref();
    let output_limit = limits.output.unwrap_or(checker.output_limit(test));
    let execution = program.execute(Some(&test.input), &[], limits, output_limit)?;
    let mut outcome = outcome_of(program, &execution, limits)?;
    if !outcome.failed() {
        let check = |test: &Test, output: &File| checker.check(test, output, source);
        let result = match (&execution.output, decoder) {
            (Some(output), Some(decoder)) => decoder.best_result(test, output, source, check)?,
            (Some(output), None) => check(test, output)?,
            (None, _) => {
                CheckerResult { note: Some(Note::NoOutputFile), ..CheckerResult::default() }
            }
        };
        outcome = outcome.with_result(result);
    }
    if let (Some(decoder), Some(output)) = (decoder, &execution.output) {
        decode_shown_output(&mut outcome, output, decoder, source)?;
    }
    if decoder.is_none()
        && outcome.note.is_none()
        && let Some(source) = source
    {
        outcome.note = source_encoding_note(&outcome, source);
    }
    if outcome.failed() {
        outcome.created = created_files(program, &execution);
    }
    Ok(outcome)
}

/// Makes a short output in an old encoding readable in a report.
fn decode_shown_output(
    outcome: &mut Outcome,
    output: &File,
    decoder: &Decoder,
    source: Option<&Source>,
) -> Result<()> {
    if outcome.output.is_ascii() || output.metadata()?.len() > KEPT_BYTES as u64 {
        return Ok(());
    }
    let bytes = printed::bytes(output, KEPT_BYTES as u64)?;
    if let Some(text) = decoder.decode_output(&bytes, source) {
        outcome.output = text;
    }
    Ok(())
}

/// A source in an old encoding prints its strings in that encoding, which may be why two non-ASCII
/// words differ.
fn source_encoding_note(outcome: &Outcome, source: &Source) -> Option<Note> {
    let difference = outcome.difference.as_ref()?;
    if source.encoding == UTF_8 || difference.words.iter().any(|word| word.is_ascii()) {
        return None;
    }
    Some(Note::SourceEncoding(source.encoding.name().into()))
}
