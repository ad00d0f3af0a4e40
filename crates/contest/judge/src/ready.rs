//! Makes a problem ready for judging: builds its jury programs (checker, interactor, scorer,
//! generator and validator), and generates the inputs and the answers that it lacks.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use contest_problem::{Checker, Doubt, JuryProgram, Problem, ProblemAsRead, Test, TestSource};
use contest_run::{Program, RunContext, parallel, scratch};
use tempfile::TempDir;

use crate::checker::ReadyChecker;
use crate::compare::has_tolerance;
use crate::decoder::Decoder;
use crate::drawing;
use crate::inputs::Inputs;
use crate::interactive::ReadyInteractor;
use crate::judge::Judge;
use crate::jury_program;
use crate::shaped::ShapedTestSource;
use crate::test_builder::TestBuilder;

/// A problem whose jury programs are built, and whose tests all have an input and an answer.
pub struct ReadyProblem {
    /// The problem with its complete tests.
    pub problem: Problem,
    /// How programs are built and run for this problem.
    pub context: RunContext,
    /// Decides whether an output is right.
    pub checker: ReadyChecker,
    pub(crate) interactor: Option<ReadyInteractor>,
    /// The jury's program that computes a group's score from the results of its tests.
    pub(crate) scorer: Option<Program>,
    /// Generates and validates inputs.
    inputs: Inputs,
    /// Generates extra tests on demand, as for stress testing, if the problem allows that.
    pub source: Option<Arc<dyn TestSource>>,
    /// Whether we generated each test's answer by running the problem's solution, indexed like
    /// `problem.tests.all_tests()`.
    pub(crate) is_answer_generated: Vec<bool>,
    /// Converts outputs in other encodings to UTF-8. Only a plain folder of tests has a decoder: a
    /// package from another judge (such as Kattis) is judged exactly as that judge would do it.
    pub(crate) decoder: Option<Decoder>,
    /// The folder of the generated tests, which is deleted when the problem is dropped.
    _folder: TempDir,
}

impl ReadyProblem {
    /// Prepares a problem that has just been read from disk. Fails if a jury program does not
    /// build, or cannot produce a test.
    pub fn new(read: ProblemAsRead, context: &RunContext) -> Result<Self> {
        let checker = ReadyChecker::build(&read, context)?;
        let interactor = ReadyInteractor::build(&read, context)?;
        let scorer = build_if_any(read.scorer.as_ref(), context)?;
        let inputs = Inputs {
            shape: read.shape.clone(),
            generator: build_if_any(read.generator.as_ref(), context)?,
            validator: build_if_any(read.validator.as_ref(), context)?,
        };

        let folder = scratch::folder()?;
        let builder = TestBuilder::new(&read, interactor.as_ref(), context, folder.path());
        // First the placeholders for random tests become real inputs. Then `complete` generates the
        // remaining inputs and all the missing answers.
        let planned = drawing::with_drawn_tests(&builder, &inputs)?;
        let is_answer_generated = which_answers_are_generated(&planned);
        let mut complete_tests = builder.complete(&planned.tests.all_tests())?.into_iter();
        // Puts each complete test in the place of its planned test. Both lists have the same order.
        let mut problem = planned.map(|_| complete_tests.next());
        let decoder = decode_answers(&mut problem)?;
        let source = test_source(&builder, &inputs)?;

        let mut ready = ReadyProblem {
            problem,
            context: context.clone(),
            checker,
            interactor,
            scorer,
            inputs,
            source,
            is_answer_generated,
            decoder,
            _folder: folder,
        };
        ready.apply_tolerance_for_fractions()?;
        Ok(ready)
    }

    /// Applies `tolerance_for_fractions`, a default that the user gave for several problems at
    /// once. It applies only if some answer holds a real number and the problem sets no tolerance
    /// itself.
    fn apply_tolerance_for_fractions(&mut self) -> Result<()> {
        let Some(tolerance) = self.problem.tolerance_for_fractions else { return Ok(()) };
        let ReadyChecker::Words(comparison) = &mut self.checker else { return Ok(()) };
        if has_tolerance(comparison) || !some_answer_has_fraction(&self.problem.tests.all_tests())?
        {
            return Ok(());
        }
        *comparison = comparison.within(tolerance);
        // A test's own comparison would override the problem's, and so hide the new tolerance.
        for test in self.problem.tests.all_tests_mut() {
            test.comparison = None;
        }
        Ok(())
    }

