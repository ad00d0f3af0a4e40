//! Looks for an input on which a program fails, among random ones.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};
use contest_files::{Data, fingerprint};
use contest_judge::{
    GroupResult, Inputs, Judge, Outcome, ReadyChecker, Results, Shaped, Summary, outcome_of,
};
use contest_problem::rand::SeedableRng;
use contest_problem::{Fault, GroupName, Limits, Rng, Test, TestKind, TestSource, Verdict};
use contest_run::{Program, parallel, printed};
use contest_texts::excerpt;
use indicatif::ProgressBar;

use crate::evidence::Evidence;

/// After the slow solution has run out of time this often, it is not asked again.
const MAX_SLOW_RUNS: usize = 4;
/// A generator's inputs cannot be shrunk, so this many more are tried for a shorter failure.
const MORE_SEEDS: usize = 100;
/// Passed tests up to this size are kept, for the search for a small change.
const KEPT_BYTES: u64 = 16 << 10;
/// How often one run's input is drawn, if the validator keeps rejecting it.
const MAX_DRAWS: usize = 3;
const MAX_OUTPUT_BYTES: u64 = 128 << 20;

pub struct Stress {
    pub inputs: Inputs,
    /// The slow solution, which is trusted.
    pub against: Option<Program>,
    pub runs: u32,
    pub seed: u64,
}

/// What a search found.
pub struct Found {
    /// That of all runs, those that were not kept too.
    pub summary: Summary,
    pub runs: usize,
    /// How many outputs were compared, and the most words in one of their inputs.
    pub compared: usize,
    pub max_words: usize,
    /// Whether the failing input has an answer.
    pub has_answer: bool,
    /// How many of the inputs were different.
    pub different: usize,
    /// Large inputs on which no answer was compared, for the build with run-time checks.
    extremes: Vec<Test>,
    /// The small inputs that were compared, and the failing ones.
    kept: Vec<Case>,
    source: Option<Arc<dyn TestSource>>,
}

struct Case {
    test: Test,
    outcome: Outcome,
    run: u32,
    /// A hash of its input.
    hash: u64,
    words: usize,
    is_compared: bool,
    /// Whether `test` still holds its input and its answer.
    is_kept: bool,
}

/// What makes an input hard for a slow solution.
#[derive(Clone, Copy)]
struct Weight {
    words: usize,
    longest_word: usize,
}

impl Weight {
    fn of(input: &str) -> Weight {
        let lengths = input.split_ascii_whitespace().map(str::len);
        Weight { words: lengths.clone().count(), longest_word: lengths.max().unwrap_or(0) }
    }

    fn may_be_solved(self, too_heavy: &[Weight]) -> bool {
        let is_lighter =
            |other: &Weight| self.words < other.words || self.longest_word < other.longest_word;
        too_heavy.len() < MAX_SLOW_RUNS && too_heavy.iter().all(is_lighter)
    }
}

/// `None` if the solution cannot keep up. If it crashes, that is an error.
fn answer(slow: &Program, input: &Data, limits: Limits) -> Result<Option<Vec<u8>>> {
    let execution = slow.execute(Some(input), &[], limits, MAX_OUTPUT_BYTES)?;
    if let (true, Some(output)) = (execution.finished.ended_well(), &execution.output) {
        return Ok(Some(printed::bytes(output, MAX_OUTPUT_BYTES)?));
    }
    let outcome = outcome_of(slow, &execution, limits)?;
    // A brute force may well recurse as deep as its input is long.
    if outcome.hit_a_limit() || outcome.fault() == Some(Fault::RecursionLimit) {
        return Ok(None);
    }
    let (how, shown) = (execution.finished.how_it_ended(), excerpt(&input.text()?));
    bail!("{}: {how}\n{}\n{}", tr!("slow-solution-crashed"), tr!("heading-input"), shown.trim_end())
}

