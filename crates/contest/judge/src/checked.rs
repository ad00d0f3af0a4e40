//! [`CheckedProblem`] is a problem that has passed its sanity checks (tests of the problem itself).
//!
//! It also collects what later runs reveal about the problem. A *doubt* is a warning that the
//! problem may be faulty. A *contradiction* is proof of a fault, and invalidates every result.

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

/// A problem that has passed its sanity checks. Results on it can be trusted unless a
/// [contradiction](CheckedProblem::contradiction) is found later. Only [`ReadyProblem::check`]
/// creates this type.
pub struct CheckedProblem {
    ready: ReadyProblem,
    pub(crate) depth: CheckDepth,
    /// What the checker awards for a right output, indexed like [`CheckedProblem::tests_by_size`].
    /// The list is shorter than that if the checker was run on only the first tests.
    pub(crate) right_credits: Vec<Credit>,
    is_checker_proven: AtomicBool,
    /// Whether the checker crashed when a sanity check gave it a deliberately corrupted output. If
    /// so, a pupil's malformed output may get no verdict.
    pub checker_crashes_on_corrupted_output: bool,
    /// The source files in the problem's folder that have no known role.
    pub(crate) unused_sources: Vec<UnusedSource>,
    /// The reference solutions. If a solution generates the missing answers, it comes first.
    pub(crate) references: Vec<ReferenceSolution>,
    /// Whether the reference solutions have been run on each test, indexed like
    /// `problem.tests.all_tests()`.
    pub(crate) has_run_references: Vec<Mutex<bool>>,
    /// Makes [`CheckedProblem::inspect_deadlock`] do its work only once.
    deadlock_inspection: Once,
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
            deadlock_inspection: Once::new(),
            contradiction: OnceLock::new(),
            doubts: Mutex::new(problem.doubts.iter().cloned().collect()),
            ready,
        }
    }

    /// The tests, smallest first, as the sanity checks use them. Tests with a blank answer come
    /// last, because the checks use an empty file as a wrong output, and on those tests it may be
    /// right.
    pub(crate) fn tests_by_size(&self) -> Vec<&Test> {
        let mut tests = self.problem.tests.all_tests();
        tests.sort_by_key(|test| {
            (may_have_blank_answer(test), test.input.size() + test.answer.size())
        });
        tests
    }

    /// The index of `test` in `problem.tests.all_tests()`. Two groups may have tests with the same
    /// name, so the search is by address. It falls back on the name if `test` is a clone.
    pub(crate) fn index_of(&self, test: &Test) -> Option<usize> {
        let tests = self.problem.tests.all_tests();
        let by_address = tests.iter().position(|candidate| ptr::eq(*candidate, test));
        by_address.or_else(|| {
            tests.iter().position(|candidate| candidate.full_name() == test.full_name())
        })
    }

    /// Returns a tool that runs the checker on outputs known to be right or wrong. Returns `None`
    /// if the checker is not a program, or if the problem is interactive, since an answer file
    /// cannot stand in for a conversation with the interactor.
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

    /// Whether the checker is known not to reject everything blindly. This is false while it has
    /// rejected every output so far and shown no sign of reading them.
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
        // At most one `IndentsDiffer` doubt is kept, since one test is enough as an example.
        // Keeping the smallest test name makes the result independent of the order in which tests
        // finish.
        if is_about_indents(&doubt)
            && let Some(earlier) = doubts.iter().find(|known| is_about_indents(known)).cloned()
        {
            doubts.remove(&earlier);
            doubts.insert(doubt.min(earlier));
        } else {
            doubts.insert(doubt);
        }
    }

    /// The reason why the problem has turned out to be broken, if it has. All results on the
    /// problem are then invalid, including the earlier ones.
    pub fn contradiction(&self) -> Option<&str> {
        self.contradiction.get().map(String::as_str)
    }

    /// Records that the problem is broken. Only the first `reason` is kept.
    pub(crate) fn add_contradiction(&self, reason: String) {
        self.contradiction.get_or_init(|| reason);
    }

    /// Call this after `program` and the interactor have deadlocked on `test`. Records a
    /// contradiction if the cause is that the interactor does not flush. Only the first call does
    /// anything.
    pub(crate) fn inspect_deadlock(&self, program: &Program, test: &Test) {
        let Some(interactor) = &self.interactor else { return };
        self.deadlock_inspection.call_once(|| {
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
