//! A problem that has passed its sanity checks, and what has been learned about it since.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once, OnceLock};

use contest_problem::{Doubt, Test};
use contest_run::Program;

use crate::checker::ReadyChecker;
use crate::checker_probe::CheckerProbe;
use crate::outcome::Credit;
use crate::ready::ReadyProblem;
use crate::reference::ReferenceSolution;
use crate::unused_source::UnusedSource;

/// How many tests the sanity checks use before any program is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckDepth {
    /// A few of the smallest tests, so that judging starts at once.
    FewTests,
    /// Every test, each of which also goes through the validator.
    EveryTest,
}

/// A problem that has passed its sanity checks. It gives marks for as long as nothing contradicts it.
/// Only [`ReadyProblem::check`] makes one.
pub struct CheckedProblem {
    ready: ReadyProblem,
    pub(crate) depth: CheckDepth,
    /// What the checker awards for a right output, on each of the first tests of
    /// [`CheckedProblem::tests_by_size`].
    pub(crate) right_credits: Vec<Credit>,
    is_checker_proven: AtomicBool,
    /// Whether the checker crashed on a corrupted output. If so, a pupil's malformed output may get no
    /// verdict.
    pub checker_crashes_on_corrupted_output: bool,
    pub(crate) unused_sources: Vec<UnusedSource>,
    /// The reference solutions. The one that gives missing answers comes first.
    pub(crate) references: Vec<ReferenceSolution>,
    /// For each test, whether the reference solutions have been run on it.
    pub(crate) has_run_references: Vec<Mutex<bool>>,
    stall_inspection: Once,
    contradiction: OnceLock<String>,
    doubts: Mutex<BTreeSet<Doubt>>,
}

impl Deref for CheckedProblem {
    type Target = ReadyProblem;

    fn deref(&self) -> &ReadyProblem {
        &self.ready
    }
}

impl DerefMut for CheckedProblem {
    fn deref_mut(&mut self) -> &mut ReadyProblem {
        &mut self.ready
    }
}

impl CheckedProblem {
    pub(crate) fn new(ready: ReadyProblem, depth: CheckDepth) -> Self {
        let problem = &ready.problem;
        let solutions = problem.right_solutions().into_iter();
        let tests = problem.tests.all_tests();
        CheckedProblem {
            depth,
            right_credits: Vec::new(),
            is_checker_proven: AtomicBool::new(true),
            checker_crashes_on_corrupted_output: false,
            unused_sources: problem.unused_sources.iter().map(UnusedSource::new).collect(),
            references: solutions
                .map(|(name, source)| ReferenceSolution::new(name, source))
                .collect(),
            has_run_references: tests.iter().map(|_| Mutex::new(false)).collect(),
            stall_inspection: Once::new(),
            contradiction: OnceLock::new(),
            doubts: Mutex::new(problem.doubts.iter().cloned().collect()),
            ready,
        }
    }

    /// The tests from the smallest up. A blank answer cannot be corrupted by emptying it, so the tests
    /// that have one come last.
    pub(crate) fn tests_by_size(&self) -> Vec<&Test> {
        let mut tests = self.problem.tests.all_tests();
        tests.sort_by_key(|test| {
            (may_have_blank_answer(test), test.input.size() + test.answer.size())
        });
        tests
    }

    /// The test's index among all the problem's tests. Two groups of a package may each have a test of
    /// one name, so the name decides only if `test` is a copy.
    pub(crate) fn index_of(&self, test: &Test) -> Option<usize> {
        let tests = self.problem.tests.all_tests();
        let by_address = tests.iter().position(|candidate| ptr::eq(*candidate, test));
        by_address.or_else(|| {
            tests.iter().position(|candidate| candidate.full_name() == test.full_name())
        })
    }

    /// Returns `None` unless a program checks the outputs. An interactive problem has no probe either,
    /// because an answer file cannot stand in for a dialogue.
    pub(crate) fn checker_probe(&self) -> Option<CheckerProbe<'_>> {
        let (ReadyChecker::Program(checker, protocol), None) = (&self.checker, &self.interactor)
        else {
            return None;
        };
        Some(CheckerProbe {
            checker,
            protocol: *protocol,
            decoder: self.decoder.as_ref(),
            jobs: self.context.jobs,
        })
    }

    /// False while the checker has rejected all that it was shown, with no sign that it reads outputs.
    pub(crate) fn is_checker_proven(&self) -> bool {
        self.is_checker_proven.load(Ordering::Relaxed)
    }

    pub(crate) fn set_checker_proven(&self, is_proven: bool) {
        self.is_checker_proven.store(is_proven, Ordering::Relaxed);
    }

    /// The reasons to suspect the problem that have come up so far.
    pub fn doubts(&self) -> Vec<Doubt> {
        self.doubts.lock().expect("no worker panics").iter().cloned().collect()
    }

    pub(crate) fn add_doubt(&self, doubt: Doubt) {
        let mut doubts = self.doubts.lock().expect("no worker panics");
        let is_about_indents = |doubt: &Doubt| matches!(doubt, Doubt::IndentsDiffer(_));
        // One test is enough to show that the indents differ. Keeping the first by name makes the
        // result independent of the order in which tests finish.
        if is_about_indents(&doubt)
            && let Some(earlier) = doubts.iter().find(|known| is_about_indents(known)).cloned()
        {
            doubts.remove(&earlier);
            doubts.insert(doubt.min(earlier));
        } else {
            doubts.insert(doubt);
        }
    }

    /// Why the problem gives no marks after all, not even those that it has given.
    pub fn contradiction(&self) -> Option<&str> {
        self.contradiction.get().map(String::as_str)
    }

    /// Only the first contradiction is kept.
    pub(crate) fn add_contradiction(&self, reason: String) {
        self.contradiction.get_or_init(|| reason);
    }

    /// Finds out whether a dialogue in which both sides waited is the interactor's fault, which would
    /// be a contradiction. Only the problem's first stall is inspected.
    pub(crate) fn inspect_stall(&self, program: &Program, test: &Test) {
        let Some(interactor) = &self.interactor else { return };
        self.stall_inspection.call_once(|| {
            if let Err(error) = interactor.check_flushes(program, test, self.problem.limits) {
                self.add_contradiction(error.to_string());
            }
        });
    }
}

/// Whether the answer is so short that it may be empty, or only a line end.
pub fn may_have_blank_answer(test: &Test) -> bool {
    test.answer.size() < 2
}
