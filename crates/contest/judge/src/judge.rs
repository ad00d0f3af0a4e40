//! The stages of judging. Each adds to the report, so that a caller can show what is known
//! while the next one runs.

use std::time::Duration;

use anyhow::Result;
use contest_problem::{Fault, NamedFiles, STRESS, Test, TestGroup, TestSource, Verdict};
use indicatif::ProgressBar;

use crate::diagnose::{findings, mistakes, named_files, outputs, patterns, shrink, small_change};
use crate::effort::{Effort, Failures};
use crate::jury::Jury;
use crate::program::Program;
use crate::report::{Failure, Report};
use crate::suite::{self, Runner};
use crate::verdict::outcome::Outcome;
use crate::verdict::score;

/// What to run, and how.
pub struct Plan<'a> {
    /// The problem's tests, or some of them.
    pub tests: &'a TestGroup,
    /// They are run after those, and carry no points.
    pub random_tests: &'a [Test],
    pub jobs: usize,
    pub effort: Effort,
    /// Whether to run the random tests even when the verdict is known.
    pub always_stress: bool,
    pub shows_progress: bool,
}

pub struct Judge<'a> {
    jury: &'a Jury,
    plan: Plan<'a>,
    tests: Vec<&'a Test>,
    pub program: Program,
    pub(crate) outcomes: Vec<Option<Outcome>>,
    /// If some runs are missing from `outcomes`, nothing can be said of what all of them share.
    pub(crate) lacks_runs: bool,
    knows_its_files: bool,
}

impl<'a> Judge<'a> {
    pub fn new(jury: &'a Jury, plan: Plan<'a>, mut program: Program) -> Self {
        program.files = jury.problem.files.clone();
        let tests = plan.tests.all_tests().into_iter().chain(plan.random_tests).collect();
        let outcomes = Vec::new();
        Judge { jury, plan, tests, program, outcomes, lacks_runs: false, knows_its_files: false }
    }

