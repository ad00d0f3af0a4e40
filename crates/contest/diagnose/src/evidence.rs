//! Builds the [`Diagnosis`] of a judged program from its results, in three steps:
//!
//! - [`Evidence::explain`] finds the smallest failing input and what the failures have in common.
//! - [`Evidence::inspect`] finds the faulty lines.
//! - [`Evidence::search`] looks for a small change to the source that fixes the program.
//!
//! Call the steps in this order, since each uses what the earlier steps found. They are separate so
//! that a caller can display one step's result while the next step runs.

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
    /// Whether `results` covers enough of the runs to support a claim about all outputs. It is
    /// false if a generated test was skipped, or if a stress test discarded runs.
    pub(crate) has_every_run: bool,
    /// Generates new test inputs and shrinks failing ones. If this is `None`, the diagnosis does
    /// neither.
    pub source: Option<&'a dyn TestSource>,
    /// The problem's description, if the problem is written as a Rust crate. It lists the *known
    /// mistakes* (common errors) and the *traits* (properties of inputs) to look for.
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

    /// If the program fails the first test on the standard streams but does better with named
    /// files, such as `input.txt`, returns those files.
    pub fn files_needed(&self) -> Result<Option<NamedFiles>> {
        match self.results.runs().first() {
            Some((test, outcome)) => named_files::files_needed(&self.judge, test, outcome),
            None => Ok(None),
        }
    }

    /// Starts a diagnosis: finds the smallest failing input, the known mistakes that match, and the
    /// patterns in the failing inputs and outputs. `needs_files` is the result of
    /// [`Self::files_needed`].
    ///
    /// If the program is flaky (its results vary between runs), lacks its files or does not flush,
    /// that already explains the failure, and the diagnosis gets only the failing input.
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
        // This must precede the check for a missing flush, which reads the dialogue.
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
        // Shrinking comes after the known mistakes, because a matching mistake makes it much
        // faster.
        if is_worth_rerunning && let Some(test_source) = self.source {
            (failure.test, failure.outcome) =
                shrink::shrink(test_source, &self.judge, &mistakes, test, outcome)?;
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

    /// In an interactive problem, reruns the failing test to record what the program and the
    /// interactor say. Stores that dialogue in `failure` only if the rerun has the same verdict and
    /// note.
    fn record_dialogue(&self, failure: &mut Failure) {
        if let Some(rerun) = self.judge.recorded(&failure.test, Wiring::Recorded)
            && rerun.verdict == failure.outcome.verdict
            && rerun.note == failure.outcome.note
        {
            failure.outcome.dialogue = rerun.dialogue;
        }
    }

    /// Removes from `diagnosis` each pattern that claims to hold for all failures but does not hold
    /// for `shrunk`. The report displays `shrunk`, so the reader would see the contradiction.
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

    /// Finds the faulty lines of the source. Even an accepted program may have some, such as an
    /// out-of-bounds access that happened to be harmless.
    pub fn inspect(&self, diagnosis: &Diagnosis) -> Result<Inspection> {
        let Some(source) = &self.judge.program.source else { return Ok(Inspection::default()) };
        if diagnosis.needs_files.is_some() {
            return Ok(Inspection::default());
        }
        let mut runs = self.results.runs();
        if let Some(failure) = &diagnosis.failure {
            // `findings::find` expects the failure that the report shows to come first.
            runs.insert(0, (&failure.test, &failure.outcome));
        }
        let is_flaky = diagnosis.failure.as_ref().is_some_and(|failure| failure.is_flaky);
        let mut inspection = findings::find(&self.judge, source, &runs, self.extremes, is_flaky)?;
        // A fault that also occurs on passed tests is normally demoted to a side remark. Undo that
        // for overflows if the matching known mistake may be an overflow.
        if self.suspects_an_overflow(diagnosis) {
            for finding in &mut inspection.findings {
                if finding.fault == Fault::Overflow {
                    finding.is_side_remark = false;
                }
            }
        }
        Ok(inspection)
    }

    /// Whether any known mistake listed in `diagnosis` may be an overflow.
    fn suspects_an_overflow(&self, diagnosis: &Diagnosis) -> bool {
        let Some(setter) = self.setter else { return false };
        let is_listed =
            |mistake: &Mistake| diagnosis.mistakes.iter().any(|name| name == mistake.name);
        setter.mistakes.iter().any(|mistake| may_be_overflow(mistake) && is_listed(mistake))
    }

    /// Searches for one small change to the source that makes every test pass, within the estimated
    /// cost `budget`. Sets `diagnosis.fix` if it finds a change, or `diagnosis.unfinished` if the
    /// search was cut short.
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

    /// Generates enough new random tests to bring their total up to [`MIN_RANDOM_TESTS`].
    fn extra_random_tests(&self) -> Result<Vec<Test>> {
        let Some(test_source) = self.source else { return Ok(Vec::new()) };
        let existing_count =
            self.results.tests.iter().filter(|test| test.kind == TestKind::Random).count();
        test_source
            .random_tests(MIN_RANDOM_TESTS.saturating_sub(existing_count) as u32, RANDOM_TESTS_SEED)
    }
}

fn find_input_patterns(setter: &Setter, runs: &[TestAndOutcome]) -> Result<Vec<InputPattern>> {
    let mut inputs = Vec::new();
    for (test, outcome) in runs {
        inputs.push((test.input.text()?, outcome.failed()));
    }
    Ok(input_patterns::find(setter.traits, &inputs))
}

/// Whether `mistake` shows only on certain inputs, and either causes an overflow crash or implies
/// no particular crash.
fn may_be_overflow(mistake: &Mistake) -> bool {
    matches!(mistake.sign, Sign::FailsOnlyWhen { crash: None | Some(Fault::Overflow), .. })
}
