//! The three stages of judging. Each adds to the report, so that a caller can show
//! what is known while the next one runs.

use anyhow::Result;
use contest_problem::{Limits, STRESS, Setter, Test, Verdict};
use indicatif::ProgressBar;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::diagnose::{findings, mistakes, named_files, patterns, shrink};
use crate::program::{NamedFiles, Program};
use crate::report::{Failure, Report};
use crate::suite::{self, Runner};
use crate::verdict::outcome::Outcome;

const MOST_AT_A_LIMIT: usize = 3;

/// What to run, and how.
pub struct Plan<'a> {
    pub tests: Vec<&'a Test>,
    pub limits: Limits,
    pub jobs: usize,
    /// Without it nothing is shrunk or named.
    pub setter: Option<&'static Setter>,
    /// Whether to go on after three runs that hit a limit.
    pub past_limits: bool,
    /// Whether to run the random tests even when the verdict is known.
    pub always_stress: bool,
    pub shows_progress: bool,
}

pub struct Judge<'a> {
    plan: Plan<'a>,
    pub program: Program,
    pool: ThreadPool,
    outcomes: Vec<Outcome>,
}

impl<'a> Judge<'a> {
    pub fn new(plan: Plan<'a>, program: Program) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(plan.jobs).build()?;
        Ok(Judge { plan, program, pool, outcomes: Vec::new() })
    }

    fn runner(&self) -> Runner<'_> {
        Runner { program: &self.program, limits: self.plan.limits, pool: &self.pool }
    }

    fn results(&self) -> Vec<(&Test, &Outcome)> {
        self.plan.tests.iter().copied().zip(&self.outcomes).collect()
    }

    /// The outcomes so far, in the order of the tests.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Stage one: the verdict. `on_failure` hears of the first failure as soon as it is known.
    pub fn test(&mut self, mut on_failure: impl FnMut(&Test, Verdict) + Send) -> Result<Report> {
        let Plan { ref tests, limits, past_limits, always_stress, shows_progress, .. } = self.plan;
        // It is drawn only on a terminal, and wiped when dropped.
        let progress = if shows_progress {
            ProgressBar::new(tests.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let (mut failures, mut at_a_limit, mut gave_up) = (0, 0, false);
        let is_enough = |so_far: &[Outcome]| {
            let (last, next) = (&so_far[so_far.len() - 1], tests.get(so_far.len()));
            failures += usize::from(last.failed());
            at_a_limit += usize::from(last.hit_a_limit());
            if last.failed() && failures == 1 {
                progress.suspend(|| on_failure(tests[so_far.len() - 1], last.verdict));
            }
            gave_up = next.is_some() && !past_limits && at_a_limit >= MOST_AT_A_LIMIT;
            gave_up
                || failures > 0 && !always_stress && next.is_some_and(|test| test.group == STRESS)
        };
        self.outcomes = suite::run(
            &self.pool,
            tests,
            &progress,
            |test| self.program.try_on(test, limits),
            is_enough,
        )?;
        let mut report = Report::new(limits, tests, &self.outcomes);
        report.gave_up = gave_up;
        report.memory_is_bound |= report.memory.is_some() && self.program.built.runtime_memory > 0;
        Ok(report)
    }

    /// Just whether it passes. It stops at the first failure.
    pub fn passes_all(&self) -> Result<bool> {
        let has_failed = |so_far: &[Outcome]| so_far.iter().any(Outcome::failed);
        Ok(!has_failed(&self.runner().until(&self.plan.tests, has_failed)?))
    }

    /// The files that the program would pass the first test with, if it fails without.
    pub fn files_needed(&self) -> Result<Option<NamedFiles>> {
        let is_unset = self.program.files == NamedFiles::default();
        let Some(test) = self.plan.tests.first().filter(|_| is_unset) else { return Ok(None) };
        let outcome = self.outcomes.first().cloned().map_or_else(|| self.runner().one(test), Ok)?;
        if outcome.failed() { named_files::find(&self.runner(), test, &outcome) } else { Ok(None) }
    }

    /// Stage two: the smallest failing input, the mistake's name and the pattern.
    pub fn explain(&self, report: &mut Report) -> Result<()> {
        let (runner, results) = (self.runner(), self.results());
        let alike = results
            .iter()
            .filter(|(_, outcome)| outcome.failed() && outcome.verdict == report.verdict);
        let Some(&(test, outcome)) = alike.min_by_key(|(test, _)| test.input.len()) else {
            return Ok(());
        };
        report.needs_files = self.files_needed()?;
        report.one_output_on = patterns::one_output(&results);
        let is_quick = !outcome.hit_a_limit() && report.needs_files.is_none();
        let is_flaky = is_quick && shrink::is_flaky(&runner, test, outcome)?;
        let (mut test, mut outcome) = (test.clone(), outcome.clone());
        if let Some(setter) = self.plan.setter.filter(|_| !is_flaky && report.needs_files.is_none())
        {
            report.mistakes = mistakes::likely_mistakes(setter, &runner, &results)?;
            let failed: Vec<_> =
                results.iter().map(|&(test, outcome)| (test, outcome.failed())).collect();
            report.patterns = patterns::find(setter.traits, &failed);
            if is_quick {
                (test, outcome) =
                    shrink::shrink(setter, &runner, &report.mistakes, &test, &outcome)?;
            }
        }
        report.failure = Some(Failure { test, outcome, is_flaky });
        Ok(())
    }

    /// Stage three: the faulty lines, of an accepted program too.
    pub fn inspect(&self, report: &mut Report) -> Result<()> {
        let Some(source) = self.program.source.as_ref().filter(|_| report.needs_files.is_none())
        else {
            return Ok(());
        };
        let smallest = report.failure.as_ref().map(|failure| (&failure.test, &failure.outcome));
        let is_flaky = report.failure.as_ref().is_some_and(|failure| failure.is_flaky);
        let results: Vec<_> = smallest.into_iter().chain(self.results()).collect();
        let (findings, were_checked) = findings::find(&self.runner(), source, &results, is_flaky)?;
        report.findings = findings;
        report.checks_missing = (!were_checked).then_some(source.language.name);
        Ok(())
    }
}
