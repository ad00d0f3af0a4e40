//! The samples of an interactive problem, as the dialogues of its solution.

use anyhow::{Context, Result};
use contest_problem::Test;

use crate::dialogue::{Dialogue, Side, Turn};
use crate::judge::Judge;
use crate::jury_program;
use crate::launch::Wiring;
use crate::ready::ReadyProblem;

impl ReadyProblem {
    /// Records a reference solution's dialogue on each sample, for the statement. A sample's own file
    /// is the jury's secret, so with no solution the statement shows no samples.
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

fn passing_dialogue(judge: &Judge, test: &Test) -> Option<Dialogue> {
    let outcome = judge.recorded(test, Wiring::Recorded)?;
    if outcome.earns_something() { outcome.dialogue } else { None }
}

/// The jury's column and then the program's. Each has an empty line wherever the other speaks.
fn as_columns(dialogue: &Dialogue) -> [String; 2] {
    let mut turns = dialogue.start.clone();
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
