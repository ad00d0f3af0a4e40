//! The steps from a program's results to its diagnosis.
//!
//! [`Evidence::explain`], [`Evidence::inspect`] and [`Evidence::search`] are called in this order.
//! They are separate so that a caller can show what one step has found while the next one runs.

use std::mem::discriminant;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Note, ReadyProblem, Results, Wiring};
use contest_problem::{Fault, Mistake, NamedFiles, Setter, Sign, Test, TestKind, TestSource};
use contest_run::Program;

use crate::findings::{self, Finding, Inspection};
use crate::input_patterns::{self, InputPattern};
use crate::report::{Diagnosis, Failure};
use crate::small_change::{self, FixSearchResult, RequiredTest, Unfinished};
use crate::test_run::TestAndOutcome;
use crate::{flaky, flush, mistakes, named_files, output_patterns, shrink};

/// A small change has to pass this many random tests, even if the user asked for none.
const MIN_RANDOM_TESTS: usize = 200;
const RANDOM_TESTS_SEED: u64 = 2;

/// A judged program, and the means to run it on more inputs.
pub struct Evidence<'a> {
    pub(crate) judge: Judge<'a>,
    /// The program's results on the tests.
    pub results: &'a Results<'a>,
    /// Whether `results` has all the runs. If not, nothing can be said about what all outputs
    /// share.
    pub(crate) has_every_run: bool,
    /// Where new and smaller inputs come from. Without a source, no other input is tried.
    pub source: Option<&'a dyn TestSource>,
    /// The problem's known mistakes and traits of inputs, if it has them.
    pub setter: Option<&'static Setter>,
    /// Large inputs with no answers, on which to look for overflows.
    pub(crate) extremes: &'a [Test],
}

impl<'a> Evidence<'a> {
    /// The evidence from judging a program on all the tests of a problem.
    pub fn of(ready: &'a ReadyProblem, program: &'a Program, results: &'a Results) -> Self {
        let mut runs = results.tests.iter().zip(&results.outcomes);
        Evidence {
            judge: ready.judge(program),
            results,
            has_every_run: runs.all(|(test, outcome)| outcome.is_some() || !test.is_generated),
            source: ready.source.as_deref(),
            setter: ready.problem.setter,
            extremes: &[],
        }
    }

    /// The files with which the program does better on the first test, if it fails without them.
    pub fn files_needed(&self) -> Result<Option<NamedFiles>> {
        match self.results.runs().first() {
            Some((test, outcome)) => named_files::files_needed(&self.judge, test, outcome),
            None => Ok(None),
        }
    }

    /// Starts a diagnosis with the smallest failing input, the known mistakes and the patterns. A
    /// program that is flaky, lacks its files or does not flush gets only the failing input.
    pub fn explain(&self, needs_files: Option<NamedFiles>) -> Result<Diagnosis> {
        let runs = self.results.runs();
        let Some((test, outcome)) = self.smallest_failed_run(&runs) else {
            return Ok(Diagnosis::default());
        };
        let is_worth_rerunning = !outcome.hit_a_limit() && needs_files.is_none();
        let is_flaky = is_worth_rerunning && flaky::is_flaky(&self.judge, test, outcome)?;
        let mut failure = Failure {
            test: test.clone(),
            outcome: outcome.clone(),
            is_flaky,
            is_shrunk: false,
            seed: None,
        };
        self.record_dialogue(&mut failure);
        if is_flaky || needs_files.is_some() {
            return Ok(Diagnosis { failure: Some(failure), needs_files, ..Diagnosis::default() });
        }
        if let Some(note) = flush::missing_flush_note(&self.judge, test, &failure.outcome)? {
            failure.outcome.note = Some(note);
            return Ok(Diagnosis { failure: Some(failure), ..Diagnosis::default() });
        }

        let mut diagnosis = Diagnosis::default();
        if self.has_every_run && self.judge.interactor.is_none() {
            diagnosis.output_pattern = output_patterns::find(&runs)?;
        }
        let mut mistakes = Vec::new();
        if let Some(setter) = self.setter {
            mistakes = mistakes::likely_mistakes(setter, &self.judge, &runs)?;
            diagnosis.mistakes = mistakes.iter().map(|mistake| mistake.name.into()).collect();
            diagnosis.patterns = find_input_patterns(setter, &runs)?;
        }
        if is_worth_rerunning && let Some(source) = self.source {
            (failure.test, failure.outcome) =
                shrink::shrink(source, &self.judge, &mistakes, test, outcome)?;
            failure.is_shrunk = failure.test.input.text()? != test.input.text()?;
            self.drop_contradicted_patterns(&mut diagnosis, &failure, &runs)?;
        }
        Ok(Diagnosis { failure: Some(failure), ..diagnosis })
    }

