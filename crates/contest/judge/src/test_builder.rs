//! Makes the inputs and the answers that a problem does not hold, and keeps them in the cache.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use contest_files::{Data, Entry, fingerprint};
use contest_problem::{Input, Limits, PlannedTest, ProblemAsRead, Test};
use contest_run::{Cache, Execution, Program, RunContext, parallel, printed, scratch};

use crate::checker::ReadyChecker;
use crate::interactive::ReadyInteractor;
use crate::jury_program;
use crate::outcome::Note;

/// For the made tests of all problems together.
pub const MAX_KEPT_BYTES: u64 = 2 << 30;

pub struct Maker<'a> {
    pub read: &'a ProblemAsRead,
    pub interactor: Option<&'a ReadyInteractor>,
    pub context: &'a RunContext,
    /// What is made goes here.
    pub folder: &'a Path,
    pub solution: OnceLock<Program>,
}

fn path_of(folder: &Path, at: usize, end: &str) -> PathBuf {
    folder.join(format!("{at}.{end}"))
}

fn input_in(folder: &Path, at: usize, test: &PlannedTest) -> Result<Data> {
    match &test.input {
        Input::Given(input) => Ok(input.clone()),
        _ => Data::of(&Entry::on_disk(&path_of(folder, at, "in"))?),
    }
}

/// The tests, with what had to be made for them from `folder`.
fn open(folder: &Path, planned: &[&PlannedTest]) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for (at, test) in planned.iter().enumerate() {
        let made = || Data::of(&Entry::on_disk(&path_of(folder, at, "ans"))?);
        tests.push(
            test.with(input_in(folder, at, test)?, test.answer.clone().map_or_else(made, Ok)?),
        );
    }
    Ok(tests)
}

impl Maker<'_> {
    /// It is built when it is first needed.
    pub fn solution(&self) -> Result<Option<&Program>> {
        if let (None, Some(source)) = (self.solution.get(), &self.read.solution) {
            let built = jury_program::build_solution(source, self.read, self.context)?;
            self.solution.get_or_init(|| built);
        }
        Ok(self.solution.get())
    }

    /// Every test with its input and its answer.
    pub fn tests(&self, planned: &[&PlannedTest]) -> Result<Vec<Test>> {
        let ProblemAsRead { solution, solution_files, interactor, graders, checker, .. } =
            self.read;
        let lacks_answers = planned.iter().any(|test| test.answer.is_none());
        if let Some(setter) = self.read.setter {
            return planned.iter().map(|test| setter.answered(test)).collect();
        } else if !lacks_answers && planned.iter().all(|test| matches!(test.input, Input::Given(_)))
        {
            return open(self.folder, planned);
        }
        let key = fingerprint(&(planned, solution, solution_files, interactor, graders, checker));
        let cache = Cache::of_user("tests", Some(MAX_KEPT_BYTES));
        if let Some(kept) = cache.as_ref().and_then(|cache| cache.get(key)) {
            return open(&kept, planned);
        }
        let folder = &self.folder.join(key.to_string());
        let solution = if lacks_answers { self.solution()? } else { None };
        self.make_inputs(planned, folder)?;
        let open_ones = planned.iter().enumerate().filter(|(_, test)| test.answer.is_none());
        parallel::map(self.context.jobs, &Vec::from_iter(open_ones), |&(at, test)| {
            let test = test.with(input_in(folder, at, test)?, "".into());
            let made = self.answer(solution, &test).and_then(|file| keep(file, folder, at, "ans"));
            made.with_context(|| tr!("solution-failed", test = test.full_name()))
        })?;
        let copy = |stage: &Path| {
            for file in folder.read_dir()?.flatten() {
                fs::copy(file.path(), stage.join(file.file_name()))?;
            }
            Ok(())
        };
        let _ = cache.map(|cache| cache.put(key, copy));
        open(folder, planned)
    }

    /// A generator is built once, and run once for each of its command lines.
    fn make_inputs(&self, tests: &[&PlannedTest], folder: &Path) -> Result<()> {
        let (mut generators, mut commands) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (at, test) in tests.iter().enumerate() {
            if let Input::Generated { generator, arguments, file } = &test.input {
                generators.insert(&generator.main, generator);
                commands.entry((&generator.main, arguments)).or_default().push((at, file));
            }
        }
        let built =
            parallel::map(self.context.jobs, &Vec::from_iter(generators), |&(name, source)| {
                Ok((name, (jury_program::build(source, self.context)?, source)))
            })?;
        let built = BTreeMap::from_iter(built);
        parallel::map(self.context.jobs, &Vec::from_iter(commands), |((name, words), wanted)| {
            let failed =
                || tr!("generator-failed", command = format!("{name} {}", words.join(" ")));
            let (program, generator) = &built[name];
            let run =
                jury_program::run_generator(program, generator, words).with_context(failed)?;
            for &(at, file) in wanted {
                keep(generated_file(&run, file), folder, at, "in").with_context(failed)?;
            }
            Ok(())
        })?;
        Ok(())
    }

    /// For an interactive test, it is what the interactor writes down of a right dialogue.
    fn answer(&self, solution: Option<&Program>, test: &Test) -> Result<Option<File>> {
        let Some(interactor) = self.interactor else {
            let solution = solution.with_context(|| tr!("test-has-no-answer", file = test.name))?;
            return Ok(jury_program::run(solution, Some(&test.input), &[])?.output);
        };
        let empty = Some(tempfile::tempfile()?);
        let Some(solution) = solution else { return Ok(empty) };
        // A stall shows only after twice the time limit, so that cannot be a whole minute.
        let time = jury_program::LIMITS.time.min(5 * self.read.limits.time);
        let limits = Limits { time, ..jury_program::LIMITS };
        let (outcome, log) = interactor.evaluate(solution, test, limits, &ReadyChecker::Absent)?;
        if outcome.note == Some(Note::BothWaited) {
            interactor.try_flushing(solution, test, limits)?;
        }
        let said = format!("{} {}", outcome.verdict, outcome.checker_message);
        ensure!(outcome.pays(), said.trim_end().to_string());
        Ok(log.or(empty))
    }
}

fn generated_file(run: &Execution, name: &Option<String>) -> Option<File> {
    let Some(name) = name else { return run.finished.stdout.try_clone().ok() };
    // The file may be called 7, 07 or 007.
    (1..=3).find_map(|width| printed::open(&run.folder.path().join(format!("{name:0>width$}"))))
}

fn keep(file: Option<File>, folder: &Path, at: usize, end: &str) -> Result<()> {
    scratch::copy(&file.with_context(|| tr!("note-no-output-file"))?, &path_of(folder, at, end))
}
