//! Stress testing: looks among random inputs for one on which a program fails.
//!
//! A slow solution, if there is one, gives the answers. On an input that it cannot manage, the
//! program's output is not compared, and only a crash or an exceeded limit counts as a failure.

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

/// A generator's inputs cannot be shrunk, so this many more are tried for a shorter failure.
const EXTRA_RUNS_AFTER_FAILURE: usize = 100;
/// A passed test is kept for the search for a small change, if it is this small and this early.
const MAX_KEPT_TEST_BYTES: u64 = 16 << 10;
const MAX_KEPT_RUNS: u32 = 1000;
/// How often one run's input is drawn, if the validator keeps rejecting it.
const MAX_DRAWS: usize = 3;
/// A custom checker is sanity-checked on the inputs of this many runs.
const CHECKER_PROBE_RUNS: u32 = 4;
/// This many of the largest inputs with no answer are passed on to the build with run-time checks.
const MAX_UNCOMPARED_EXTREMES: usize = 3;

/// The settings of a stress test.
pub struct Stress {
    /// Where the inputs come from, and what validates them.
    pub inputs: Inputs,
    /// The slow solution, whose answers are trusted.
    pub against: Option<Program>,
    /// How many inputs to try, unless the program fails sooner.
    pub runs: u32,
    /// The seed of the first run, from which those of the later runs follow.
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
    /// Whether the first failing input has an answer. If none fails, whether any input has one.
    pub has_answer: bool,
    /// How many distinct inputs there were.
    pub distinct_inputs: usize,
    /// Large inputs on which no answer was compared, for the build with run-time checks.
    extremes: Vec<Test>,
    /// The failed runs and the small passed ones. With `has_answer`, only those that were compared.
    kept_runs: Vec<StressRun>,
    source: Option<Arc<dyn TestSource>>,
}

/// One run of the program on a random input.
struct StressRun {
    /// The run's place in the stress test, counted from 0. The input can be generated again from
    /// it.
    index: u32,
    test: Test,
    outcome: Outcome,
    input_hash: u64,
    input_words: usize,
    /// Whether the slow solution gave an answer, with which the output was compared.
    is_compared: bool,
    /// Whether `test` still holds its input and its answer. Most are dropped to save memory.
    is_kept: bool,
}

impl Stress {
    /// Runs the judge's program on random inputs, until it fails or all runs are done.
    pub fn run(&self, judge: &Judge) -> Result<StressResult> {
        self.probe_checker(judge)?;
        let mut runs = self.run_until_failure(judge)?;
        ensure!(!runs.is_empty(), tr!("no-valid-input", group = "stress"));
        let summary = summarize(judge, &runs);
        let compared_words: Vec<usize> =
            runs.iter().filter(|run| run.is_compared).map(|run| run.input_words).collect();
        let has_answer = match runs.iter().find(|run| run.outcome.failed()) {
            Some(failure) => failure.is_compared,
            None => !compared_words.is_empty(),
        };
        let run_count = runs.len();
        let input_hashes: HashSet<u64> = runs.iter().map(|run| run.input_hash).collect();
        let extremes =
            if summary.verdict == Verdict::Accepted { self.extremes(&runs)? } else { Vec::new() };
        runs.retain(|run| run.is_kept && (run.is_compared || !has_answer));
        Ok(StressResult {
            summary,
            runs: run_count,
            compared: compared_words.len(),
            max_words: compared_words.into_iter().max().unwrap_or(0),
            has_answer,
            distinct_inputs: input_hashes.len(),
            extremes,
            kept_runs: runs,
            source: self.test_source(judge, has_answer),
        })
    }

    /// The seed from which the generator produced exactly this input, if it did.
    pub fn seed_of(&self, found: &StressResult, input: &Data) -> Option<u64> {
        let hash = fingerprint(input);
        let run = found.kept_runs.iter().find(|run| run.input_hash == hash)?;
        if self.inputs.generator.is_some() { Some(self.generator_seed(run.index)) } else { None }
    }

    fn generator_seed(&self, index: u32) -> u64 {
        self.seed.wrapping_add(index.into())
    }

    /// Sanity-checks a custom checker on the slow solution's answers to the first inputs.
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

    /// The runs in order, up to the first failure or a little past it.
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

    /// How many more inputs to try after a failure, in the hope of a shorter one.
    fn extra_runs_after(&self, failure: &Outcome) -> usize {
        let cannot_shrink = self.inputs.generator.is_some() && self.inputs.shape.is_none();
        if cannot_shrink && !failure.hit_a_limit() { EXTRA_RUNS_AFTER_FAILURE } else { 0 }
    }

    /// The input of one run, or `None` if no valid input was found for it.
    fn input(&self, index: u32) -> Result<Option<String>> {
        if let Some(generator) = &self.inputs.generator {
            return self.inputs.generate(generator, self.generator_seed(index)).map(Some);
        }
        let Some(shape) = &self.inputs.shape else { return Ok(None) };
        // Each run has random numbers of its own, so the order of the runs does not matter.
        let rng = &mut Rng::seed_from_u64(self.seed.rotate_left(32) ^ u64::from(index));
        for _ in 0..MAX_DRAWS {
            let Some(input) = shape.draw(rng, shape.sizes_for(index, self.runs)) else { break };
            if self.inputs.objection(&input.as_str().into())?.is_none() {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    /// Generates one input and judges the program on it. Returns `None` if no input is valid.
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
            && too_hard.allow(difficulty)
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
        let input_words = difficulty.words;
        Ok(Some(StressRun { index, test, outcome, input_hash, input_words, is_compared, is_kept }))
    }

    /// Inputs for the build with run-time checks: the shape's extremes, and the largest inputs that
    /// the slow solution could not answer. On those, nothing else would show an overflow.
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

    /// The source of smaller and further inputs for the diagnosis, which needs a shape or a
    /// validator.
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

/// The test of one run. Its name is the run's number, counted from 1.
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
    /// The summary of all runs, with the tests and outcomes of those that were kept.
    pub fn results(&self) -> Results<'_> {
        Results {
            summary: self.summary.clone(),
            tests: self.kept_runs.iter().map(|run| &run.test).collect(),
            outcomes: self.kept_runs.iter().map(|run| Some(run.outcome.clone())).collect(),
        }
    }

    /// The evidence for a diagnosis. `results` must come from [`StressResult::results`].
    pub fn evidence<'a>(&'a self, judge: Judge<'a>, results: &'a Results) -> Evidence<'a> {
        let checker = if self.has_answer { judge.checker } else { &ReadyChecker::Absent };
        Evidence {
            judge: Judge { checker, ..judge },
            results,
            has_every_run: self.kept_runs.len() == self.runs,
            source: self.source.as_deref(),
            setter: None,
            extremes: &self.extremes,
        }
    }
}
