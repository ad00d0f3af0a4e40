//! Looks for an input on which a program fails, among random ones.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail};
use contest_problem::rand::SeedableRng;
use contest_problem::{Data, Fault, Limits, Problem, Rng, STRESS, Shape, Test, TestGroup, tr};
use indicatif::ProgressBar;

use crate::judge::{Judge, Plan};
use crate::jury::Jury;
use crate::program::{Execution, Program};
use crate::report::Report;
use crate::run::{parallel, process};
use crate::shaped::Shaped;
use crate::verdict::checker::Referee;
use crate::verdict::outcome::{self, Outcome};
use crate::{Effort, helper};

/// After the slow solution has run out of time this often, it is not asked again.
const MOST_SLOW_RUNS: usize = 4;
/// A generator's inputs cannot be shrunk, so this many more are tried for a shorter failure.
const MORE_SEEDS: usize = 100;
/// Passed tests up to this size are kept, for the search for a small change.
const KEPT_BYTES: u64 = 16 << 10;
const MOST_OUTPUT_BYTES: u64 = 128 << 20;

pub struct Stress {
    pub shape: Option<Shape>,
    /// Its one argument is a seed. It gives the inputs even if there is a shape too.
    pub generator: Option<Program>,
    /// The slow solution, which is trusted.
    pub against: Option<Program>,
    pub runs: u32,
    pub seed: u64,
    pub jobs: usize,
}

/// What a search found.
pub struct Found {
    /// A problem whose tests are the small inputs that were compared, and the failing ones.
    jury: Jury,
    outcomes: Vec<Option<Outcome>>,
    /// The report of all runs, those that were not kept too.
    pub report: Report,
    /// How many outputs were compared, and the most words in one of their inputs.
    pub compared: (usize, usize),
    /// Whether the failing input has an answer.
    pub has_answer: bool,
}

struct Case {
    test: Test,
    outcome: Outcome,
    words: usize,
    is_compared: bool,
    /// Whether `test` still holds its input and its answer.
    is_kept: bool,
}

/// What makes an input hard for a slow solution: how many words it has, and the longest.
fn weight(input: &str) -> (usize, usize) {
    input
        .split_ascii_whitespace()
        .fold((0, 0), |(count, longest), word| (count + 1, word.len().max(longest)))
}

/// `None` if the solution cannot keep up. If it crashes, that is an error.
fn answer(slow: &Program, input: &Data, limits: Limits) -> Result<Option<Vec<u8>>> {
    let execution =
        slow.execute(slow.new_folder()?, Some(input), &[], limits, MOST_OUTPUT_BYTES)?;
    let Execution { finished, output, .. } = &execution;
    if let Some(output) =
        output.as_ref().filter(|_| finished.status.success() && finished.broke.is_none())
    {
        return Ok(Some(process::start_of(output, MOST_OUTPUT_BYTES)?));
    }
    let how = helper::how_it_ended(finished);
    let outcome =
        outcome::assess(slow, execution, &Test::new("", "", "", ""), limits, &Referee::Absent)?;
    // A brute force may well recurse as deep as its input is long.
    if outcome.hit_a_limit() || outcome.fault() == Some(Fault::RecursionLimit) {
        return Ok(None);
    }
    bail!(
        "{}: {how}\n{}\n{}",
        tr!("slow-solution-crashed"),
        tr!("heading-input"),
        crate::wording::excerpt(&input.text()).trim_end()
    )
}

impl Stress {
    fn input(&self, run: u32) -> Result<Option<String>> {
        let Some(generator) = &self.generator else {
            // Each run has random numbers of its own, so the order of the runs does not matter.
            let rng = &mut Rng::seed_from_u64(self.seed.rotate_left(32) ^ u64::from(run));
            return Ok(self
                .shape
                .as_ref()
                .and_then(|shape| shape.draw(rng, shape.sizes_for(run, self.runs))));
        };
        let seed = self.seed.wrapping_add(run.into()).to_string();
        let input = helper::printed_by(generator, None, std::slice::from_ref(&seed));
        let input = input.and_then(|input| {
            self.shape.iter().try_for_each(|shape| shape.validate(&input)).map(|()| input)
        });
        input.map(Some).with_context(|| tr!("generator-failed", command = seed))
    }

