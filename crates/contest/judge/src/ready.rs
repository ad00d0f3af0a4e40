//! Makes a problem ready for judging: builds its checker, and makes the tests that it lacks.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use contest_problem::{Checker, Input, Interactor, Problem, ProblemAsRead, Shape, TestSource, tr};
use contest_run::{Program, Sandbox, scratch};
use tempfile::TempDir;

use crate::checker::ReadyChecker;
use crate::interactive::ReadyInteractor;
use crate::judge::Judge;
use crate::shaped::Shaped;
use crate::{generate, helper, kept_tests};

pub struct ReadyProblem {
    pub problem: Problem,
    pub checker: ReadyChecker,
    pub(crate) interactor: Option<ReadyInteractor>,
    /// Where more tests come from, if the problem can give any.
    pub source: Option<Arc<dyn TestSource>>,
    pub(crate) scorer: Option<Program>,
    /// It is false while the checker has been seen to accept nothing at all.
    pub(crate) is_proven: AtomicBool,
    /// It holds the tests that were made.
    _folder: TempDir,
}

impl ReadyProblem {
    pub fn new(read: ProblemAsRead, sandbox: &Option<Arc<Sandbox>>, jobs: usize) -> Result<Self> {
        let build = |helper| helper::build(helper, sandbox);
        let checker = match &read.checker {
            Checker::Words(how) => ReadyChecker::Words(*how),
            Checker::Program(checker, protocol) => {
                let checker = build(checker).with_context(|| tr!("checker-is-broken"))?;
                ReadyChecker::Program(Box::new(checker), *protocol)
            }
        };
        let scorer = read.scorer.as_ref().map(build).transpose()?;
        let mut interactor = None;
        if let Some(Interactor { program, style }) = &read.interactor {
            interactor = Some(ReadyInteractor::new(build(program)?, *style, &read.checker));
        }
        let planned = read.tests.all_tests();
        let lacks_answers = planned.iter().any(|test| test.answer.is_none());
        let lacks_inputs = planned.iter().any(|test| !matches!(test.input, Input::Given(_)));
        let fingerprint =
            if lacks_answers || lacks_inputs { Some(read.fingerprint()?) } else { None };
        let kept = fingerprint.and_then(|fingerprint| kept_tests::load(fingerprint, &planned).ok());
        // An interactor answers no input by itself, so a shape gives such a problem no more tests.
        let draws_more = read.shape.is_some() && interactor.is_none();
        let mut solution = None;
        if let Some(source) = &read.solution
            && (draws_more || lacks_answers && kept.is_none())
        {
            solution = Some(
                helper::build_with(source, &read.graders, sandbox)?
                    .with_files(&read.solution_files),
            );
        }
        let folder = scratch::folder()?;
        let tests = match kept {
            Some(tests) => tests,
            None => {
                let inputs = generate::inputs(&planned, folder.path(), sandbox, jobs)?;
                let tests = generate::answered(
                    &planned,
                    &inputs,
                    solution.as_ref(),
                    interactor.as_ref(),
                    folder.path(),
                    jobs,
                )?;
                if let Some(fingerprint) = fingerprint {
                    let _ = kept_tests::store(fingerprint, &planned, &tests);
                }
                tests
            }
        };
        let mut tests = tests.into_iter();
        let problem = read.map(|_| tests.next());
        let source: Option<Arc<dyn TestSource>> = match (problem.setter, &problem.shape, solution) {
            (Some(setter), ..) => Some(Arc::new(setter)),
            (None, Some(shape), Some(solution)) if draws_more => {
                Some(shaped(shape.clone(), solution, jobs))
            }
            _ => None,
        };
        Ok(ReadyProblem {
            problem,
            checker,
            interactor,
            source,
            scorer,
            is_proven: AtomicBool::new(true),
            _folder: folder,
        })
    }

    pub fn judge<'a>(&'a self, program: &'a Program, jobs: usize) -> Judge<'a> {
        Judge {
            program,
            checker: &self.checker,
            interactor: self.interactor.as_ref(),
            limits: self.problem.limits,
            jobs,
        }
    }
}

fn shaped(shape: Shape, solution: Program, jobs: usize) -> Arc<dyn TestSource> {
    let solve = move |input: &str| {
        let answer = helper::printed_by(&solution, Some(&input.into()), &[]).map(Some);
        answer.with_context(|| tr!("solution-failed", test = format!("\n{input:.200}")))
    };
    Arc::new(Shaped { shape, solve, jobs })
}
