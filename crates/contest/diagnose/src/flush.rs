//! Finds out whether an interactive run deadlocked because the program did not flush its output.

use anyhow::Result;
use contest_judge::{Judge, Note, Outcome, Wiring};
use contest_problem::Test;
use contest_run::{BuildMode, Program};

/// Returns a note that advises flushing, if the `stalled` run deadlocked and the program sends more
/// to the interactor once its output is flushed.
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
    // Rerun without flushing, as a control. If that run also gets further, the deadlock is
    // intermittent and flushing was not the cure.
    if gets_further(judge, test, Wiring::Recorded, stalled) {
        return Ok(None);
    }
    let flush_statement = judge.program.source.as_ref().map_or("", |source| source.language.flush);
    Ok(Some(Note::NotFlushed(flush_statement.into())))
}

/// Whether the program gets further than in the `stalled` run when its output is flushed. Two ways
/// are tried: printing to a terminal, where most languages flush each line, and running a copy of
/// the program that has buffering switched off.
fn flushing_helps(judge: &Judge, test: &Test, stalled: &Outcome) -> Result<bool> {
    if gets_further(judge, test, Wiring::OnTerminal, stalled) {
        return Ok(true);
    }
    let Some(source) = &judge.program.source else { return Ok(false) };
    if source.language.unbuffered.is_empty() {
        return Ok(false);
    }
    // `language.unbuffered` is code that switches buffering off when it is appended to a program.
    let text = source.text.clone() + source.language.unbuffered;
    let Some(unbuffered_copy) = Program::of_text(source, &text, BuildMode::Draft)? else {
        return Ok(false);
    };
    Ok(gets_further(
        &Judge { program: &unbuffered_copy, ..*judge },
        test,
        Wiring::Recorded,
        stalled,
    ))
}

/// Reruns the program, connected to the interactor as `wiring` says. Returns whether the program
/// sends more bytes than it did in the `stalled` run.
fn gets_further(judge: &Judge, test: &Test, wiring: Wiring, stalled: &Outcome) -> bool {
    let bytes_sent =
        |outcome: &Outcome| outcome.dialogue.as_ref().map_or(0, |dialogue| dialogue.program_bytes);
    judge.recorded(test, wiring).is_some_and(|outcome| bytes_sent(&outcome) > bytes_sent(stalled))
}
