//! Makes a problem ready for judging: builds its programs, and makes the tests that it lacks.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use contest_problem::{Checker, Doubt, PlannedTest, Problem, ProblemAsRead, TestSource};
use contest_run::{Program, RunContext, parallel, scratch};
use tempfile::TempDir;

use crate::checker::ReadyChecker;
use crate::drawing::Drawing;
use crate::generate::Maker;
use crate::inputs::Inputs;
use crate::interactive::ReadyInteractor;
use crate::judge::Judge;
use crate::jury_program;
use crate::shaped::Shaped;
use crate::text::Decoder;

pub struct ReadyProblem {
    pub problem: Problem,
    pub context: RunContext,
    pub checker: ReadyChecker,
    pub(crate) interactor: Option<ReadyInteractor>,
    pub(crate) scorer: Option<Program>,
    pub(crate) inputs: Inputs,
    /// Where more tests come from, if the problem can give any.
    pub source: Option<Arc<dyn TestSource>>,
    /// For each test, whether the problem's solution gave its answer.
    pub(crate) made_answers: Vec<bool>,
    /// Only a folder of tests has one. A package is judged as its own judge would.
    pub(crate) decoder: Option<Decoder>,
    /// It holds the tests that were made.
    _folder: TempDir,
}

impl ReadyProblem {
    pub fn new(read: ProblemAsRead, context: &RunContext) -> Result<Self> {
        let build =
            |one: &Option<_>| one.as_ref().map(|one| jury_program::build(one, context)).transpose();
        let checker = match &read.checker {
            Checker::Words(how) => ReadyChecker::Words(*how),
            Checker::Program(source, protocol) => {
                let built = jury_program::build_checker(source, read.is_folder, context)?;
                ReadyChecker::Program(Box::new(built), *protocol)
            }
        };
        let interactor = ReadyInteractor::of(&read, context)?;
        let (shape, scorer) = (read.shape.clone(), build(&read.scorer)?);
        let inputs = Inputs {
            shape,
            generator: build(&read.generator)?,
            validator: build(&read.validator)?,
        };
        let folder = scratch::folder()?;
        let maker = Maker {
            read: &read,
            interactor: interactor.as_ref(),
            context,
            folder: folder.path(),
            solution: Default::default(),
        };
        let mut drawing = Drawing::new(&maker, &inputs);
        let mut planned = read.clone();
        drawing.fill(&mut planned.tests)?;
        planned.doubts.extend(drawing.doubts);
        let is_made = |test: &&PlannedTest| {
            (test.answer.is_none() || test.is_generated) && read.solution.is_some()
        };
        let made_answers = planned.tests.all_tests().iter().map(is_made).collect();
        let mut made = maker.tests(&planned.tests.all_tests())?.into_iter();
        let mut problem = planned.map(|_| made.next());
        let decoder = decoder_for(&mut problem)?;

        let mut source = read.setter.map(|setter| Arc::new(setter) as Arc<dyn TestSource>);
        // An interactor answers no input by itself, so such a problem gets no more tests.
        if interactor.is_none() && (inputs.shape.is_some() || inputs.validator.is_some()) {
            source = maker.solution()?.map(|one| shaped(inputs.clone(), one.clone(), context.jobs));
        }
        let mut ready = ReadyProblem {
            made_answers,
            decoder,
            problem,
            context: context.clone(),
            checker,
            interactor,
            scorer,
            inputs,
            source,
            _folder: folder,
        };
        ready.apply_tolerance_for_fractions()?;
        Ok(ready)
    }

    /// A tolerance that is given for several problems never replaces that of one of them.
    fn apply_tolerance_for_fractions(&mut self) -> Result<()> {
        let (Some(error), ReadyChecker::Words(how)) =
            (self.problem.tolerance_for_fractions, &mut self.checker)
        else {
            return Ok(());
        };
        if how.absolute_error.is_some() || how.relative_error.is_some() {
            return Ok(());
        }
        let is_fraction = |word: &str| {
            word.parse::<f64>().is_ok_and(f64::is_finite) && word.contains(['.', 'e', 'E'])
        };
        let mut has_fraction = false;
        for test in self.problem.tests.all_tests() {
            has_fraction = has_fraction || test.answer.start()?.split_whitespace().any(is_fraction);
        }
        if has_fraction {
            *how = how.within(error);
            self.problem.tests.all_tests_mut().into_iter().for_each(|test| test.comparison = None);
        }
        Ok(())
    }

    /// Whether the problem's solution gave some of the answers.
    pub(crate) fn has_made_answers(&self) -> bool {
        self.made_answers.contains(&true)
    }

    /// Whether a program's own output is compared with the answer, with no checker.
    pub(crate) fn compares_words(&self) -> bool {
        self.interactor.is_none() && matches!(self.checker, ReadyChecker::Words(_))
    }

    /// It is an error unless the validator accepts every test.
    pub fn validate_tests(&self) -> Result<()> {
        parallel::map(self.context.jobs, &self.problem.tests.all_tests(), |test| {
            match self.inputs.objection(&test.input)? {
                Some(words) => bail!("{}: {}\n{words}", test.full_name(), tr!("validator-rejects")),
                None => Ok(()),
            }
        })?;
        Ok(())
    }

    /// The first that builds, among the problem's solution and its right examples.
    pub(crate) fn right_solution(&self) -> Option<Program> {
        let build =
            |(_, source)| jury_program::build_solution(source, &self.problem, &self.context).ok();
        self.problem.right_solutions().into_iter().find_map(build)
    }

    pub fn judge<'a>(&'a self, program: &'a Program) -> Judge<'a> {
        Judge {
            program,
            checker: &self.checker,
            interactor: self.interactor.as_ref(),
            decoder: self.decoder.as_ref(),
            limits: self.problem.limits,
            jobs: self.context.jobs,
        }
    }
}

/// A checker may be in an old encoding itself, so its answers stay as they are.
fn decoder_for(problem: &mut Problem) -> Result<Option<Decoder>> {
    if !problem.is_folder {
        return Ok(None);
    }
    let decoder = Decoder::new(&problem.tests.all_tests())?;
    if matches!(problem.checker, Checker::Words(_)) && problem.interactor.is_none() {
        if decoder.is_unsure {
            problem.doubts.push(Doubt::UnknownEncoding);
        }
        problem
            .tests
            .all_tests_mut()
            .into_iter()
            .try_for_each(|test| decoder.decode_answer(test))?;
    }
    Ok(Some(decoder))
}

fn shaped(inputs: Inputs, solution: Program, jobs: usize) -> Arc<dyn TestSource> {
    let solve = move |input: &str| {
        let answer = jury_program::printed_by(&solution, Some(&input.into()), &[]).map(Some);
        answer.with_context(|| tr!("solution-failed", test = format!("\n{input:.200}")))
    };
    Arc::new(Shaped { inputs, solve, jobs })
}