    /// The run with the smallest input among those that failed with the program's overall verdict.
    fn smallest_failed_run<'r>(&self, runs: &[TestAndOutcome<'r>]) -> Option<TestAndOutcome<'r>> {
        let verdict = self.results.summary.verdict;
        runs.iter()
            .copied()
            .filter(|(_, outcome)| outcome.failed() && outcome.verdict == verdict)
            .min_by_key(|(test, _)| test.input.size())
    }

    /// In an interactive problem, runs the failure again to record its dialogue. The dialogue is
    /// kept only if that run ends in the same way.
    fn record_dialogue(&self, failure: &mut Failure) {
        if let Some(rerun) = self.judge.recorded(&failure.test, Wiring::Recorded)
            && rerun.verdict == failure.outcome.verdict
            && rerun.note == failure.outcome.note
        {
            failure.outcome.dialogue = rerun.dialogue;
        }
    }

    /// Drops each claim about all failures that is not true of the `shrunk` one, which is shown.
    fn drop_contradicted_patterns(
        &self,
        diagnosis: &mut Diagnosis,
        shrunk: &Failure,
        runs: &[TestAndOutcome],
    ) -> Result<()> {
        if let Some(setter) = self.setter {
            let input = shrunk.test.input.text()?;
            diagnosis.patterns.retain(|pattern| !pattern.is_contradicted_by(&input, setter.traits));
        }
        let mut runs = runs.to_vec();
        runs.push((&shrunk.test, &shrunk.outcome));
        // Only the kinds of pattern are compared, since one more run changes the counts in them.
        let new_kind = output_patterns::find(&runs)?.as_ref().map(discriminant);
        if diagnosis.output_pattern.as_ref().map(discriminant) != new_kind {
            diagnosis.output_pattern = None;
        }
        Ok(())
    }

    /// Finds the faulty lines. An accepted program may have some too.
    pub fn inspect(&self, diagnosis: &Diagnosis) -> Result<Inspection> {
        let Some(source) = &self.judge.program.source else { return Ok(Inspection::default()) };
        if diagnosis.needs_files.is_some() {
            return Ok(Inspection::default());
        }
        let mut runs = self.results.runs();
        if let Some(failure) = &diagnosis.failure {
            runs.insert(0, (&failure.test, &failure.outcome));
        }
        let is_flaky = diagnosis.failure.as_ref().is_some_and(|failure| failure.is_flaky);
        let mut inspection = findings::find(&self.judge, source, &runs, self.extremes, is_flaky)?;
        // An overflow that is named as the mistake is no side remark, even if it is harmless
        // elsewhere.
        if self.names_an_overflow(diagnosis) {
            for finding in &mut inspection.findings {
                if finding.fault == Fault::Overflow {
                    finding.is_side_remark = false;
                }
            }
        }
        Ok(inspection)
    }

    /// Whether one of the known mistakes that a diagnosis names may be an overflow.
    fn names_an_overflow(&self, diagnosis: &Diagnosis) -> bool {
        let Some(setter) = self.setter else { return false };
        let is_named =
            |mistake: &Mistake| diagnosis.mistakes.iter().any(|name| name == mistake.name);
        setter.mistakes.iter().any(|mistake| may_be_overflow(mistake) && is_named(mistake))
    }

    /// Searches for one small change that makes every test pass. Adds to the diagnosis either that
    /// change, or the reason why the search may have missed one.
    pub fn search(&self, diagnosis: &mut Diagnosis, budget: Duration) -> Result<()> {
        let Some(source) = &self.judge.program.source else { return Ok(()) };
        let Some(failure) = &diagnosis.failure else { return Ok(()) };
        let lacks_flush = matches!(failure.outcome.note, Some(Note::NotFlushed(_)));
        if budget.is_zero() || lacks_flush || failure.is_flaky || diagnosis.needs_files.is_some() {
            return Ok(());
        }
        let extra_tests = self.extra_random_tests()?;
        let mut tests = Vec::new();
        for (&test, outcome) in self.results.tests.iter().zip(&self.results.outcomes) {
            tests.push(RequiredTest { test, original_outcome: outcome.as_ref() });
        }
        tests.extend(extra_tests.iter().map(|test| RequiredTest { test, original_outcome: None }));
        let findings = &diagnosis.inspection.findings;
        let is_cause_known = findings.iter().any(Finding::is_cause);
        let shown_failure = (&failure.test, &failure.outcome);
        match small_change::find(&self.judge, source, shown_failure, &tests, findings, budget)? {
            FixSearchResult::Found(fix) => diagnosis.fix = Some(fix),
            // The report already names the cause, so a note on too few tests would only distract.
            FixSearchResult::Unfinished(Unfinished::FewTests) if is_cause_known => {}
            FixSearchResult::Unfinished(reason) => diagnosis.unfinished = Some(reason),
            FixSearchResult::Exhausted => {}
        }
        Ok(())
    }

    /// As many new random tests as the results lack to reach [`MIN_RANDOM_TESTS`].
    fn extra_random_tests(&self) -> Result<Vec<Test>> {
        let Some(source) = self.source else { return Ok(Vec::new()) };
        let existing =
            self.results.tests.iter().filter(|test| test.kind == TestKind::Random).count();
        source.random_tests(MIN_RANDOM_TESTS.saturating_sub(existing) as u32, RANDOM_TESTS_SEED)
    }
}

fn find_input_patterns(setter: &Setter, runs: &[TestAndOutcome]) -> Result<Vec<InputPattern>> {
    let mut inputs = Vec::new();
    for (test, outcome) in runs {
        inputs.push((test.input.text()?, outcome.failed()));
    }
    Ok(input_patterns::find(setter.traits, &inputs))
}

fn may_be_overflow(mistake: &Mistake) -> bool {
    matches!(mistake.sign, Sign::FailsOnlyWhen { crash: None | Some(Fault::Overflow), .. })
}