impl Stress {
    pub fn run(&self, judge: &Judge) -> Result<Found> {
        self.probe_checker(judge)?;
        let mut cases = self.cases(judge)?;
        ensure!(!cases.is_empty(), tr!("no-valid-input", group = "stress"));
        let tests: Vec<&Test> = cases.iter().map(|case| &case.test).collect();
        let outcomes: Vec<_> = cases.iter().map(|case| Some(case.outcome.clone())).collect();
        let mut summary = Summary::of_runs(judge.program, judge.limits, &tests, &outcomes);
        summary.groups.push(GroupResult::new(GroupName::Random, &outcomes));

        let compared: Vec<usize> =
            cases.iter().filter(|case| case.is_compared).map(|case| case.words).collect();
        let has_answer = match cases.iter().find(|case| case.outcome.failed()) {
            Some(failure) => failure.is_compared,
            None => !compared.is_empty(),
        };
        let runs = cases.len();
        let different = cases.iter().map(|case| case.hash).collect::<HashSet<_>>().len();
        let extremes =
            if summary.verdict == Verdict::Accepted { self.extremes(&cases)? } else { Vec::new() };
        cases.retain(|case| case.is_kept && (case.is_compared || !has_answer));
        Ok(Found {
            summary,
            runs,
            compared: compared.len(),
            max_words: compared.into_iter().max().unwrap_or(0),
            has_answer,
            different,
            extremes,
            kept: cases,
            source: self.source(judge, has_answer),
        })
    }

    /// The seed from which the generator made just this input.
    pub fn seed_of(&self, found: &Found, input: &Data) -> Option<u64> {
        let hash = fingerprint(input);
        let case =
            found.kept.iter().find(|case| case.hash == hash && self.inputs.generator.is_some());
        case.map(|case| self.seed.wrapping_add(case.run.into()))
    }

    /// Where the slow solution cannot answer, an overflow shows only in a build with checks.
    fn extremes(&self, cases: &[Case]) -> Result<Vec<Test>> {
        let mut uncompared: Vec<&Case> = cases.iter().filter(|case| !case.is_compared).collect();
        uncompared.sort_by_key(|case| std::cmp::Reverse(case.words));
        let mut inputs = Vec::new();
        if let (Some(shape), None, false) =
            (&self.inputs.shape, &self.inputs.generator, uncompared.is_empty())
        {
            inputs = shape.extremes();
            inputs.retain(|input| self.inputs.validate(input).is_ok());
        }
        for case in uncompared.into_iter().take(3) {
            inputs.extend(self.input(case.run)?);
        }
        let test = |(input, number): (String, u32)| {
            Test::new(TestKind::Secret, &format!("extreme-{number}"), input, "")
        };
        Ok(inputs.into_iter().zip(1..).map(test).collect())
    }

    fn probe_checker(&self, judge: &Judge) -> Result<()> {
        let (ReadyChecker::Program(..), Some(slow)) = (judge.checker, &self.against) else {
            return Ok(());
        };
        let mut tests = Vec::new();
        for run in 0..self.runs.min(4) {
            let Some(input) = self.input(run)?.map(Data::from) else { continue };
            let Some(answer) = answer(slow, &input, judge.limits)? else { break };
            tests.push(Test::new(TestKind::Random, &(run + 1).to_string(), input, answer));
        }
        contest_judge::probe_checker(judge.checker, &Vec::from_iter(&tests), judge.jobs)
    }

    /// The runs in order, up to the first failure or a little past it.
    fn cases(&self, judge: &Judge) -> Result<Vec<Case>> {
        let too_heavy = Mutex::default();
        let progress = ProgressBar::new(self.runs.into());
        let is_unshrunk = self.inputs.generator.is_some() && self.inputs.shape.is_none();
        let mut last = usize::MAX;
        let is_last = |run, case: &Option<Case>| {
            progress.inc(1);
            if let Some(Case { outcome, .. }) = case.as_ref().filter(|case| case.outcome.failed()) {
                let more = if is_unshrunk && !outcome.hit_a_limit() { MORE_SEEDS } else { 0 };
                last = last.min(run + more);
            }
            run >= last
        };
        let case = |run| self.case(run as u32, judge, &too_heavy);
        let cases = parallel::until(judge.jobs, self.runs as usize, case, is_last)?;
        Ok(cases.into_iter().flatten().collect())
    }

