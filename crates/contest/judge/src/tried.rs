//! A problem that may give marks, for as long as its own solution does not contradict it.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, anyhow, bail};
use contest_files::MachineFault;
use contest_problem::{Doubt, Helper, Test, Verdict};
use contest_run::{Checks, Program, interrupt, parallel};

use crate::checker::ReadyChecker;
use crate::helper;
use crate::judge::Judge;
use crate::outcome::{Note, Outcome};
use crate::ready::ReadyProblem;

/// Only [`ReadyProblem::try_out`] makes one.
pub struct TriedProblem {
    ready: ReadyProblem,
    /// It is false while the checker has been seen to accept nothing at all.
    pub(crate) is_proven: AtomicBool,
    /// The right solutions by name. Each is built when it is first needed.
    solutions: Vec<(String, Helper, OnceLock<Option<Program>>)>,
    /// The one that made the answers, with its language's run-time checks.
    checked: OnceLock<Option<Program>>,
    /// For each test, whether the solutions have been asked about it.
    is_vouched: Vec<Mutex<bool>>,
    contradiction: OnceLock<String>,
    doubts: Mutex<BTreeSet<Doubt>>,
}

impl Deref for TriedProblem {
    type Target = ReadyProblem;

    fn deref(&self) -> &ReadyProblem {
        &self.ready
    }
}

impl DerefMut for TriedProblem {
    fn deref_mut(&mut self) -> &mut ReadyProblem {
        &mut self.ready
    }
}

impl TriedProblem {
    pub(crate) fn new(ready: ReadyProblem, is_proven: bool) -> Self {
        let solutions = ready.problem.right_solutions().into_iter();
        TriedProblem {
            solutions: solutions
                .map(|one| (one.0.into(), one.1.clone(), OnceLock::new()))
                .collect(),
            is_vouched: ready.problem.tests.all_tests().iter().map(|_| Mutex::default()).collect(),
            doubts: Mutex::new(ready.problem.doubts.iter().cloned().collect()),
            ready,
            is_proven: is_proven.into(),
            checked: OnceLock::new(),
            contradiction: OnceLock::new(),
        }
    }

    /// The reasons to suspect the problem that have come up so far.
    pub fn doubts(&self) -> Vec<Doubt> {
        self.doubts.lock().expect("no worker panics").iter().cloned().collect()
    }

    pub(crate) fn doubt(&self, doubt: Doubt) {
        self.doubts.lock().expect("no worker panics").insert(doubt);
    }

    /// Why the problem gives no marks after all, not even those that it has given.
    pub fn contradiction(&self) -> Option<&str> {
        self.contradiction.get().map(String::as_str)
    }

    /// Notes what a program's failure may owe to the way that we read the problem.
    pub(crate) fn weigh(&self, failure: &Outcome) {
        let (ReadyChecker::Words(how), Verdict::WrongAnswer) = (&self.checker, failure.verdict)
        else {
            return;
        };
        if self.interactor.is_none() {
            for file in &self.problem.sources_with_no_role {
                self.doubt(Doubt::UnusedSource(file.clone()));
            }
        } else if failure.difference.is_some() && self.has_made_answers && !how.is_testlibs {
            self.doubt(Doubt::LogDiffers);
        }
    }

    /// For a dialogue in which both sides waited.
    pub(crate) fn inspect_stall(&self, program: &Program, test: &Test) {
        if let Some(interactor) = &self.interactor
            && let Err(error) = interactor.try_flushing(program, test, self.problem.limits)
        {
            self.contradiction.get_or_init(|| error.to_string());
        }
    }

    pub fn vouch_for_all(&self) -> Result<()> {
        let tests = self.problem.tests.all_tests();
        parallel::map(self.shop.jobs, &tests, |test| self.vouch_for(test)).map(drop)
    }

