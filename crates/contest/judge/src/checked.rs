//! A problem that has passed its sanity checks. It gives marks for as long as its reference solutions
//! do not contradict it.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, Once, OnceLock};

use anyhow::{Result, anyhow, bail};
use contest_files::MachineFault;
use contest_files::encoding::decode_start;
use contest_problem::{Doubt, JuryProgram, Test, TestName, Verdict};
use contest_run::{Checks, Program, interrupt, parallel};

use crate::checker::ReadyChecker;
use crate::checker_probe::CheckerProbe;
use crate::judge::Judge;
use crate::jury_program;
use crate::outcome::{Credit, Note, Outcome};
use crate::ready::ReadyProblem;
use crate::unused_source::UnusedSource;

/// How many tests the sanity checks take before any program is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckDepth {
    FewTests,
    EveryTest,
}

/// Only [`ReadyProblem::check`] makes one.
pub struct CheckedProblem {
    ready: ReadyProblem,
    pub(crate) reach: CheckDepth,
    /// What the checker awards for a right output on the first of [`CheckedProblem::tests_by_size`].
    pub(crate) right_credits: Vec<Credit>,
    /// It is false while the checker has been seen to accept nothing at all.
    pub(crate) is_proven: AtomicBool,
    /// If it does, a pupil's malformed output may get no verdict.
    pub checker_crashes_on_rubbish: bool,
    pub(crate) unused_sources: Vec<UnusedSource>,
    references: Vec<Reference>,
    /// The solution that made the answers, with its language's run-time checks.
    with_checks: OnceLock<Option<Program>>,
    /// For each test, whether the reference solutions have been run on it.
    has_run_references: Vec<Mutex<bool>>,
    first_stall: Once,
    contradiction: OnceLock<String>,
    doubts: Mutex<BTreeSet<Doubt>>,
}

/// A right solution that comes with the problem. It is built when it is first needed.
struct Reference {
    name: String,
    source: JuryProgram,
    built: OnceLock<Option<Program>>,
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
    pub(crate) fn new(ready: ReadyProblem, reach: CheckDepth) -> Self {
        let problem = &ready.problem;
        let reference = |(name, source): (&str, &JuryProgram)| Reference {
            name: name.into(),
            source: source.clone(),
            built: OnceLock::new(),
        };
        CheckedProblem {
            reach,
            right_credits: Vec::new(),
            is_proven: true.into(),
            checker_crashes_on_rubbish: false,
            unused_sources: problem.unused_sources.iter().map(UnusedSource::new).collect(),
            references: problem.right_solutions().into_iter().map(reference).collect(),
            with_checks: OnceLock::new(),
            has_run_references: problem
                .tests
                .all_tests()
                .iter()
                .map(|_| Mutex::default())
                .collect(),
            first_stall: Once::new(),
            contradiction: OnceLock::new(),
            doubts: Mutex::new(problem.doubts.iter().cloned().collect()),
            ready,
        }
    }

    /// From the smallest. An empty answer cannot be corrupted by emptying it, so those come last.
    pub(crate) fn tests_by_size(&self) -> Vec<&Test> {
        let mut tests = self.problem.tests.all_tests();
        tests.sort_by_key(|test| (test.answer.size() < 2, test.input.size() + test.answer.size()));
        tests
    }

    /// The test's place among all the problem's. Two groups of a package may each have a test of one name.
    pub(crate) fn index_of(&self, test: &Test) -> Option<usize> {
        let tests = self.problem.tests.all_tests();
        let same = tests.iter().position(|other| std::ptr::eq(*other, test));
        same.or_else(|| tests.iter().position(|other| other.full_name() == test.full_name()))
    }

    /// There is none unless a program checks the outputs. An answer file is no dialogue.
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

    /// The reasons to suspect the problem that have come up so far.
    pub fn doubts(&self) -> Vec<Doubt> {
        self.doubts.lock().expect("no worker panics").iter().cloned().collect()
    }

    pub(crate) fn doubt(&self, doubt: Doubt) {
        let mut doubts = self.doubts.lock().expect("no worker panics");
        // One test is enough to show that the indents differ. The first by name keeps runs alike.
        if matches!(doubt, Doubt::IndentsDiffer(_))
            && let Some(other) =
                doubts.iter().find(|other| matches!(other, Doubt::IndentsDiffer(_))).cloned()
        {
            doubts.remove(&other);
            doubts.insert(doubt.min(other));
        } else {
            doubts.insert(doubt);
        }
    }

    /// Why the problem gives no marks after all, not even those that it has given.
    pub fn contradiction(&self) -> Option<&str> {
        self.contradiction.get().map(String::as_str)
    }

    /// For a dialogue in which both sides waited.
    pub(crate) fn inspect_stall(&self, program: &Program, test: &Test) {
        let Some(interactor) = &self.interactor else { return };
        self.first_stall.call_once(|| {
            if let Err(error) = interactor.try_flushing(program, test, self.problem.limits) {
                self.contradiction.get_or_init(|| error.to_string());
            }
        });
    }

    /// It is an error if the reference solutions all fail some test.
    pub fn run_references_on_all(&self) -> Result<()> {
        let tests = self.problem.tests.all_tests();
        parallel::map(self.context.jobs, &tests, |test| self.run_references(test)).map(drop)
    }

