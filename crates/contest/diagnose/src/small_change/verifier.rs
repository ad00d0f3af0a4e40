//! Finds out, as quickly as possible, whether a *changed program* (the failing original with one
//! small edit) passes every test.
//!
//! There are two stages. First a *draft* (a quick, unoptimised build) is *screened*: run on a few
//! tests, which rejects nearly all changes. A change that survives is then built normally, and has
//! to pass all the tests.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Outcome};
use contest_problem::{Limits, Test, Verdict};
use contest_run::{BuildMode, Program, Source};

use crate::budget::{Budget, run_cost};
use crate::test_run::TestAndOutcome;

/// Screening starts with this many tests that the original program failed, and as many that it did
/// not fail.
const SCREENING_TESTS: usize = 5;
/// A test with a larger input is run after the small ones, and gets the full time limit.
const MAX_SMALL_INPUT_BYTES: u64 = 20_000;
/// A changed program may take this many times as long as the original, since a draft is not
/// optimised.
const MAX_SLOWDOWN: u32 = 6;
/// The startup time that is assumed if every run of the original program hit a resource limit.
const DEFAULT_STARTUP_TIME: Duration = Duration::from_millis(60);
/// The allowance for timing noise in [`ChangeTimeLimits::full_limit`].
const FULL_LIMIT_MARGIN: Duration = Duration::from_millis(400);
/// The allowance for timing noise in a draft's time limit on a small test.
const SMALL_TEST_MARGIN: Duration = Duration::from_millis(30);
/// The budget charges for an optimised build as if the source were this many times as long.
const OPTIMISED_BUILD_FACTOR: usize = 10;

/// A test that a changed program has to pass.
#[derive(Clone, Copy)]
pub(crate) struct RequiredTest<'a> {
    pub test: &'a Test,
    /// The original program's outcome on `test`, or `None` if it was not run on `test`.
    pub original_outcome: Option<&'a Outcome>,
}

impl RequiredTest<'_> {
    fn original_failed(&self) -> bool {
        self.original_outcome.is_some_and(Outcome::failed)
    }
}

/// A test on which drafts are screened.
#[derive(Clone, Copy)]
struct ScreeningTest<'a> {
    test: &'a Test,
    time_limit: Duration,
}

/// The time limits for changed programs. Many changes make a loop endless, so the limits are kept
/// close to what the original program needed.
struct ChangeTimeLimits {
    /// The time of the original program's quickest run, which approximates its startup time.
    startup_time: Duration,
    /// The longest that a changed program may take on any test.
    full_limit: Duration,
}

impl ChangeTimeLimits {
    /// `shown_verdict` is the original program's verdict on the failure that the report shows.
    fn new(problem_limit: Duration, shown_verdict: Verdict, tests: &[RequiredTest]) -> Self {
        let outcomes = || tests.iter().filter_map(|required| required.original_outcome);
        let quickest =
            outcomes().filter(|outcome| !outcome.hit_a_limit()).map(|outcome| outcome.cpu).min();
        let full_limit = if shown_verdict == Verdict::TimeLimit {
            // Demand a clear speed-up. A program that is just over the limit would sometimes pass
            // through timing noise alone, whatever the change.
            problem_limit * 2 / 3
        } else {
            let slowest = outcomes().map(|outcome| outcome.cpu).max().unwrap_or_default();
            problem_limit.min(MAX_SLOWDOWN * slowest + FULL_LIMIT_MARGIN)
        };
        ChangeTimeLimits { startup_time: quickest.unwrap_or(DEFAULT_STARTUP_TIME), full_limit }
    }

    /// Returns a draft's time limit on the `required` test.
    fn for_draft(&self, required: RequiredTest) -> Duration {
        if is_large(required.test) {
            return self.full_limit;
        }
        let working_time = match required.original_outcome {
            // A run that crashed does not tell how long the rest of it would take.
            Some(outcome) if outcome.verdict == Verdict::RuntimeError => return self.full_limit,
            Some(outcome) if !outcome.hit_a_limit() => {
                outcome.cpu.saturating_sub(self.startup_time)
            }
            _ => Duration::ZERO,
        };
        self.full_limit.min(2 * self.startup_time + MAX_SLOWDOWN * working_time + SMALL_TEST_MARGIN)
    }

