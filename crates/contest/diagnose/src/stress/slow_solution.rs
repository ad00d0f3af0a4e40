//! Gets the answers for a stress test from the trusted slow solution (a brute force), and tracks
//! which inputs are too hard for that solution.

use std::sync::Mutex;

use anyhow::{Result, bail};
use contest_files::Data;
use contest_judge::outcome_of;
use contest_problem::{Fault, Limits};
use contest_run::{Program, printed};
use contest_texts::excerpt;

/// After the slow solution has hit a limit on this many inputs, it is not asked again.
const MAX_TOO_HARD_INPUTS: usize = 4;
const MAX_OUTPUT_BYTES: u64 = 128 << 20;

/// Runs `solution` on `input` and returns its output, or `None` if it hits a resource limit.
/// Returns an error if `solution` crashes.
pub(super) fn answer(solution: &Program, input: &Data, limits: Limits) -> Result<Option<Vec<u8>>> {
    let execution = solution.execute(Some(input), &[], limits, MAX_OUTPUT_BYTES)?;
    if execution.finished.ended_well()
        && let Some(output) = &execution.output
    {
        return Ok(Some(printed::bytes(output, MAX_OUTPUT_BYTES)?));
    }
    let outcome = outcome_of(solution, &execution, limits)?;
    // A brute force may recurse once for each input element. So exceeding the recursion limit means
    // that the input is too hard, and not that the solution is broken.
    if outcome.hit_a_limit() || outcome.fault() == Some(Fault::RecursionLimit) {
        return Ok(None);
    }
    bail!(
        "{}: {}\n{}\n{}",
        tr!("slow-solution-crashed"),
        execution.finished.how_it_ended(),
        tr!("heading-input"),
        excerpt(&input.text()?).trim_end()
    )
}

/// What makes an input hard for a slow solution: many values, or large ones.
#[derive(Clone, Copy)]
pub(super) struct InputDifficulty {
    pub word_count: usize,
    /// A longer word stands for a larger number.
    max_word_length: usize,
}

impl InputDifficulty {
    pub fn of(input: &str) -> InputDifficulty {
        let lengths = input.split_ascii_whitespace().map(str::len);
        InputDifficulty {
            word_count: lengths.clone().count(),
            max_word_length: lengths.max().unwrap_or(0),
        }
    }

    fn may_be_easier_than(self, other: InputDifficulty) -> bool {
        self.word_count < other.word_count || self.max_word_length < other.max_word_length
    }
}

/// The difficulties of the inputs on which the slow solution has hit a limit. Inputs that are at
/// least as hard are skipped, to save time.
#[derive(Default)]
pub(super) struct TooHardInputs(Mutex<Vec<InputDifficulty>>);

impl TooHardInputs {
    pub fn add(&self, difficulty: InputDifficulty) {
        self.0.lock().expect("no worker panics").push(difficulty);
    }

    /// Whether the slow solution should still be asked about an input of this difficulty.
    pub fn is_worth_trying(&self, difficulty: InputDifficulty) -> bool {
        let too_hard = self.0.lock().expect("no worker panics");
        too_hard.len() < MAX_TOO_HARD_INPUTS
            && too_hard.iter().all(|&hard| difficulty.may_be_easier_than(hard))
    }
}
