//! Finds out whether a dialogue stalled because the program did not flush what it had printed.

use anyhow::Result;
use contest_judge::{Judge, Note, Outcome};
use contest_problem::Test;
use contest_run::{Mode, Program};

/// A note that says so, if the same run gets further once the output is flushed.
pub fn missing(judge: &Judge, test: &Test, stalled: &Outcome) -> Result<Option<Note>> {
    let (Some(interactor), Some(Note::BothWaited)) = (judge.interactor, &stalled.note) else {
        return Ok(None);
    };
    let said =
        |outcome: &Outcome| outcome.dialogue.as_ref().map_or(0, |dialogue| dialogue.program_bytes);
    let gets_further = |judge: Judge| {
        let outcome = judge.test(test).ok();
        outcome.is_some_and(|outcome| said(&outcome) > said(stalled))
    };
    let mut interactor = interactor.clone();
    interactor.on_terminal = true;
    let mut is_the_cause = gets_further(Judge { interactor: Some(&interactor), ..*judge });
    let source = judge.program.source.as_ref();
    if let Some(source) = source
        && !is_the_cause
        && !source.language.unbuffered.is_empty()
        && let Ok(copy) = Program::build(
            &source.with_text(&(source.text.clone() + source.language.unbuffered))?,
            Mode::Draft,
        )?
    {
        is_the_cause = gets_further(Judge { program: &copy, ..*judge });
    }
    // A program that stalls only now and then gets further with no flush too.
    if !is_the_cause || gets_further(*judge) {
        return Ok(None);
    }
    Ok(Some(Note::NotFlushed(source.map_or("", |source| source.language.flush).into())))
}
