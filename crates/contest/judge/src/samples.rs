//! Produces the samples for the statement of an interactive problem. Each sample is shown as a
//! dialogue: what a reference solution and the interactor (the jury) send each other.

use anyhow::{Context, Result};
use contest_problem::Test;

use crate::dialogue::{Dialogue, Side, Turn};
use crate::judge::Judge;
use crate::jury_program;
use crate::launch::Wiring;
use crate::ready::ReadyProblem;

impl ReadyProblem {
    /// Runs a reference solution on each sample, and stores the dialogues in
    /// `problem.sample_dialogues`. If no reference solution builds, the statement shows no samples:
    /// their input files hold the interactor's secret data, and cannot be shown instead.
    pub fn record_samples(&mut self) -> Result<()> {
        if self.interactor.is_none() || self.problem.samples().is_empty() {
            return Ok(());
        }
        let Some(solution) = self.build_any_reference() else {
            (self.context.tell)(&tr!("note-no-dialogue", problem = self.problem.name));
            return Ok(());
        };
        let judge = Judge { limits: jury_program::LIMITS, ..self.judge(&solution) };
        let mut dialogues = Vec::new();
        for test in self.problem.samples() {
            let dialogue = passing_dialogue(&judge, test)
                .with_context(|| tr!("solution-failed", test = test.full_name()))?;
            dialogues.push(as_columns(&dialogue));
        }
        self.problem.sample_dialogues = dialogues;
        Ok(())
    }
}

/// Runs `test` and returns the recorded dialogue, or `None` if the solution fails the test.
fn passing_dialogue(judge: &Judge, test: &Test) -> Option<Dialogue> {
    let outcome = judge.recorded(test, Wiring::Recorded)?;
    if outcome.earns_something() { outcome.dialogue } else { None }
}

/// Lays out `dialogue` as two texts to be shown side by side, `[jury, program]`. Each text has an
/// empty line wherever the other side speaks, so that the lines stay in order.
fn as_columns(dialogue: &Dialogue) -> [String; 2] {
    let mut turns = dialogue.start.clone();
    // The middle of a long dialogue was not recorded, so dots mark the gap.
    if dialogue.left_out > 0 {
        turns.push(Turn { from: Side::Jury, text: "...".into() });
    }
    turns.extend_from_slice(&dialogue.end);

    let mut jury = String::new();
    let mut program = String::new();
    for turn in turns {
        for line in turn.text.lines() {
            match turn.from {
                Side::Jury => jury.push_str(line),
                Side::Program => program.push_str(line),
            }
            jury.push('\n');
            program.push('\n');
        }
    }
    [jury, program]
}
