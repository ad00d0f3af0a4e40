//! Names a known mistake, but only one that accounts for everything the program did.

use std::time::Duration;

use anyhow::Result;
use contest_problem::{Limits, Mistake, Probe, STRESS, Setter, Sign, Test, TestSource, Verdict};

use crate::suite::Runner;
use crate::verdict::compare::same_words;
use crate::verdict::outcome::Outcome;

/// Any language manages this many steps in time.
const SURELY_FAST: u128 = 1_000_000;
/// No language manages this many.
const SURELY_SLOW: u128 = 20_000_000_000;
/// Fewer outputs than this could match by chance.
const LEAST_EVIDENCE: usize = 30;
/// Fresh inputs on which a look-alike would have to go wrong in the very same way.
const CONFIRMATIONS: usize = 6;

type Results<'a> = [(&'a Test, &'a Outcome)];

/// There may be several: different mistakes can give the same outputs on every input.
pub fn likely_mistakes(
    setter: &Setter,
    runner: &Runner,
    results: &Results,
) -> Result<Vec<&'static Mistake>> {
    // A run that hit a limit says nothing of the answer, so a stray one hides no name.
    let answered: Vec<_> =
        results.iter().copied().filter(|(_, outcome)| !outcome.hit_a_limit()).collect();
    let failures = || answered.iter().filter(|(_, outcome)| outcome.failed());
    let mut named = Vec::new();
    for mistake in setter.mistakes {
        let fits = match mistake.sign {
            Sign::SameOutput => {
                failures().next().is_some()
                    && answered
                        .iter()
                        .all(|(test, outcome)| prints_the_same(mistake, test, outcome))
                    && is_confirmed(setter, runner, mistake, answered.len())?
            }
            Sign::FailsOnlyWhen { exposed, crash } => {
                failures().next().is_some()
                    && failures().all(|(test, outcome)| {
                        exposed(&test.input_text())
                            && crash.is_none_or(|fault| outcome.fault() == Some(fault))
                    })
            }
            Sign::Slow { steps } => is_slow(steps, results),
        };
        if fits && passes_probes(setter, runner, mistake, &answered)? {
            named.push(mistake);
        }
    }
    Ok(named)
}

fn prints_the_same(mistake: &Mistake, test: &Test, outcome: &Outcome) -> bool {
    match (mistake.solution.run)(&test.input_text()) {
        Some(output) => {
            outcome.verdict != Verdict::RuntimeError
                && same_words(outcome.output.as_bytes(), output.as_bytes())
        }
        None => outcome.verdict == Verdict::RuntimeError,
    }
}

fn is_confirmed(
    setter: &Setter,
    runner: &Runner,
    mistake: &Mistake,
    evidence: usize,
) -> Result<bool> {
    let fresh = setter.random_tests(400, u64::MAX)?;
    let (right, wrong): (Vec<_>, Vec<_>) =
        fresh.iter().partition(|test| mistake.solution.solves(test));
    let padding = right.into_iter().take(LEAST_EVIDENCE.saturating_sub(evidence));
    let tests: Vec<_> = wrong.into_iter().take(CONFIRMATIONS).chain(padding).collect();
    let refutes = |at: usize, outcome: &Outcome| {
        outcome.hit_a_limit() || !prints_the_same(mistake, tests[at], outcome)
    };
    Ok(!runner.until(&tests, refutes)?.iter().enumerate().any(|(at, outcome)| refutes(at, outcome)))
}

fn is_slow(steps: fn(&str) -> u128, results: &Results) -> bool {
    let timed_out =
        |outcome: &Outcome| outcome.verdict == Verdict::TimeLimit && outcome.note.is_none();
    results.iter().any(|(_, outcome)| timed_out(outcome))
        && results.iter().all(|(test, outcome)| match steps(&test.input_text()) {
            steps if timed_out(outcome) => steps > SURELY_FAST,
            steps => steps < SURELY_SLOW,
        })
}

fn passes_probes(
    setter: &Setter,
    runner: &Runner,
    mistake: &Mistake,
    answered: &Results,
) -> Result<bool> {
    let valid = |input| setter.test(STRESS, "probe", input);
    let prints = |input: String, output: &str| {
        anyhow::Ok(!runner.one(&Test::new(STRESS, "probe", input, output))?.failed())
    };
    for probe in (mistake.probes)() {
        let holds = match probe {
            Probe::Passes(input) => !runner.one(&valid(input)?)?.failed(),
            Probe::Fails(input) => runner.one(&valid(input)?)?.failed(),
            Probe::Prints(input, output) => prints(input, output)?,
            Probe::DoesNotPrint(input, output) => !prints(input, output)?,
            Probe::TakesLong(input) => {
                let mut usual: Vec<Duration> =
                    answered.iter().map(|(_, outcome)| outcome.cpu).collect();
                usual.sort();
                // Clearly more than it takes to start.
                let time = 2 * usual.get(usual.len() / 2).copied().unwrap_or_default()
                    + Duration::from_millis(20);
                let hurried = Runner { limits: Limits { time, ..runner.limits }, ..*runner };
                hurried.one(&valid(input)?)?.verdict == Verdict::TimeLimit
            }
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}
