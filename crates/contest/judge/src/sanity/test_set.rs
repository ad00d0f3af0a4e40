//! Sanity checks of the tests themselves.

use anyhow::{Result, bail, ensure};
use contest_problem::{Doubt, GroupName, Test};
use contest_run::{Program, interrupt};

use super::unit::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem};
use crate::checker::ReadyChecker;

/// The validator accepts every input. That costs a run for each test, so a quick check leaves it out.
pub struct ValidInputs;

impl SanityCheck for ValidInputs {
    fn name(&self) -> &'static str {
        "valid inputs"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        if checked.reach == CheckDepth::EveryTest { checked.validate_tests() } else { Ok(()) }
    }
}

/// In a folder with points, each test is a sample or belongs to a group.
pub struct TestsInGroups;

impl SanityCheck for TestsInGroups {
    fn name(&self) -> &'static str {
        "tests in groups"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let problem = &checked.problem;
        if !problem.is_folder || problem.full_score().is_none() {
            return Ok(());
        }
        let (loose, grouped): (Vec<_>, Vec<_>) =
            problem.tests.subgroups.iter().partition(|group| group.name == GroupName::Tests);
        for test in loose.iter().flat_map(|group| &group.tests) {
            // A copy that was left behind when its test was sorted into a group costs nobody points.
            let input = test.input.bytes()?;
            let mut others = grouped.iter().flat_map(|group| &group.tests);
            let is_copy = others.any(|other| {
                other.input.bytes().is_ok_and(|own| own.trim_ascii() == input.trim_ascii())
            });
            ensure!(is_copy, tr!("test-in-no-group", file = test.name));
        }
        Ok(())
    }
}

/// A program that does nothing fails some test. An empty output may be right on some, but not on all.
pub struct DoingNothing;

impl SanityCheck for DoingNothing {
    fn name(&self) -> &'static str {
        "doing nothing"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let mut tests = checked.problem.tests.all_tests();
        tests.sort_by_key(|test| (test.answer.size() < 2, test.input.size()));
        for test in tests {
            // A checker that crashes on an empty output awards nothing for it.
            let passes = nothing_passes(checked, test).unwrap_or(false);
            interrupt::check()?;
            if !passes {
                return Ok(());
            }
        }
        bail!(match (&checked.interactor, &checked.checker) {
            (Some(_), _) => tr!("nothing-passes-interactor"),
            (None, ReadyChecker::Words(_)) => tr!("nothing-is-every-answer"),
            (None, _) => tr!("nothing-passes-checker"),
        })
    }
}

fn nothing_passes(checked: &CheckedProblem, test: &Test) -> Result<bool> {
    let (is_right, points) = if checked.interactor.is_some() {
        let outcome = checked.judge(&Program::doing_nothing()?).test(test)?;
        (!outcome.failed(), outcome.points)
    } else {
        let worth = checked.checker.rule(test, &tempfile::tempfile()?, None)?.worth;
        (worth.is_right(), worth.points())
    };
    Ok(points > 0.0 || is_right && test.points == 0.0)
}

/// There are tests besides the samples, and printing one thing does not pass them all.
pub struct VariedAnswers;

impl SanityCheck for VariedAnswers {
    fn name(&self) -> &'static str {
        "varied answers"
    }

    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let secret = checked.problem.test_set();
        if secret.is_empty() && checked.problem.setter.is_none() {
            checked.doubt(Doubt::OnlySamples);
        } else if checked.compares_words() && have_one_answer(&secret)? {
            checked.doubt(Doubt::OneAnswer);
        }
        Ok(())
    }
}

/// Whether there are several tests, and a program that prints one thing passes them all.
pub fn have_one_answer(tests: &[&Test]) -> Result<bool> {
    let [first, others @ ..] = tests else { return Ok(false) };
    let answer = first.answer.start()?;
    for test in others {
        if !test.answer.start()?.split_whitespace().eq(answer.split_whitespace()) {
            return Ok(false);
        }
    }
    Ok(!others.is_empty())
}
