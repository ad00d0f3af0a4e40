//! Stress testing: runs a program on random inputs until it fails.
//!
//! The inputs come from a generator program, or are drawn from a *shape* (a description of the
//! input's format and bounds).
//!
//! A trusted slow solution, if there is one, supplies the answers. A run is *compared* if its
//! output was checked against such an answer. In any other run, only a crash or an exceeded limit
//! counts as a failure.

mod slow_solution;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Result, ensure};
use contest_files::{Data, fingerprint};
use contest_judge::{
    GroupResult, Inputs, Judge, Outcome, ReadyChecker, Results, ShapedTestSource, Summary,
};
use contest_problem::rand::SeedableRng;
use contest_problem::{GroupName, Rng, Test, TestKind, TestSource, Verdict};
use contest_run::{Program, parallel};
use indicatif::ProgressBar;

use self::slow_solution::{InputDifficulty, TooHardInputs};
use crate::evidence::Evidence;

/// Without a shape, this many more inputs are tried after the first failure, in the hope of finding
/// a shorter failing input.
const EXTRA_RUNS_AFTER_FAILURE: usize = 100;
/// Passed tests are kept so that the diagnosis can verify a fix on them. To save memory, a passed
/// test is kept only up to this size, and only from the first [`MAX_KEPT_RUNS`] runs.
const MAX_KEPT_TEST_BYTES: u64 = 16 << 10;
const MAX_KEPT_RUNS: u32 = 1000;
/// How many inputs are drawn for one run before giving up, if the validator rejects them all.
const MAX_DRAWS: usize = 3;
/// A custom checker is sanity-checked on the inputs of this many runs.
const CHECKER_PROBE_RUNS: u32 = 4;
/// This many of the largest inputs with no answer are later rerun with run-time checks.
const MAX_UNCOMPARED_EXTREMES: usize = 3;

/// The settings of a stress test.
pub struct Stress {
    /// The generator or shape that produces the inputs, and the validator that checks them.
    pub inputs: Inputs,
    /// The slow solution, whose answers are trusted.
    pub against: Option<Program>,
    /// How many inputs to try, unless the program fails sooner.
    pub runs: u32,
    /// The seed of the first run. The seeds of the later runs are derived from it.
    pub seed: u64,
}

/// The result of a stress test.
pub struct StressResult {
    /// The summary of all runs, including those whose tests were not kept.
    pub summary: Summary,
    /// How many inputs the program was run on.
    pub runs: usize,
    /// How many outputs were compared with the slow solution's.
    pub compared: usize,
    /// The number of words in the longest input whose output was compared.
    pub max_words: usize,
    /// Whether the slow solution answered the first failing input. If no input fails, whether it
    /// answered any input.
    pub has_answer: bool,
    /// How many distinct inputs there were.
    pub distinct_inputs: usize,
    /// Large inputs with no answers, which the diagnosis reruns with run-time checks to look for
    /// overflows. Empty if the program failed.
    extremes: Vec<Test>,
    /// The failed runs and the small passed runs. If `has_answer` is true, only compared runs are
    /// included.
    kept_runs: Vec<StressRun>,
    /// Supplies the diagnosis with smaller and new inputs.
    test_source: Option<Arc<dyn TestSource>>,
}

/// One run of the program on a random input.
struct StressRun {
    /// The number of the run, counted from 0. [`Stress::input`] regenerates the input from it.
    index: u32,
    test: Test,
    outcome: Outcome,
    input_hash: u64,
    /// The number of words in the input.
    input_words: usize,
    /// Whether the slow solution gave an answer, with which the output was compared.
    is_compared: bool,
    /// Whether `test` still holds its input and its answer. Most tests are emptied to save memory.
    is_kept: bool,
}

impl Stress {
    /// Runs the judge's program on random inputs, until it fails or all runs are done.
    pub fn run(&self, judge: &Judge) -> Result<StressResult> {
        self.probe_checker(judge)?;
        let mut runs = self.run_until_failure(judge)?;
        ensure!(!runs.is_empty(), tr!("no-valid-input", group = "stress"));
        let summary = summarize(judge, &runs);
        let compared_word_counts: Vec<usize> =
            runs.iter().filter(|run| run.is_compared).map(|run| run.input_words).collect();
        let has_answer = match runs.iter().find(|run| run.outcome.failed()) {
            Some(failure) => failure.is_compared,
            None => !compared_word_counts.is_empty(),
        };
        let run_count = runs.len();
        let input_hashes: HashSet<u64> = runs.iter().map(|run| run.input_hash).collect();
        let extremes =
            if summary.verdict == Verdict::Accepted { self.extremes(&runs)? } else { Vec::new() };
        // With `has_answer`, the diagnosis checks outputs, so it cannot use runs with no answer.
        runs.retain(|run| run.is_kept && (run.is_compared || !has_answer));
        Ok(StressResult {
            summary,
            runs: run_count,
            compared: compared_word_counts.len(),
            max_words: compared_word_counts.into_iter().max().unwrap_or(0),
            has_answer,
            distinct_inputs: input_hashes.len(),
            extremes,
            kept_runs: runs,
            test_source: self.test_source(judge, has_answer),
        })
    }

