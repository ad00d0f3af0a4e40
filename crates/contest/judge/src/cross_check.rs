//! Verifies a problem's tests by running its reference solutions on them, so that a program is not
//! blamed for failing a wrong test.
//!
//! A finding is recorded either as a *doubt* (a warning), or as a *contradiction* (proof that the
//! problem is broken, which invalidates all results on it).

use anyhow::{Result, bail};
use contest_problem::{Doubt, Test, TestName, Verdict};
use contest_run::{interrupt, parallel};

use crate::checked::CheckedProblem;
use crate::judge::Judge;
use crate::jury_program;
use crate::outcome::{Note, Outcome, found_and_expected};

impl CheckedProblem {
    /// Fails if there is a test that all the reference solutions fail.
    pub fn run_references_on_all(&self) -> Result<()> {
        let tests = self.problem.tests.all_tests();
        parallel::map(self.context.jobs, &tests, |test| self.run_references(test))?;
        Ok(())
    }

    /// Runs the reference solutions on `test`, at most once for each test. Fails if they all fail
    /// the test, or if a contradiction was recorded earlier.
    pub(crate) fn run_references(&self, test: &Test) -> Result<()> {
        if let Some(index) = self.index_of(test)
            && self.contradiction().is_none()
        {
            let mut has_run = self.has_run_references[index].lock().expect("no worker panics");
            if !*has_run {
                self.check_some_reference_passes(test)?;
                self.inspect_answer(test)?;
                *has_run = true;
            }
        }
        match self.contradiction() {
            Some(reason) => bail!("{reason}"),
            None => Ok(()),
        }
    }

    /// Runs the reference solutions until one passes `test`. One is enough, because the solutions
    /// that come with a problem may be outdated, too slow on this machine, or partial.
    ///
    /// If none passes, records a contradiction, or only a doubt if this machine may be the cause: a
    /// solution was too slow, the sandbox stopped it, or no solution builds.
    fn check_some_reference_passes(&self, test: &Test) -> Result<()> {
        let Some(first_reference) = self.references.first() else { return Ok(()) };
        let mut first_failure = None;
        let mut first_doubt = None;
        for reference in &self.references {
            let Some(solution) = reference.program(self)? else { continue };
            let outcome = self.judge(solution).test(test)?;
            let timed_out_while_idle =
                matches!(outcome.note, Some(Note::Waited | Note::BothWaited));
            if outcome.earns_something() {
                return Ok(());
            } else if outcome.verdict == Verdict::TimeLimit && !timed_out_while_idle {
                first_doubt.get_or_insert(Doubt::SlowSolution(reference.name.clone()));
            } else if outcome.note == Some(Note::Confined) {
                first_doubt.get_or_insert(Doubt::NoSolutionRuns(reference.name.clone()));
            } else {
                first_failure.get_or_insert((&reference.name, outcome));
            }
        }
        if let Some(doubt) = first_doubt {
            self.add_doubt(doubt);
        } else if let Some((file, outcome)) = first_failure {
            self.add_contradiction(describe_failure(file, test, outcome));
        } else {
            // None of the solutions builds here.
            self.add_doubt(Doubt::NoSolutionRuns(first_reference.name.clone()));
        }
        Ok(())
    }

    /// Whether an independent solution passes the test called `name`. The solution that generated
    /// the test's answer does not count, since it would agree with its own mistake.
    pub fn is_confirmed(&self, name: &TestName) -> Result<bool> {
        let tests = self.problem.tests.all_tests();
        let Some(index) = tests.iter().position(|test| test.full_name() == *name) else {
            return Ok(false);
        };
        // A package (a problem exported from another judge) ships answers that its main solution
        // generated. The main solution is first in `references`.
        let is_package_with_solution = !self.problem.is_folder && self.problem.solution.is_some();
        let first_gave_answer = self.is_answer_generated[index] || is_package_with_solution;
        let independent = if first_gave_answer { &self.references[1..] } else { &self.references };
        for reference in independent {
            if let Some(solution) = reference.program(self)?
                && !self.judge(solution).test(tests[index])?.failed()
            {
                return Ok(true);
            }
        }
        // A source file with no known role is independent too, if it passes every test.
        Ok(self.unused_sources.iter().any(|unused| unused.is_a_solution(self)))
    }

    /// Looks for bugs in the solution that generated the answers. Reruns it on `test` with run-time
    /// checks turned on (such as bounds checks), and raises a doubt if it crashes at a known line.
    pub fn inspect_answer(&self, test: &Test) -> Result<()> {
        if !self.has_generated_answers() {
            return Ok(());
        }
        let Some(reference) = self.references.first() else { return Ok(()) };
        let Some(program) = reference.program_with_checks(self)? else { return Ok(()) };
        let judge = Judge { limits: jury_program::LIMITS, ..self.judge(program) };
        if let Ok(outcome) = judge.test(test)
            && let Some(crash) = outcome.crash
            && let Some(line) = crash.line
        {
            let file = reference.name.clone();
            self.add_doubt(Doubt::FaultySolution { file, line, fault: crash.fault });
        }
        interrupt::check()
    }
}

fn describe_failure(file: &str, test: &Test, outcome: Outcome) -> String {
    let [found, expected] = found_and_expected(&outcome);
    let heading =
        tr!("solution-fails-too", file, verdict = outcome.verdict, test = test.full_name());
    let details = match outcome.difference {
        Some(_) => tr!("found-and-expected", found, expected),
        None => outcome.checker_message,
    };
    [heading, details, outcome.stderr].join("\n").trim_end().into()
}
