//! Sanity checks that look for faults in a problem's tests, before any program is judged. Each
//! struct is one check. It fails on a certain fault, and records a *doubt* (a warning) on a likely
//! one.

use anyhow::{Result, bail, ensure};
use contest_problem::{Doubt, GroupName, Test, TestGroup};
use contest_run::{Program, interrupt};

use super::check::SanityCheck;
use crate::checked::{CheckDepth, CheckedProblem, may_have_blank_answer};
use crate::checker::ReadyChecker;

/// Verifies that the validator accepts every input. That costs a run for each test, so it is done
/// only at [`CheckDepth::EveryTest`].
pub struct ValidInputs;

impl SanityCheck for ValidInputs {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        if checked.depth == CheckDepth::EveryTest { checked.validate_tests() } else { Ok(()) }
    }
}

/// If the problem is a plain folder of tests and has points, verifies that each test is a sample or
/// belongs to a group. Any other test would not count towards the score.
pub struct TestsInGroups;

impl SanityCheck for TestsInGroups {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let problem = &checked.problem;
        if !problem.is_folder || problem.full_score().is_none() {
            return Ok(());
        }
        // `GroupName::Tests` collects the tests that the author put in no group.
        let (ungrouped, groups): (Vec<_>, Vec<_>) =
            problem.tests.subgroups.iter().partition(|group| group.name == GroupName::Tests);
        for test in ungrouped.iter().flat_map(|group| &group.tests) {
            // An ungrouped test is harmless if it is a leftover copy of a test in a group.
            let is_copy = some_group_has_input(&groups, &test.input.bytes()?);
            ensure!(is_copy, tr!("test-in-no-group", file = test.name));
        }
        Ok(())
    }
}

fn some_group_has_input(groups: &[&TestGroup], input: &[u8]) -> bool {
    let mut tests = groups.iter().flat_map(|group| &group.tests);
    tests.any(|test| test.input.bytes().is_ok_and(|bytes| bytes.trim_ascii() == input.trim_ascii()))
}

/// Verifies that a program that prints nothing fails at least one test. An empty output may be
/// right on some tests, but not on all.
pub struct DoingNothing;

impl SanityCheck for DoingNothing {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let mut tests = checked.problem.tests.all_tests();
        // One failed test is enough, so start with small tests whose answer is not blank.
        tests.sort_by_key(|test| (may_have_blank_answer(test), test.input.size()));
        for test in tests {
            // A checker that crashes on an empty output awards nothing for it.
            let passes = doing_nothing_passes(checked, test).unwrap_or(false);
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

/// Whether a program that prints nothing earns points on `test`. For a test that carries no points,
/// returns whether that program is accepted.
fn doing_nothing_passes(checked: &CheckedProblem, test: &Test) -> Result<bool> {
    let has_no_points = test.points == 0.0;
    if checked.interactor.is_some() {
        let outcome = checked.judge(&Program::doing_nothing()?).test(test)?;
        Ok(outcome.points > 0.0 || (has_no_points && !outcome.failed()))
    } else {
        let empty_output = tempfile::tempfile()?;
        let credit = checked.checker.check(test, &empty_output, None)?.credit;
        Ok(credit.points() > 0.0 || (has_no_points && credit.is_right()))
    }
}

/// Raises a doubt if the problem has only samples, or if all the other tests have the same answer.
pub struct VariedAnswers;

impl SanityCheck for VariedAnswers {
    fn before_judging(&self, checked: &mut CheckedProblem) -> Result<()> {
        let secret_tests = checked.problem.test_set();
        // A built-in problem (one with a `setter`) generates more tests on demand.
        if secret_tests.is_empty() && checked.problem.setter.is_none() {
            checked.add_doubt(Doubt::OnlySamples);
        } else if checked.compares_words() && have_one_answer(&secret_tests)? {
            checked.add_doubt(Doubt::OneAnswer);
        }
        Ok(())
    }
}

/// Whether there are at least two `tests` and all have the same answer, ignoring white space. Only
/// the start of a long answer is compared.
pub fn have_one_answer(tests: &[&Test]) -> Result<bool> {
    let [first, rest @ ..] = tests else { return Ok(false) };
    let answer = first.answer.start()?;
    for test in rest {
        if !test.answer.start()?.split_whitespace().eq(answer.split_whitespace()) {
            return Ok(false);
        }
    }
    Ok(!rest.is_empty())
}
