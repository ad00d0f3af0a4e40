//! Names a mistake, but only one that behaves as the program did on every test.

use super::program::Outcome;
use super::verdict::same_tokens;
use contest_problem::{Mistake, Setter, Test, Verdict};

/// Any language manages this many steps in time.
const SURELY_FAST: u128 = 1_000_000;
/// No language manages this many.
const SURELY_SLOW: u128 = 20_000_000_000;

/// There may be several: different mistakes can give the same outputs on every input.
pub fn likely_mistakes(problem: &Setter, results: &[(&Test, &Outcome)]) -> Vec<&'static Mistake> {
    let fits =
        |mistake: &&Mistake| results.iter().all(|(test, outcome)| explains(mistake, test, outcome));
    problem.mistakes.iter().filter(fits).collect()
}

fn explains(mistake: &Mistake, test: &Test, outcome: &Outcome) -> bool {
    match (mistake.steps.map(|steps| steps(&test.input_text())), outcome.verdict) {
        (Some(steps), Verdict::Accepted) => steps < SURELY_SLOW,
        (Some(steps), Verdict::TimeLimit) => steps > SURELY_FAST,
        (None, Verdict::Accepted | Verdict::WrongAnswer) => {
            (mistake.solution.run)(&test.input_text())
                .is_some_and(|output| same_tokens(&outcome.output, &output))
        }
        (None, Verdict::RuntimeError) => (mistake.solution.run)(&test.input_text()).is_none(),
        _ => false,
    }
}