    /// Returns the seed from which the generator produced exactly `input` during the stress test
    /// that gave `result`. Returns `None` if there is no generator, or no kept run has that input.
    pub fn seed_of(&self, result: &StressResult, input: &Data) -> Option<u64> {
        let hash = fingerprint(input);
        let run = result.kept_runs.iter().find(|run| run.input_hash == hash)?;
        if self.inputs.generator.is_some() { Some(self.generator_seed(run.index)) } else { None }
    }

    fn generator_seed(&self, index: u32) -> u64 {
        self.seed.wrapping_add(index.into())
    }

    /// Returns an error if a custom checker rejects the slow solution's answers to the first
    /// inputs, or accepts corrupted answers.
    fn probe_checker(&self, judge: &Judge) -> Result<()> {
        let (ReadyChecker::Program(..), Some(solution)) = (judge.checker, &self.against) else {
            return Ok(());
        };
        let mut tests = Vec::new();
        for index in 0..self.runs.min(CHECKER_PROBE_RUNS) {
            let Some(input) = self.input(index)?.map(Data::from) else { continue };
            let Some(answer) = slow_solution::answer(solution, &input, judge.limits)? else {
                break;
            };
            tests.push(random_test(index, input, answer));
        }
        let tests: Vec<&Test> = tests.iter().collect();
        contest_judge::probe_checker(judge.checker, &tests, judge.jobs)
    }

    /// Returns the runs in order, up to the first failure and the [`Self::extra_runs_after`] it.
    fn run_until_failure(&self, judge: &Judge) -> Result<Vec<StressRun>> {
        let too_hard = TooHardInputs::default();
        let progress = ProgressBar::new(self.runs.into());
        let mut last_index = usize::MAX;
        let run_once = |index| self.run_once(index as u32, judge, &too_hard);
        let runs = parallel::until(judge.jobs, self.runs as usize, run_once, |index, run| {
            progress.inc(1);
            if let Some(run) = run
                && run.outcome.failed()
            {
                last_index = last_index.min(index + self.extra_runs_after(&run.outcome));
            }
            index >= last_index
        })?;
        Ok(runs.into_iter().flatten().collect())
    }

    /// How many more inputs to try after `failure`, in the hope of finding a shorter failing input.
    fn extra_runs_after(&self, failure: &Outcome) -> usize {
        let cannot_shrink = self.inputs.generator.is_some() && self.inputs.shape.is_none();
        if cannot_shrink && !failure.hit_a_limit() { EXTRA_RUNS_AFTER_FAILURE } else { 0 }
    }

