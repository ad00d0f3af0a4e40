//! The steps from results to a diagnosis. They are apart, so that a caller can show what one has
//! found while the next one runs.

use std::mem::discriminant;
use std::time::Duration;

use anyhow::Result;
use contest_judge::{Judge, Note, ReadyProblem, Results, Wiring};
use contest_problem::{Fault, Mistake, NamedFiles, Setter, Sign, Test, TestKind, TestSource};
use contest_run::Program;

use crate::findings::{self, Finding, Inspection};
use crate::report::{Diagnosis, Failure};
use crate::small_change::{self, Search, Unfinished};
use crate::{flush, mistakes, named_files, outputs, patterns, shrink};

/// A change has to pass this many random tests, even if none were asked for.
const RANDOM_TESTS: usize = 200;

/// A judged program, and the means to try more.
pub struct Evidence<'a> {
    pub judge: Judge<'a>,
    pub results: &'a Results<'a>,
    /// If some runs are missing from `results`, nothing can be said of what all of them share.
    pub has_every_run: bool,
    /// Without it, no other input is tried.
    pub source: Option<&'a dyn TestSource>,
    /// It knows the usual mistakes, and the traits of inputs.
    pub setter: Option<&'static Setter>,
    /// Large inputs with no answers, on which to look for overflows.
    pub extremes: &'a [Test],
}

impl<'a> Evidence<'a> {
    /// For results on all the tests of a problem.
    pub fn of(ready: &'a ReadyProblem, program: &'a Program, results: &'a Results) -> Self {
        let (judge, source, setter) =
            (ready.judge(program), ready.source.as_deref(), ready.problem.setter);
        let mut runs = results.tests.iter().zip(&results.outcomes);
        let has_every_run = runs.all(|(test, outcome)| outcome.is_some() || !test.is_generated);
        Evidence { judge, results, has_every_run, source, setter, extremes: &[] }
    }

    /// The files that the program does better with on the first test, if it fails without.
    pub fn files_needed(&self) -> Result<Option<NamedFiles>> {
        match self.results.runs().first() {
            Some((test, outcome)) => named_files::files_needed(&self.judge, test, outcome),
            None => Ok(None),
        }
    }

    /// The smallest failing input, the mistake's name and the patterns. A program that lacked the
    /// files that it needs gets only the first.
    pub fn explain(&self, needs_files: Option<NamedFiles>) -> Result<Diagnosis> {
        let runs = self.results.runs();
        let verdict = self.results.summary.verdict;
        let alike =
            runs.iter().filter(|(_, outcome)| outcome.failed() && outcome.verdict == verdict);
        let Some(&(test, outcome)) = alike.min_by_key(|(test, _)| test.input.size()) else {
            return Ok(Diagnosis::default());
        };
        let is_quick = !outcome.hit_a_limit() && needs_files.is_none();
        let is_flaky = is_quick && shrink::is_flaky(&self.judge, test, outcome)?;
        let mut failure = Failure {
            test: test.clone(),
            outcome: outcome.clone(),
            is_flaky,
            is_shrunk: false,
            seed: None,
        };
        if let Some(again) = self.judge.recorded(test, Wiring::Recorded)
            && (again.verdict, &again.note) == (outcome.verdict, &outcome.note)
        {
            failure.outcome.dialogue = again.dialogue;
        }
        if is_flaky || needs_files.is_some() {
            return Ok(Diagnosis { failure: Some(failure), needs_files, ..Diagnosis::default() });
        }

        let mut diagnosis = Diagnosis::default();
        if let Some(note) = flush::missing(&self.judge, test, &failure.outcome)? {
            failure.outcome.note = Some(note);
            return Ok(Diagnosis { failure: Some(failure), ..diagnosis });
        }
        if self.has_every_run && self.judge.interactor.is_none() {
            diagnosis.output_pattern = outputs::find(&runs)?;
        }
        let mut named = Vec::new();
        if let Some(setter) = self.setter {
            named = mistakes::likely_mistakes(setter, &self.judge, &runs)?;
            diagnosis.mistakes = named.iter().map(|mistake| mistake.name.into()).collect();
            let mut inputs = Vec::new();
            for (test, outcome) in &runs {
                inputs.push((test.input.text()?, outcome.failed()));
            }
            diagnosis.patterns = patterns::find(setter.traits, &inputs);
        }
        if is_quick && let Some(source) = self.source {
            (failure.test, failure.outcome) =
                shrink::shrink(source, &self.judge, &named, test, outcome)?;
            let shown = failure.test.input.text()?;
            failure.is_shrunk = shown != test.input.text()?;
            // The input that is shown must not belie what is said of all failures.
            let traits = self.setter.map_or(&[][..], |setter| setter.traits);
            diagnosis.patterns.retain(|pattern| !pattern.excludes(traits, &shown));
            let with_shown = [&runs[..], &[(&failure.test, &failure.outcome)]].concat();
            let kind = outputs::find(&with_shown)?.as_ref().map(discriminant);
            diagnosis.output_pattern.take_if(|pattern| Some(discriminant(pattern)) != kind);
        }
        Ok(Diagnosis { failure: Some(failure), ..diagnosis })
    }