    fn runner(&self) -> Runner<'_> {
        Runner {
            program: &self.program,
            referee: &self.jury.referee,
            limits: self.jury.problem.limits,
            jobs: self.plan.jobs,
        }
    }

    /// Each test that was run, in order.
    pub fn results(&self) -> Vec<(&Test, &Outcome)> {
        self.tests
            .iter()
            .zip(&self.outcomes)
            .filter_map(|(&test, outcome)| Some((test, outcome.as_ref()?)))
            .collect()
    }

    /// More tests may be made only for the whole problem, and not for its samples or one input.
    fn source(&self) -> Option<&dyn TestSource> {
        self.jury
            .problem
            .source
            .as_deref()
            .filter(|_| std::ptr::eq(self.plan.tests, &self.jury.problem.tests))
    }

    /// Stage one: the verdict. `on_failure` hears of the first failure as soon as it is known.
    pub fn test(&mut self, mut on_failure: impl FnMut(&Test, Verdict) + Send) -> Result<Report> {
        let tests = &self.tests;
        let runner = self.runner();
        // It is drawn only on a terminal, and wiped when dropped.
        let progress = if self.plan.shows_progress {
            ProgressBar::new(tests.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let mut failures = Failures::new(&self.plan, tests);
        let review = |index: usize, outcome: &Outcome, is_left_out: &mut [bool]| {
            progress.inc(1);
            if outcome.failed() {
                if failures.is_empty() {
                    progress.suspend(|| on_failure(tests[index], outcome.verdict));
                }
                failures.add(index, outcome, is_left_out);
            }
        };
        let try_on = |index| {
            self.outcomes.get(index).cloned().flatten().map_or_else(|| runner.one(tests[index]), Ok)
        };
        self.outcomes = suite::run(self.plan.jobs, tests.len(), try_on, review)?;
        Ok(Report { gave_up: failures.gave_up, ..self.report()? })
    }

    pub(crate) fn report(&self) -> Result<Report> {
        let scored = self
            .plan
            .tests
            .points
            .map(|_| score::score(self.plan.tests, &self.outcomes, self.jury.grader.as_ref()));
        let mut report = Report::new(self.jury.problem.limits, &self.tests, &self.outcomes);
        if let Some(scores) = scored.transpose()? {
            report.add_scores(self.plan.tests, &scores);
        }
        report.memory_is_bound |= report.memory.is_some() && self.program.built.runtime_memory > 0;
        report.files = self.program.files.clone();
        Ok(report)
    }

    /// Just whether it passes. It stops at the first failure.
    pub fn passes_all(&self) -> Result<bool> {
        Ok(self.runner().first_failure(&self.tests)?.is_none())
    }

    /// Call it first, to judge a program with whatever files it turns out to need.
    pub fn use_files_needed(&mut self) -> Result<()> {
        let Some(test) = self.tests.first().filter(|_| self.program.files.are_streams()) else {
            return Ok(());
        };
        self.outcomes = vec![Some(self.runner().one(test)?)];
        if let Some(files) = self.files_needed()? {
            (self.program.files, self.outcomes) = (files, Vec::new());
        }
        self.knows_its_files = true;
        Ok(())
    }

    /// The files that the program does better with on the first test, if it fails without.
    fn files_needed(&self) -> Result<Option<NamedFiles>> {
        let is_open = self.program.files.are_streams() && !self.knows_its_files;
        let first =
            self.results().into_iter().next().filter(|(_, outcome)| is_open && outcome.failed());
        first.map_or(Ok(None), |(test, outcome)| named_files::find(&self.runner(), test, outcome))
    }

    /// Stage two: the smallest failing input, the mistake's name and the pattern.
    pub fn explain(&self, report: &mut Report) -> Result<()> {
        let runner = self.runner();
        let results = self.results();
        let alike = results
            .iter()
            .filter(|(_, outcome)| outcome.failed() && outcome.verdict == report.verdict);
        let Some(&(test, outcome)) = alike.min_by_key(|(test, _)| test.input.size()) else {
            return Ok(());
        };
        report.needs_files = self.files_needed()?;
        let is_quick = !outcome.hit_a_limit() && report.needs_files.is_none();
        let is_flaky = is_quick && shrink::is_flaky(&runner, test, outcome)?;
        let is_explainable = !is_flaky && report.needs_files.is_none();
        report.output_pattern =
            outputs::find(&results).filter(|_| is_explainable && !self.lacks_runs);
        let mut test = test.clone();
        let mut outcome = outcome.clone();
        if let Some(source) = self.source().filter(|_| is_explainable) {
            let setter = self.jury.problem.setter;
            let named = setter.map_or(Ok(Vec::new()), |setter| {
                mistakes::likely_mistakes(setter, &runner, &results)
            })?;
            report.mistakes = named.iter().map(|mistake| mistake.name.into()).collect();
            let failed: Vec<_> =
                results.iter().map(|&(test, outcome)| (test, outcome.failed())).collect();
            report.patterns = patterns::find(self.jury.problem.traits(), &failed);
            if is_quick {
                (test, outcome) =
                    shrink::shrink(source, &runner, &named, &test.loaded()?, &outcome)?;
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
        report.checks_missing = (!were_checked).then(|| source.language.name.into());
        Ok(())
    }

    /// Stage four: one small change that makes every test pass.
    pub fn search(&self, report: &mut Report, budget: Duration) -> Result<()> {
        let has_line = report.findings.iter().any(|finding| finding.fault != Fault::TimeRanOut);
        let (Some(source), Some(failure)) = (&self.program.source, &report.failure) else {
            return Ok(());
        };
        if budget.is_zero() || has_line || failure.is_flaky || report.needs_files.is_some() {
            return Ok(());
        }
        // A change has to pass random tests too, even if none were asked for.
        let lacking =
            200usize.saturating_sub(self.tests.iter().filter(|test| test.group == STRESS).count());
        let more = self
            .source()
            .map_or(Ok(Vec::new()), |source| source.random_tests(lacking as u32, 2))?;
        let own = self.tests.iter().copied().zip(self.outcomes.iter().map(Option::as_ref));
        let tests: Vec<_> = own.chain(more.iter().map(|test| (test, None))).collect();
        let smallest = (&failure.test, Some(&failure.outcome));
        let suspects: Vec<u32> = report.findings.iter().map(|finding| finding.line).collect();
        report.fix =
            small_change::find(&self.runner(), source, smallest, &tests, &suspects, budget)?;
        Ok(())
    }
}
