//! Judges one test of a batch (non-interactive) task: runs the program on the input, and checks its
//! output afterwards.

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

/// Runs `program` on `test` and checks its output. With a `decoder`, an output that is not in UTF-8
/// is checked again after conversion to UTF-8.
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
    // So far the verdict reflects only how the run ended: a crash, an exceeded limit, or success.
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

/// Replaces `outcome.output` with the output converted to UTF-8, so that a report can show it. Does
/// nothing if the output is too long to be kept whole.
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

/// Returns a note if the source is not in UTF-8 and both differing words are non-ASCII. A program
/// prints its string literals in its source's encoding, which may explain the difference.
fn source_encoding_note(outcome: &Outcome, source: &Source) -> Option<Note> {
    let difference = outcome.difference.as_ref()?;
    if source.encoding == UTF_8 || difference.words.iter().any(|word| word.is_ascii()) {
        return None;
    }
    Some(Note::SourceEncoding(source.encoding.name().into()))
}