    /// It is an error if all the problem's right solutions fail this test too.
    pub(crate) fn vouch_for(&self, test: &Test) -> Result<()> {
        let tests = self.problem.tests.all_tests();
        let place = tests.iter().position(|other| std::ptr::eq(*other, test));
        let place =
            place.or_else(|| tests.iter().position(|one| one.full_name() == test.full_name()));
        if let (Some(at), None) = (place, self.contradiction()) {
            let mut is_vouched = self.is_vouched[at].lock().expect("no worker panics");
            if !*is_vouched {
                self.ask_solutions(test)?;
                self.inspect_answer(test)?;
                *is_vouched = true;
            }
        }
        self.contradiction().map_or(Ok(()), |text| bail!("{text}"))
    }

    /// Packages file programs as right that no longer build, are slow here, or are partial. So one
    /// that passes is enough.
    fn ask_solutions(&self, test: &Test) -> Result<()> {
        let (mut failed, mut doubt) = (None, None);
        for (at, (name, ..)) in self.solutions.iter().enumerate() {
            let Some(solution) = self.solution(at)? else { continue };
            let outcome = self.judge(solution).test(test)?;
            let has_waited = matches!(outcome.note, Some(Note::Waited | Note::BothWaited));
            if outcome.pays() {
                return Ok(());
            } else if outcome.verdict == Verdict::TimeLimit && !has_waited {
                doubt.get_or_insert(Doubt::SlowSolution(name.clone()));
            } else if outcome.note == Some(Note::Confined) {
                doubt.get_or_insert(Doubt::NoSolutionRuns(name.clone()));
            } else {
                failed.get_or_insert((name, outcome));
            }
        }
        let first = self.solutions.first().filter(|_| failed.is_none());
        if let Some(doubt) = doubt.or(first.map(|one| Doubt::NoSolutionRuns(one.0.clone()))) {
            self.doubt(doubt);
        } else if let Some((file, outcome)) = failed {
            let (verdict, [found, expected]) = (outcome.verdict, outputs(&outcome));
            let text = tr!("solution-fails-too", file, verdict, test = test.full_name());
            let details = outcome.difference.map(|_| tr!("found-and-expected", found, expected));
            let lines = [text, details.unwrap_or(outcome.checker_message), outcome.stderr];
            self.contradiction.get_or_init(|| lines.join("\n").trim_end().into());
        }
        Ok(())
    }

    /// `None` if it does not build here.
    fn solution(&self, at: usize) -> Result<Option<&Program>> {
        let (_, source, built) = &self.solutions[at];
        let mut fault = None;
        let built = built.get_or_init(|| {
            let solution = helper::build_solution(source, &self.problem, &self.shop);
            solution.map_err(|error| fault = error.downcast::<MachineFault>().ok()).ok()
        });
        interrupt::check()?;
        fault.map_or(Ok(built.as_ref()), |fault| Err(anyhow!(fault)))
    }

    /// A solution cannot vouch for an answer that it made. Its run-time checks may still speak.
    pub fn inspect_answer(&self, test: &Test) -> Result<()> {
        if !self.has_made_answers || self.solutions.is_empty() {
            return Ok(());
        }
        let needs_rebuild = |one: &&Program| {
            one.source.as_ref().is_some_and(|one| one.language.checks == Checks::Rebuild)
        };
        let Some(solution) = self.solution(0)?.filter(needs_rebuild) else { return Ok(()) };
        let Some(checked) = self.checked.get_or_init(|| solution.with_checks().ok().flatten())
        else {
            return Ok(());
        };
        let judge = Judge { limits: helper::LIMITS, ..self.judge(checked) };
        if let Some(crash) = judge.test(test).ok().and_then(|outcome| outcome.crash)
            && let Some(line) = crash.line
        {
            let file = self.solutions[0].0.clone();
            self.doubt(Doubt::FaultySolution { file, line, fault: crash.fault });
        }
        interrupt::check()
    }
}

/// The first word that differs from the answer and the answer's own, or else the output's start.
pub fn outputs(outcome: &Outcome) -> [String; 2] {
    let short =
        |text: &str| format!("{:.60}", text.split_whitespace().collect::<Vec<_>>().join(" "));
    match &outcome.difference {
        Some(difference) => [1, 0].map(|at| short(&String::from_utf8_lossy(&difference.words[at]))),
        None => [short(&outcome.output), short(&outcome.checker_message)],
    }
}