    /// Generates the input of the run numbered `index`. Returns `None` if no valid input was found.
    fn input(&self, index: u32) -> Result<Option<String>> {
        if let Some(generator) = &self.inputs.generator {
            return self.inputs.generate(generator, self.generator_seed(index)).map(Some);
        }
        let Some(shape) = &self.inputs.shape else { return Ok(None) };
        // Each run seeds its own random numbers, so the order of the runs does not matter.
        let rng = &mut Rng::seed_from_u64(self.seed.rotate_left(32) ^ u64::from(index));
        for _ in 0..MAX_DRAWS {
            let Some(input) = shape.draw(rng, shape.sizes_for(index, self.runs)) else { break };
            // An objection is the validator's reason for rejecting the input.
            if self.inputs.objection(&input.as_str().into())?.is_none() {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    /// Generates the input of the run numbered `index`, and judges the program on it. Returns
    /// `None` if no valid input was found. `too_hard` records where the slow solution has hit a
    /// limit.
    fn run_once(
        &self,
        index: u32,
        judge: &Judge,
        too_hard: &TooHardInputs,
    ) -> Result<Option<StressRun>> {
        let Some(input) = self.input(index)? else { return Ok(None) };
        let difficulty = InputDifficulty::of(&input);
        let input = Data::from(input);
        let input_hash = fingerprint(&input);
        let mut answer = None;
        if let Some(solution) = &self.against
            && too_hard.is_worth_trying(difficulty)
        {
            answer = slow_solution::answer(solution, &input, judge.limits)?;
            if answer.is_none() {
                too_hard.add(difficulty);
            }
        }
        let is_compared = answer.is_some();
        let checker = if is_compared { judge.checker } else { &ReadyChecker::Absent };
        let mut test = random_test(index, input, answer.unwrap_or_default());
        let mut outcome = Judge { checker, ..*judge }.test(&test)?;
        let is_small = test.input.size() + test.answer.size() <= MAX_KEPT_TEST_BYTES;
        let is_kept = outcome.failed() || (is_small && index < MAX_KEPT_RUNS);
        if !is_kept {
            test = test.with("".into(), "".into());
            outcome.output = String::new();
        }
        let input_words = difficulty.word_count;
        Ok(Some(StressRun { index, test, outcome, input_hash, input_words, is_compared, is_kept }))
    }

    /// Returns the inputs to rerun with run-time checks: the largest inputs that the shape allows,
    /// and the largest inputs of `runs` that have no answer. With no answer to compare, only a
    /// run-time check can reveal an overflow.
    fn extremes(&self, runs: &[StressRun]) -> Result<Vec<Test>> {
        let mut uncompared: Vec<&StressRun> = runs.iter().filter(|run| !run.is_compared).collect();
        uncompared.sort_by_key(|run| Reverse(run.input_words));
        let mut inputs = Vec::new();
        if let Some(shape) = &self.inputs.shape
            && self.inputs.generator.is_none()
            && !uncompared.is_empty()
        {
            inputs = shape.extremes();
            inputs.retain(|input| self.inputs.validate(input).is_ok());
        }
        for run in uncompared.into_iter().take(MAX_UNCOMPARED_EXTREMES) {
            inputs.extend(self.input(run.index)?);
        }
        let mut tests = Vec::new();
        for (index, input) in inputs.into_iter().enumerate() {
            tests.push(Test::new(TestKind::Secret, &format!("extreme-{}", index + 1), input, ""));
        }
        Ok(tests)
    }

    /// Returns the means for the diagnosis to shrink inputs and generate new ones. Returns `None`
    /// if there is neither a shape nor a validator to tell which inputs are valid.
    fn test_source(&self, judge: &Judge, has_answer: bool) -> Option<Arc<dyn TestSource>> {
        if self.inputs.shape.is_none() && self.inputs.validator.is_none() {
            return None;
        }
        let solution = if has_answer { self.against.clone() } else { None };
        let limits = judge.limits;
        let solve = move |input: &str| {
            let Some(solution) = &solution else { return Ok(Some(String::new())) };
            // A failure is known by now, and an error from the slow solution must not hide it.
            let answer = slow_solution::answer(solution, &input.into(), limits).unwrap_or(None);
            Ok(answer.map(|bytes| String::from_utf8_lossy(&bytes).into()))
        };
        Some(Arc::new(ShapedTestSource { inputs: self.inputs.clone(), solve, jobs: judge.jobs }))
    }
}

/// Makes the test for the run numbered `index`. The test's name is `index + 1`.
fn random_test(index: u32, input: Data, answer: Vec<u8>) -> Test {
    Test::new(TestKind::Random, &(index + 1).to_string(), input, answer)
}

fn summarize(judge: &Judge, runs: &[StressRun]) -> Summary {
    let tests: Vec<&Test> = runs.iter().map(|run| &run.test).collect();
    let outcomes: Vec<_> = runs.iter().map(|run| Some(run.outcome.clone())).collect();
    let mut summary = Summary::of_runs(judge.program, judge.limits, &tests, &outcomes);
    summary.groups.push(GroupResult::new(GroupName::Random, &outcomes));
    summary
}

impl StressResult {
    /// Returns the summary of all runs, with the tests and outcomes of the kept runs only.
    pub fn results(&self) -> Results<'_> {
        Results {
            summary: self.summary.clone(),
            tests: self.kept_runs.iter().map(|run| &run.test).collect(),
            outcomes: self.kept_runs.iter().map(|run| Some(run.outcome.clone())).collect(),
        }
    }

    /// Returns the [`Evidence`] from which to diagnose the program. `results` must come from
    /// [`StressResult::results`].
    pub fn evidence<'a>(&'a self, judge: Judge<'a>, results: &'a Results) -> Evidence<'a> {
        let checker = if self.has_answer { judge.checker } else { &ReadyChecker::Absent };
        Evidence {
            judge: Judge { checker, ..judge },
            results,
            has_every_run: self.kept_runs.len() == self.runs,
            source: self.test_source.as_deref(),
            setter: None,
            extremes: &self.extremes,
        }
    }
}