    fn screening_test<'a>(&self, required: RequiredTest<'a>) -> ScreeningTest<'a> {
        ScreeningTest { test: required.test, time_limit: self.for_draft(required) }
    }
}

/// Runs changed programs on the tests, in the order that refutes a wrong change soonest.
pub(super) struct ChangeVerifier<'a> {
    judge: &'a Judge<'a>,
    source: &'a Source,
    budget: &'a Budget,
    /// The failure that the report shows.
    shown_failure: TestAndOutcome<'a>,
    time_limits: ChangeTimeLimits,
    /// The tests for drafts, in the order in which they are run. Small tests come before large
    /// tests, and [`Self::promote`] adds and reorders tests during the search.
    screening_tests: Mutex<Vec<ScreeningTest<'a>>>,
    /// The tests for the second stage. The list never changes: the lock only ensures that one
    /// changed program at a time runs on all tests.
    all_tests: Mutex<Vec<RequiredTest<'a>>>,
}

impl<'a> ChangeVerifier<'a> {
    pub fn new(
        judge: &'a Judge,
        source: &'a Source,
        budget: &'a Budget,
        shown_failure: TestAndOutcome<'a>,
        tests: &[RequiredTest<'a>],
    ) -> Self {
        let (shown_test, shown_outcome) = shown_failure;
        let mut all_tests = tests.to_vec();
        // Run the cheapest and most telling tests first: small before large, then failed before
        // passed. The shown failure goes before them all.
        all_tests.sort_by_key(|required| {
            (is_large(required.test), !required.original_failed(), required.test.input.size())
        });
        all_tests
            .insert(0, RequiredTest { test: shown_test, original_outcome: Some(shown_outcome) });
        let time_limits =
            ChangeTimeLimits::new(judge.limits.time, shown_outcome.verdict, &all_tests);
        let screening_tests = Mutex::new(choose_screening_tests(&all_tests, &time_limits));
        let all_tests = Mutex::new(all_tests);
        ChangeVerifier {
            judge,
            source,
            budget,
            shown_failure,
            time_limits,
            screening_tests,
            all_tests,
        }
    }

    /// Whether a rebuilt copy with no change reproduces the shown failure. If it does not, a
    /// changed copy that passes proves nothing about its change.
    pub fn unchanged_copy_fails_alike(&self) -> Result<bool> {
        let Some(copy) = Program::of_text(self.source, &self.source.text, BuildMode::Normal)?
        else {
            return Ok(false);
        };
        let (test, original) = self.shown_failure;
        let outcome = self.run(&self.prepare(copy), test, self.judge.limits.time)?;
        Ok(outcome.verdict == original.verdict
            && (original.hit_a_limit() || outcome.output == original.output))
    }

    /// Whether `unchanged` hits no resource limit that the original program did not hit.
    ///
    /// `unchanged` is a draft of the original source, from a build that many changed versions
    /// share. Such a draft may need more time or memory, since each run initialises the global
    /// variables of every version.
    pub fn works_in_shared_build(&self, unchanged: Program) -> Result<bool> {
        let (test, original) = self.shown_failure;
        let time_limit =
            self.time_limits.for_draft(RequiredTest { test, original_outcome: Some(original) });
        let outcome = self.run(&self.prepare(unchanged), test, time_limit)?;
        Ok(!outcome.hit_a_limit() || outcome.verdict == original.verdict)
    }

    /// Whether a changed program passes every test. `text` is the changed source, and `draft` is
    /// its quick build. Gives up and returns `false` as soon as `is_worth_trying` returns `false`.
    pub fn passes(
        &self,
        draft: Program,
        text: &str,
        is_worth_trying: impl Fn() -> bool,
    ) -> Result<bool> {
        let draft = self.prepare(draft);
        let screening_tests = self.screening_tests.lock().expect("no worker panics").clone();
        for screening in screening_tests {
            if !is_worth_trying()
                || self.run(&draft, screening.test, screening.time_limit)?.failed()
            {
                self.promote(screening);
                return Ok(false);
            }
        }
        let all_tests = self.all_tests.lock().expect("no worker panics");
        // An earlier change may have passed while this thread waited for the lock.
        if !is_worth_trying() {
            return Ok(false);
        }
        self.passes_in_normal_build(text, &all_tests)
    }

    /// The second stage: builds `text` normally, and returns whether it passes `all_tests`.
    fn passes_in_normal_build(&self, text: &str, all_tests: &[RequiredTest<'a>]) -> Result<bool> {
        self.budget.spend_on_build(self.source.language, OPTIMISED_BUILD_FACTOR * text.len());
        let Some(program) = Program::of_text(self.source, text, BuildMode::Normal)? else {
            return Ok(false);
        };
        let program = self.prepare(program);
        let tests: Vec<&Test> = all_tests.iter().map(|required| required.test).collect();
        let judge = self.judge_for(&program, self.time_limits.full_limit);
        let outcomes = judge.until(&tests, |_, outcome| outcome.failed())?;
        self.budget.spend(outcomes.iter().map(run_cost).sum());
        let Some(failed_index) = outcomes.iter().position(Outcome::failed) else { return Ok(true) };
        self.promote(self.time_limits.screening_test(all_tests[failed_index]));
        Ok(false)
    }

    /// Moves or adds `promoted` near the front of the screening tests: it has just rejected one
    /// change, so it is likely to reject the next. A small test goes second among the small tests,
    /// and a large test goes first among the large tests.
    fn promote(&self, promoted: ScreeningTest<'a>) {
        let mut tests = self.screening_tests.lock().expect("no worker panics");
        tests.retain(|screening| !std::ptr::eq(screening.test, promoted.test));
        let small_count = tests.iter().take_while(|screening| !is_large(screening.test)).count();
        let position = if is_large(promoted.test) { small_count } else { small_count.min(1) };
        tests.insert(position, promoted);
    }

    fn run(&self, program: &Program, test: &Test, time_limit: Duration) -> Result<Outcome> {
        let outcome = self.judge_for(program, time_limit).test(test)?;
        self.budget.spend(run_cost(&outcome));
        Ok(outcome)
    }

    /// Makes `copy` use the same input and output files as the original program. Also switches off
    /// diagnostics such as tracebacks, since it does not matter why a copy fails.
    fn prepare(&self, copy: Program) -> Program {
        copy.with_files(&self.judge.program.files).without_diagnostics()
    }

    fn judge_for<'b>(&'b self, program: &'b Program, time_limit: Duration) -> Judge<'b> {
        Judge { program, limits: Limits { time: time_limit, ..self.judge.limits }, ..*self.judge }
    }
}

/// Returns the first few of `all_tests` that the original program failed, and the first few that it
/// did not fail. Small tests come first.
fn choose_screening_tests<'a>(
    all_tests: &[RequiredTest<'a>],
    time_limits: &ChangeTimeLimits,
) -> Vec<ScreeningTest<'a>> {
    let failed =
        all_tests.iter().filter(|required| required.original_failed()).take(SCREENING_TESTS);
    let passed =
        all_tests.iter().filter(|required| !required.original_failed()).take(SCREENING_TESTS);
    let mut chosen: Vec<ScreeningTest> =
        failed.chain(passed).map(|&required| time_limits.screening_test(required)).collect();
    chosen.sort_by_key(|screening| is_large(screening.test));
    chosen
}

fn is_large(test: &Test) -> bool {
    test.input.size() > MAX_SMALL_INPUT_BYTES
}
