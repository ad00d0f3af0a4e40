//! The samples of an interactive problem, as the dialogues of its solution.

use anyhow::{Context, Result};

use crate::dialogue::{Side, Turn};
use crate::interactive::Wiring;
use crate::judge::Judge;
use crate::jury_program;
use crate::ready::ReadyProblem;

impl ReadyProblem {
    /// A sample's own file is the jury's secret, so with no solution the statement shows none.
    pub fn record_samples(&mut self) -> Result<()> {
        if self.interactor.is_none() || self.problem.samples().is_empty() {
            return Ok(());
        }
        let Some(solution) = self.right_solution() else {
            (self.context.tell)(&tr!("note-no-dialogue", problem = self.problem.name));
            return Ok(());
        };
        let judge = Judge { limits: jury_program::LIMITS, ..self.judge(&solution) };
        let mut dialogues = Vec::new();
        for test in self.problem.samples() {
            let outcome = judge.recorded(test, Wiring::Recorded).filter(|one| one.pays());
            let dialogue = outcome.and_then(|outcome| outcome.dialogue);
            let dialogue =
                dialogue.with_context(|| tr!("solution-failed", test = test.full_name()))?;
            let gap =
                (dialogue.left_out > 0).then(|| Turn { from: Side::Jury, text: "...".into() });
            // Each side has an empty line wherever the other speaks.
            let [mut jury, mut program] = [String::new(), String::new()];
            for turn in dialogue.start.iter().chain(&gap).chain(&dialogue.end) {
                for line in turn.text.lines() {
                    let speaker = if turn.from == Side::Jury { &mut jury } else { &mut program };
                    speaker.push_str(line);
                    jury.push('\n');
                    program.push('\n');
                }
            }
            dialogues.push([jury, program]);
        }
        self.problem.sample_dialogues = dialogues;
        Ok(())
    }
}