    /// It is an error if the reference solutions all fail this test.
    pub(crate) fn run_references(&self, test: &Test) -> Result<()> {
        if let (Some(index), None) = (self.index_of(test), self.contradiction()) {
            let mut has_run = self.has_run_references[index].lock().expect("no worker panics");
            if !*has_run {
                self.find_passing_reference(test)?;
                self.inspect_answer(test)?;
                *has_run = true;
            }
        }
        self.contradiction().map_or(Ok(()), |text| bail!("{text}"))
    }

    /// A package's accepted solutions may be outdated, too slow on this machine, or partial. So one that
    /// passes is enough.
    fn find_passing_reference(&self, test: &Test) -> Result<()> {
        let mut failure = None;
        let mut doubt = None;
        for reference in &self.references {
            let Some(solution) = self.built(reference)? else { continue };
            let outcome = self.judge(solution).test(test)?;
            let has_waited = matches!(outcome.note, Some(Note::Waited | Note::BothWaited));
            if outcome.pays() {
                return Ok(());
            } else if outcome.verdict == Verdict::TimeLimit && !has_waited {
                doubt.get_or_insert(Doubt::SlowSolution(reference.name.clone()));
            } else if outcome.note == Some(Note::Confined) {
                doubt.get_or_insert(Doubt::NoSolutionRuns(reference.name.clone()));
            } else {
                failure.get_or_insert((&reference.name, outcome));
            }
        }
        match (doubt, failure, self.references.first()) {
            (Some(doubt), ..) => self.doubt(doubt),
            (None, Some((file, outcome)), _) => {
                self.contradiction.get_or_init(|| failure_in_words(file, test, outcome));
            }
            (None, None, Some(first)) => self.doubt(Doubt::NoSolutionRuns(first.name.clone())),
            (None, None, None) => {}
        }
        Ok(())
    }

    /// Whether a solution that did not make this test's answer passes it.
    pub fn is_confirmed(&self, name: &TestName) -> Result<bool> {
        let tests = self.problem.tests.all_tests();
        let Some(index) = tests.iter().position(|test| test.full_name() == *name) else {
            return Ok(false);
        };
        // A package's answers came from its main solution, wherever that was run.
        let is_made =
            self.made_answers[index] || !self.problem.is_folder && self.problem.solution.is_some();
        for reference in &self.references[usize::from(is_made)..] {
            if let Some(solution) = self.built(reference)?
                && !self.judge(solution).test(tests[index])?.failed()
            {
                return Ok(true);
            }
        }
        Ok(self.unused_sources.iter().any(|unused| unused.is_a_solution(self)))
    }

    /// `None` if it does not build here.
    fn built<'a>(&self, reference: &'a Reference) -> Result<Option<&'a Program>> {
        let mut fault = None;
        let built = reference.built.get_or_init(|| {
            let solution =
                jury_program::build_solution(&reference.source, &self.problem, &self.context);
            solution.map_err(|error| fault = error.downcast::<MachineFault>().ok()).ok()
        });
        interrupt::check()?;
        fault.map_or(Ok(built.as_ref()), |fault| Err(anyhow!(fault)))
    }

    /// A solution cannot confirm an answer that it made, but its run-time checks may find a fault in it.
    pub fn inspect_answer(&self, test: &Test) -> Result<()> {
        let (Some(maker), true) = (self.references.first(), self.has_made_answers()) else {
            return Ok(());
        };
        let needs_rebuild = |solution: &&Program| {
            solution.source.as_ref().is_some_and(|source| source.language.checks == Checks::Rebuild)
        };
        let Some(solution) = self.built(maker)?.filter(needs_rebuild) else { return Ok(()) };
        let Some(checked) = self.with_checks.get_or_init(|| solution.with_checks().ok().flatten())
        else {
            return Ok(());
        };
        let judge = Judge { limits: jury_program::LIMITS, ..self.judge(checked) };
        if let Some(crash) = judge.test(test).ok().and_then(|outcome| outcome.crash)
            && let Some(line) = crash.line
        {
            self.doubt(Doubt::FaultySolution {
                file: maker.name.clone(),
                line,
                fault: crash.fault,
            });
        }
        interrupt::check()
    }
}

fn failure_in_words(file: &str, test: &Test, outcome: Outcome) -> String {
    let [found, expected] = outputs(&outcome);
    let heading =
        tr!("solution-fails-too", file, verdict = outcome.verdict, test = test.full_name());
    let details = match outcome.difference {
        Some(_) => tr!("found-and-expected", found, expected),
        None => outcome.checker_message,
    };
    [heading, details, outcome.stderr].join("\n").trim_end().into()
}

/// The first word that differs from the answer and the answer's own, or else the output's start.
pub fn outputs(outcome: &Outcome) -> [String; 2] {
    let short =
        |text: &str| format!("{:.60}", text.split_whitespace().collect::<Vec<_>>().join(" "));
    match &outcome.difference {
        Some(difference) => [1, 0].map(|at| short(&decode_start(&difference.words[at]))),
        None => [short(&outcome.output), short(&outcome.checker_message)],
    }
}