    fn case(
        &self,
        run: usize,
        program: &Program,
        jury: &Jury,
        too_heavy: &Mutex<Vec<(usize, usize)>>,
    ) -> Result<Option<Case>> {
        let Some(input) = self.input(run as u32)? else { return Ok(None) };
        let (words, longest) = weight(&input);
        let input = Data::from(input);
        let limits = jury.problem.limits;
        let heavy = || too_heavy.lock().expect("no worker panics");
        let can_keep_up = |heavy: &[(usize, usize)]| {
            heavy.len() < MOST_SLOW_RUNS
                && heavy.iter().all(|known| words < known.0 || longest < known.1)
        };
        let slow = self.against.as_ref().filter(|_| can_keep_up(&heavy()));
        let answer = slow.map(|slow| answer(slow, &input, limits)).transpose()?.flatten();
        heavy().extend((slow.is_some() && answer.is_none()).then_some((words, longest)));
        let is_compared = answer.is_some();
        let mut test = Test::new(STRESS, &(run + 1).to_string(), input, answer.unwrap_or_default());
        let mut outcome = program.try_on(
            &test,
            limits,
            if is_compared { &jury.referee } else { &Referee::Absent },
        )?;
        let is_kept =
            outcome.failed() || test.input.size() + test.answer.size() <= KEPT_BYTES && run < 1000;
        if !is_kept {
            test = Test::new(STRESS, &test.name, "", "");
            outcome.output = String::new();
        }
        Ok(Some(Case { test, outcome, words, is_compared, is_kept }))
    }

    /// `problem` gives the limits, the files and the checker.
    pub fn run(self, problem: Problem, program: &mut Program) -> Result<Found> {
        let mut jury = Jury::new(problem, &None, self.jobs)?;
        program.files = jury.problem.files.clone();
        let too_heavy = Mutex::default();
        let cases = Mutex::new(Vec::new());
        let end = AtomicUsize::new(self.runs as usize);
        let progress = ProgressBar::new(self.runs.into());
        parallel::each(self.jobs, self.runs as usize, |run| {
            if run >= end.load(Ordering::Relaxed) {
                return Ok(false);
            }
            let case = self.case(run, program, &jury, &too_heavy);
            if case
                .as_ref()
                .map_or(true, |case| case.as_ref().is_some_and(|case| case.outcome.failed()))
            {
                let is_quick = matches!(&case, Ok(Some(case)) if !case.outcome.hit_a_limit());
                let more = if is_quick && self.shape.is_none() { MORE_SEEDS } else { 0 };
                end.fetch_min(run + 1 + more, Ordering::Relaxed);
            }
            progress.inc(1);
            cases.lock().expect("no worker panics").push((run, case));
            Ok(true)
        })?;
        // Whatever other threads did past the end is dropped, so the result is always the same.
        let mut cases = cases.into_inner().expect("no worker panics");
        cases.retain(|(run, _)| *run < end.load(Ordering::Relaxed));
        cases.sort_by_key(|(run, _)| *run);
        let mut cases: Vec<Case> =
            cases.into_iter().filter_map(|(_, case)| case.transpose()).collect::<Result<_>>()?;

        let (tests, outcomes): (Vec<_>, Vec<_>) =
            cases.iter().map(|case| (&case.test, Some(case.outcome.clone()))).unzip();
        let report = Report::new(jury.problem.limits, &tests, &outcomes);
        let compared = cases
            .iter()
            .filter(|case| case.is_compared)
            .fold((0, 0), |(count, most), case| (count + 1, case.words.max(most)));
        let has_answer = cases
            .iter()
            .find(|case| case.outcome.failed())
            .map_or(compared.0 > 0, |case| case.is_compared);
        cases.retain(|case| case.is_kept && (case.is_compared || !has_answer));
        let (tests, outcomes) =
            cases.into_iter().map(|case| (case.test, Some(case.outcome))).unzip();
        jury.problem.tests = TestGroup::unscored(STRESS, tests);
        if !has_answer {
            jury.referee = Referee::Absent;
        }
        if let Some(shape) = self.shape {
            let slow = self.against.filter(|_| has_answer);
            let limits = jury.problem.limits;
            // A failure is known by now, and trouble with the slow solution must not hide it.
            let solve = move |input: &str| {
                let Some(slow) = &slow else { return Ok(Some(String::new())) };
                let answer = answer(slow, &input.into(), limits).unwrap_or(None);
                Ok(answer.map(|bytes| String::from_utf8_lossy(&bytes).into()))
            };
            jury.problem.source = Some(Arc::new(Shaped { shape, solve, jobs: self.jobs }));
        }
        Ok(Found { jury, outcomes, report, compared, has_answer })
    }
}

impl Found {
    /// How many inputs were tried, those that were not kept too.
    pub fn runs(&self) -> usize {
        self.report.groups.iter().map(|group| group.run).sum()
    }

    /// A judge that has seen these runs, for the later stages.
    pub fn judge(&self, program: Program, jobs: usize) -> Judge<'_> {
        let plan = Plan {
            tests: &self.jury.problem.tests,
            random_tests: &[],
            jobs,
            effort: Effort::Quick,
            always_stress: true,
            shows_progress: false,
        };
        let mut judge = Judge::new(&self.jury, plan, program);
        judge.outcomes = self.outcomes.clone();
        judge.lacks_runs = self.outcomes.len() < self.runs();
        judge
    }
}
