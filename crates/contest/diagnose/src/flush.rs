//! Finds out whether a dialogue stalled because the program did not flush what it had printed.

use anyhow::Result;
use contest_judge::{Judge, Note, Outcome, Wiring};
use contest_problem::Test;
use contest_run::{BuildMode, Program};

/// A note on the missing flush, if the `stalled` run gets further once its output is flushed.
pub(crate) fn missing_flush_note(
    judge: &Judge,
    test: &Test,
    stalled: &Outcome,
) -> Result<Option<Note>> {
    if stalled.dialogue.is_none() || stalled.note != Some(Note::BothWaited) {
        return Ok(None);
    }
    if !flushing_helps(judge, test, stalled)? {
        return Ok(None);
    }
    // A program that stalls only now and then gets further with no flush too.
    if gets_further(judge, test, Wiring::Recorded, stalled) {
        return Ok(None);
    }
    let flush_statement = judge.program.source.as_ref().map_or("", |source| source.language.flush);
    Ok(Some(Note::NotFlushed(flush_statement.into())))
}

/// Tries two ways to flush the output: a terminal, on which most languages flush each line, and a
/// copy of the program that has buffering switched off.
fn flushing_helps(judge: &Judge, test: &Test, stalled: &Outcome) -> Result<bool> {
    if gets_further(judge, test, Wiring::OnTerminal, stalled) {
        return Ok(true);
    }
    let Some(source) = &judge.program.source else { return Ok(false) };
    if source.language.unbuffered.is_empty() {
        return Ok(false);
    }
    let text = source.text.clone() + source.language.unbuffered;
    let Some(unbuffered) = Program::of_text(source, &text, BuildMode::Draft)? else {
        return Ok(false);
    };
    Ok(gets_further(&Judge { program: &unbuffered, ..*judge }, test, Wiring::Recorded, stalled))
}

/// Whether the program sends more to the interactor in a new run than in the `stalled` one.
fn gets_further(judge: &Judge, test: &Test, wiring: Wiring, stalled: &Outcome) -> bool {
    let bytes_sent =
        |outcome: &Outcome| outcome.dialogue.as_ref().map_or(0, |dialogue| dialogue.program_bytes);
    judge.recorded(test, wiring).is_some_and(|outcome| bytes_sent(&outcome) > bytes_sent(stalled))
}
