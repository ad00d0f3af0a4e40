//! Makes a problem ready for judging: builds its checker, and makes the tests that it lacks.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use contest_problem::folder::Entry;
use contest_problem::{Checker, Data, Problem, Recipe, Test, tr};
use tempfile::TempDir;

use crate::helper;
use crate::program::{Program, open_plain};
use crate::run::sandbox::Sandbox;
use crate::run::{parallel, scratch};
use crate::shaped::Shaped;
use crate::verdict::checker::Referee;

pub struct Jury {
    /// Every test of it has its input and its answer.
    pub problem: Problem,
    pub(crate) referee: Referee,
    pub(crate) grader: Option<Program>,
    /// It holds the tests that were made.
    _folder: TempDir,
}

impl Jury {
    pub fn new(mut problem: Problem, sandbox: &Option<Arc<Sandbox>>, jobs: usize) -> Result<Jury> {
        let build = |helper| helper::build(helper, sandbox);
        let referee = match &problem.checker {
            Checker::Words(how) => Referee::Words(*how),
            Checker::Program(checker, protocol) => Referee::Program(
                Box::new(build(checker).with_context(|| tr!("checker-is-broken"))?),
                *protocol,
            ),
        };
        let grader = problem.grader.as_ref().map(build).transpose()?;
        let lacks_answers =
            problem.tests.all_tests().iter().any(|test| matches!(test.answer, Data::ToBeMade(_)));
        let mut solution = problem
            .solution
            .as_ref()
            .filter(|_| lacks_answers || problem.shape.is_some())
            .map(build)
            .transpose()?;
        solution.iter_mut().for_each(|solution| solution.files = problem.solution_files.clone());

        let folder = scratch::folder()?;
        let mut tests = problem.tests.all_tests_mut();
        generate(&mut tests, folder.path(), sandbox, jobs)?;
        let unanswered: Vec<usize> =
            (0..tests.len()).filter(|&at| matches!(tests[at].answer, Data::ToBeMade(_))).collect();
        let answers = parallel::map(jobs, &unanswered, |&at| {
            let solution = solution
                .as_ref()
                .with_context(|| tr!("test-has-no-answer", file = tests[at].name))?;
            let answer = || {
                keep(
                    helper::run(solution, Some(&tests[at].input), &[])?.output,
                    &folder.path().join(format!("{at}.ans")),
                )
            };
            answer().with_context(|| tr!("solution-failed", test = tests[at].full_name()))
        })?;
        unanswered.into_iter().zip(answers).for_each(|(at, answer)| tests[at].answer = answer);
        if let Some((shape, solution)) = problem.shape.clone().zip(solution) {
            let solve = move |input: &str| {
                let answer = helper::printed_by(&solution, Some(&input.into()), &[]).map(Some);
                answer.with_context(|| tr!("solution-failed", test = format!("\n{input:.200}")))
            };
            problem.source = Some(Arc::new(Shaped { shape, solve, jobs }));
        }
        Ok(Jury { problem, referee, grader, _folder: folder })
    }
}

fn keep(file: Option<File>, path: &Path) -> Result<Data> {
    let mut file = file.with_context(|| tr!("note-no-output-file"))?;
    file.rewind()?;
    File::create(path)
        .and_then(|mut copy| io::copy(&mut file, &mut copy))
        .with_context(scratch::full)?;
    Data::of(&Entry::on_disk(path)?)
}

/// Each generator is built once, and run once for each of its command lines.
fn generate(
    tests: &mut [&mut Test],
    folder: &Path,
    sandbox: &Option<Arc<Sandbox>>,
    jobs: usize,
) -> Result<()> {
    let mut generators = HashMap::new();
    let mut commands = HashMap::<_, Vec<_>>::new();
    for (at, test) in tests.iter().enumerate() {
        if let Data::ToBeMade(Recipe::Generated { generator, arguments, number }) = &test.input {
            generators.insert(generator.main.clone(), generator.clone());
            commands
                .entry((generator.main.clone(), arguments.clone()))
                .or_default()
                .push((at, number.clone()));
        }
    }
    let built = parallel::map(jobs, &Vec::from_iter(generators), |(name, source)| {
        Ok((name.clone(), helper::build(source, sandbox)?))
    })?;
    let built: HashMap<String, Program> = built.into_iter().collect();
    let made = parallel::map(jobs, &Vec::from_iter(commands), |((name, arguments), wanted)| {
        let make = || {
            let run = helper::run(&built[name], None, arguments)?;
            let input = |(at, number): &(usize, Option<String>)| {
                // The file may be called 7, 07 or 007.
                let named = |number| {
                    (1..=3).find_map(|width| {
                        open_plain(&run.folder.path().join(format!("{number:0>width$}")))
                    })
                };
                let file =
                    number.as_ref().map_or_else(|| run.finished.stdout.try_clone().ok(), named);
                Ok((*at, keep(file, &folder.join(format!("{at}.in")))?))
            };
            wanted.iter().map(input).collect::<Result<Vec<_>>>()
        };
        make().with_context(|| {
            tr!("generator-failed", command = format!("{name} {}", arguments.join(" ")))
        })
    })?;
    made.into_iter().flatten().for_each(|(at, input)| tests[at].input = input);
    Ok(())
}