    /// Whether we generated some of the answers by running the problem's solution.
    pub(crate) fn has_generated_answers(&self) -> bool {
        self.is_answer_generated.contains(&true)
    }

    /// Whether outputs are compared with answers word by word, with no checker program or
    /// interactor.
    pub(crate) fn compares_words(&self) -> bool {
        self.interactor.is_none() && matches!(self.checker, ReadyChecker::Words(_))
    }

    /// Fails unless the validator accepts every test.
    pub fn validate_tests(&self) -> Result<()> {
        let tests = self.problem.tests.all_tests();
        parallel::map(self.context.jobs, &tests, |test| self.validate_test(test))?;
        Ok(())
    }

    fn validate_test(&self, test: &Test) -> Result<()> {
        if let Some(objection) = self.inputs.objection(&test.input)? {
            bail!("{}: {}\n{objection}", test.full_name(), tr!("validator-rejects"));
        }
        Ok(())
    }

    /// The first of the problem's reference solutions that builds.
    pub(crate) fn build_any_reference(&self) -> Option<Program> {
        self.problem.right_solutions().into_iter().find_map(|(_, source)| {
            jury_program::build_solution(source, &self.problem, &self.context).ok()
        })
    }

    /// Creates a [`Judge`] for `program`, with this problem's limits and checker. Nothing is run
    /// yet.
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

fn build_if_any(source: Option<&JuryProgram>, context: &RunContext) -> Result<Option<Program>> {
    source.map(|source| jury_program::build(source, context)).transpose()
}

/// Whether the problem's solution will generate each answer, indexed like
/// `planned.tests.all_tests()`.
fn which_answers_are_generated(planned: &ProblemAsRead) -> Vec<bool> {
    let has_solution = planned.solution.is_some();
    let tests = planned.tests.all_tests();
    tests.iter().map(|test| has_solution && (test.answer.is_none() || test.is_generated)).collect()
}

fn some_answer_has_fraction(tests: &[&Test]) -> Result<bool> {
    for test in tests {
        if test.answer.start()?.split_whitespace().any(is_fraction) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_fraction(word: &str) -> bool {
    word.parse::<f64>().is_ok_and(f64::is_finite) && word.contains(['.', 'e', 'E'])
}

/// Creates the decoder and converts the answers to UTF-8. Returns `None` unless the problem is a
/// plain folder of tests. The answers are not converted if a checker or an interactor reads them,
/// because that program may expect their original encoding.
fn decode_answers(problem: &mut Problem) -> Result<Option<Decoder>> {
    if !problem.is_folder {
        return Ok(None);
    }
    let decoder = Decoder::new(&problem.tests.all_tests())?;
    if matches!(problem.checker, Checker::Words(_)) && problem.interactor.is_none() {
        if decoder.is_unsure {
            problem.doubts.push(Doubt::UnknownEncoding);
        }
        for test in problem.tests.all_tests_mut() {
            decoder.decode_answer(test)?;
        }
    }
    Ok(Some(decoder))
}

/// Chooses the source of extra tests. If inputs can be validated (by a validator, or by a shape,
/// which describes the input's format), new inputs are answered by the problem's solution.
/// Otherwise only a built-in problem has a source: its `setter`, the Rust code that defines it.
fn test_source(builder: &TestBuilder, inputs: &Inputs) -> Result<Option<Arc<dyn TestSource>>> {
    let can_validate = inputs.shape.is_some() || inputs.validator.is_some();
    // An interactive solution cannot compute an answer from an input alone.
    if builder.interactor.is_some() || !can_validate {
        return Ok(builder.problem.setter.map(|setter| Arc::new(setter) as Arc<dyn TestSource>));
    }
    let Some(solution) = builder.solution()?.cloned() else { return Ok(None) };
    let solve = move |input: &str| answer_of(&solution, input).map(Some);
    Ok(Some(Arc::new(ShapedTestSource {
        inputs: inputs.clone(),
        solve,
        jobs: builder.context.jobs,
    })))
}

fn answer_of(solution: &Program, input: &str) -> Result<String> {
    jury_program::printed_by(solution, Some(&input.into()), &[])
        .with_context(|| tr!("solution-failed", test = format!("\n{input:.200}")))
}