    /// The faulty lines, of an accepted program too.
    pub fn inspect(&self, known: &Diagnosis) -> Result<Inspection> {
        let (Some(source), None) = (&self.judge.program.source, &known.needs_files) else {
            return Ok(Inspection::default());
        };
        let smallest = known.failure.as_ref().map(|failure| (&failure.test, &failure.outcome));
        let is_flaky = known.failure.as_ref().is_some_and(|failure| failure.is_flaky);
        let runs: Vec<_> = smallest.into_iter().chain(self.results.runs()).collect();
        let mut inspection = findings::find(&self.judge, source, &runs, self.extremes, is_flaky)?;
        // An overflow that has been named as the mistake is no side remark, even if it is harmless elsewhere.
        let mut mistakes = self.setter.iter().flat_map(|setter| setter.mistakes);
        let is_overflow = |mistake: &Mistake| {
            matches!(mistake.sign, Sign::FailsOnlyWhen { crash: None | Some(Fault::Overflow), .. })
        };
        if mistakes.any(|mistake| {
            is_overflow(mistake) && known.mistakes.iter().any(|name| name == mistake.name)
        }) {
            for finding in
                inspection.findings.iter_mut().filter(|finding| finding.fault == Fault::Overflow)
            {
                finding.is_side_remark = false;
            }
        }
        Ok(inspection)
    }

    /// Adds one small change that makes every test pass, or the reason why it may have missed one.
    pub fn search(&self, known: &mut Diagnosis, budget: Duration) -> Result<()> {
        let (Some(source), Some(failure)) = (&self.judge.program.source, &known.failure) else {
            return Ok(());
        };
        let is_explained = matches!(failure.outcome.note, Some(Note::NotFlushed(_)));
        if budget.is_zero() || is_explained || failure.is_flaky || known.needs_files.is_some() {
            return Ok(());
        }
        let Results { tests, outcomes, .. } = self.results;
        let random = tests.iter().filter(|test| test.kind == TestKind::Random).count();
        let more = match self.source {
            Some(source) => source.random_tests(RANDOM_TESTS.saturating_sub(random) as u32, 2)?,
            None => Vec::new(),
        };
        let own = tests.iter().copied().zip(outcomes.iter().map(Option::as_ref));
        let tests: Vec<_> = own.chain(more.iter().map(|test| (test, None))).collect();
        let findings = &known.inspection.findings;
        let smallest = (&failure.test, &failure.outcome);
        match small_change::find(&self.judge, source, smallest, &tests, findings, budget)? {
            Search::Found(fix) => known.fix = Some(fix),
            // The report already names the cause, so a note on too few tests would only distract.
            Search::Unfinished(Unfinished::FewTests) if findings.iter().any(Finding::is_cause) => {}
            Search::Unfinished(reason) => known.unfinished = Some(reason),
            Search::Exhausted => {}
        }
        Ok(())
    }
}