    /// `None` if no valid input was found for this run.
    fn input(&self, run: u32) -> Result<Option<String>> {
        if let Some(generator) = &self.inputs.generator {
            return self.inputs.generate(generator, self.seed.wrapping_add(run.into())).map(Some);
        }
        let Some(shape) = &self.inputs.shape else { return Ok(None) };
        // Each run has random numbers of its own, so the order of the runs does not matter.
        let rng = &mut Rng::seed_from_u64(self.seed.rotate_left(32) ^ u64::from(run));
        for _ in 0..MAX_DRAWS {
            let Some(input) = shape.draw(rng, shape.sizes_for(run, self.runs)) else { break };
            if self.inputs.objection(&input.as_str().into())?.is_none() {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    fn case(&self, run: u32, judge: &Judge, heavy: &Mutex<Vec<Weight>>) -> Result<Option<Case>> {
        let Some(input) = self.input(run)? else { return Ok(None) };
        let weight = Weight::of(&input);
        let input = Data::from(input);
        let hash = fingerprint(&input);
        let too_heavy = || heavy.lock().expect("no worker panics");
        let may_be_solved = weight.may_be_solved(&too_heavy());
        let mut right = None;
        if may_be_solved && let Some(slow) = &self.against {
            right = answer(slow, &input, judge.limits)?;
            if right.is_none() {
                too_heavy().push(weight);
            }
        }
        let is_compared = right.is_some();
        let checker = if is_compared { judge.checker } else { &ReadyChecker::Absent };
        let mut test =
            Test::new(TestKind::Random, &(run + 1).to_string(), input, right.unwrap_or_default());
        let mut outcome = Judge { checker, ..*judge }.test(&test)?;
        let is_kept =
            outcome.failed() || test.input.size() + test.answer.size() <= KEPT_BYTES && run < 1000;
        if !is_kept {
            test = test.with("".into(), "".into());
            outcome.output = String::new();
        }
        Ok(Some(Case { test, outcome, run, hash, words: weight.words, is_compared, is_kept }))
    }

    fn source(&self, judge: &Judge, has_answer: bool) -> Option<Arc<dyn TestSource>> {
        let slow = if has_answer { self.against.clone() } else { None };
        let limits = judge.limits;
        // A failure is known by now, and trouble with the slow solution must not hide it.
        let solve = move |input: &str| {
            let Some(slow) = &slow else { return Ok(Some(String::new())) };
            let answer = answer(slow, &input.into(), limits).unwrap_or(None);
            Ok(answer.map(|bytes| String::from_utf8_lossy(&bytes).into()))
        };
        if self.inputs.shape.is_none() && self.inputs.validator.is_none() {
            return None;
        }
        Some(Arc::new(Shaped { inputs: self.inputs.clone(), solve, jobs: judge.jobs }))
    }
}

impl Found {
    pub fn results(&self) -> Results<'_> {
        Results {
            summary: self.summary.clone(),
            tests: self.kept.iter().map(|case| &case.test).collect(),
            outcomes: self.kept.iter().map(|case| Some(case.outcome.clone())).collect(),
        }
    }

    pub fn evidence<'a>(&'a self, judge: Judge<'a>, results: &'a Results) -> Evidence<'a> {
        let checker = if self.has_answer { judge.checker } else { &ReadyChecker::Absent };
        Evidence {
            judge: Judge { checker, ..judge },
            results,
            has_every_run: self.kept.len() == self.runs,
            source: self.source.as_deref(),
            setter: None,
            extremes: &self.extremes,
        }
    }
}
