//! Generates the inputs and the answers that a problem's tests lack, and caches them on disk.
//!
//! A [`PlannedTest`] may have a generator's command line in place of its input, and may have no
//! answer. A [`Test`] has both files. The generated files share one folder, and are named by the
//! test's index in the `planned` list: index 7 gives `7.in` and `7.ans`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use contest_files::{Data, Entry, fingerprint};
use contest_problem::{Input, JuryProgram, Limits, PlannedTest, ProblemAsRead, Test};
use contest_run::{Cache, Execution, Program, RunContext, parallel, printed, scratch};

use crate::checker::ReadyChecker;
use crate::interactive::{DialogueRun, ReadyInteractor};
use crate::jury_program;
use crate::outcome::Note;

/// The size of the cache, for the generated tests of all problems together.
const MAX_CACHE_BYTES: u64 = 2 << 30;
/// In an interactive problem, the jury's solution gets at most this many times the problem's time
/// limit.
const DIALOGUE_TIME_FACTOR: u32 = 5;

pub fn test_cache() -> Option<Cache> {
    Cache::of_user("tests", Some(MAX_CACHE_BYTES))
}

/// Turns planned tests into complete ones, by running the problem's generators and its solution.
pub struct TestBuilder<'a> {
    pub problem: &'a ProblemAsRead,
    pub interactor: Option<&'a ReadyInteractor>,
    pub context: &'a RunContext,
    /// A scratch folder, which gets a subfolder for each set of generated files.
    folder: &'a Path,
    solution: OnceLock<Program>,
}

/// One run of a generator, which may give the inputs of several tests.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GeneratorCommand<'a> {
    name: &'a str,
    arguments: &'a [String],
}

/// An input that a [`GeneratorCommand`] has to give.
struct WantedInput<'a> {
    test_index: usize,
    /// The file to which the generator writes the input. `None` means its standard output.
    file: Option<&'a str>,
}

impl<'a> TestBuilder<'a> {
    pub fn new(
        problem: &'a ProblemAsRead,
        interactor: Option<&'a ReadyInteractor>,
        context: &'a RunContext,
        folder: &'a Path,
    ) -> Self {
        TestBuilder { problem, interactor, context, folder, solution: OnceLock::new() }
    }

    /// The problem's solution, which is built when it is first needed.
    pub fn solution(&self) -> Result<Option<&Program>> {
        if self.solution.get().is_none()
            && let Some(source) = &self.problem.solution
        {
            let built = jury_program::build_solution(source, self.problem, self.context)?;
            self.solution.get_or_init(|| built);
        }
        Ok(self.solution.get())
    }

    /// Returns the complete tests, indexed like `planned`. Whatever they lack is taken from the
    /// cache, or else generated.
    pub fn complete(&self, planned: &[&PlannedTest]) -> Result<Vec<Test>> {
        // A built-in problem has a `Setter`, which computes the answers in Rust.
        if let Some(setter) = self.problem.setter {
            return planned.iter().map(|test| setter.answered(test)).collect();
        }
        let has_answers = planned.iter().all(|test| test.answer.is_some());
        let has_inputs = planned.iter().all(|test| matches!(test.input, Input::Given(_)));
        if has_inputs && has_answers {
            // Nothing is missing, so the folder is not read.
            return load_tests(self.folder, planned);
        }
        let key = self.cache_key(planned);
        let cache = test_cache();
        if let Some(cached_folder) = cache.as_ref().and_then(|cache| cache.get(key)) {
            return load_tests(&cached_folder, planned);
        }

        let folder = self.folder.join(key.to_string());
        let solution = if has_answers { None } else { self.solution()? };
        self.generate_inputs(planned, &folder)?;
        self.generate_answers(solution, planned, &folder)?;
        if let Some(cache) = cache {
            // A cache that cannot be written costs only time.
            let _ = cache.put(key, |cache_folder| copy_files(&folder, cache_folder));
        }
        load_tests(&folder, planned)
    }

    fn cache_key(&self, planned: &[&PlannedTest]) -> u64 {
        let ProblemAsRead { solution, solution_files, interactor, graders, checker, .. } =
            self.problem;
        fingerprint(&(planned, solution, solution_files, interactor, graders, checker))
    }

    /// Runs the generators, and saves the inputs in `folder`. Each generator is built once, and run
    /// once for each distinct command line.
    fn generate_inputs(&self, planned: &[&PlannedTest], folder: &Path) -> Result<()> {
        let mut sources: BTreeMap<&str, &JuryProgram> = BTreeMap::new();
        let mut commands: BTreeMap<GeneratorCommand, Vec<WantedInput>> = BTreeMap::new();
        for (test_index, test) in planned.iter().enumerate() {
            if let Input::Generated { generator, arguments, file } = &test.input {
                let name = generator.main.as_str();
                sources.insert(name, generator);
                let wanted = WantedInput { test_index, file: file.as_deref() };
                commands.entry(GeneratorCommand { name, arguments }).or_default().push(wanted);
            }
        }

        let jobs = self.context.jobs;
        let names: Vec<&str> = sources.keys().copied().collect();
        let built =
            parallel::map(jobs, &names, |name| jury_program::build(sources[name], self.context))?;
        let programs: BTreeMap<&str, Program> = names.into_iter().zip(built).collect();

        let commands: Vec<_> = commands.into_iter().collect();
        parallel::map(jobs, &commands, |(GeneratorCommand { name, arguments }, wanted)| {
            let command = format!("{name} {}", arguments.join(" "));
            jury_program::run_generator(&programs[name], sources[name], arguments)
                .and_then(|run| save_inputs(&run, wanted, folder))
                .with_context(|| tr!("generator-failed", command))
        })?;
        Ok(())
    }

    /// Runs `solution` on each test that has no answer, and saves the answers in `folder`. The
    /// generated inputs must be there already.
    fn generate_answers(
        &self,
        solution: Option<&Program>,
        planned: &[&PlannedTest],
        folder: &Path,
    ) -> Result<()> {
        let unanswered: Vec<usize> =
            (0..planned.len()).filter(|&index| planned[index].answer.is_none()).collect();
        parallel::map(self.context.jobs, &unanswered, |&index| {
            let input = load_input(folder, index, planned[index])?;
            // The answer is not known yet, so it is left empty.
            let test = planned[index].with(input, "".into());
            self.compute_answer(solution, &test)
                .and_then(|answer| save(answer, &answer_path(folder, index)))
                .with_context(|| tr!("solution-failed", test = test.full_name()))
        })?;
        Ok(())
    }

    /// Runs `solution` on `test`, and returns its output, or `None` if it created no output file.
    ///
    /// In an interactive problem the answer is the interactor's log, which is empty if there is no
    /// log or no solution. In any other problem a missing solution is an error.
    fn compute_answer(&self, solution: Option<&Program>, test: &Test) -> Result<Option<File>> {
        if let Some(interactor) = self.interactor {
            let empty = tempfile::tempfile()?;
            let log = match solution {
                Some(solution) => self.dialogue_log(interactor, solution, test)?,
                None => None,
            };
            return Ok(Some(log.unwrap_or(empty)));
        }
        let solution = solution.with_context(|| tr!("test-has-no-answer", file = test.name))?;
        Ok(jury_program::run(solution, Some(&test.input), &[])?.output)
    }

    /// Runs `solution` against the interactor, and returns the log file that the interactor wrote,
    /// if any. That log serves as the answer of an interactive test.
    fn dialogue_log(
        &self,
        interactor: &ReadyInteractor,
        solution: &Program,
        test: &Test,
    ) -> Result<Option<File>> {
        // A deadlock is detected only after twice the limit that we pass here. With the jury
        // programs' usual minute the user would wait for two, so the problem's own limit caps it.
        let time = jury_program::LIMITS.time.min(DIALOGUE_TIME_FACTOR * self.problem.limits.time);
        let limits = Limits { time, ..jury_program::LIMITS };
        // No checker runs, because there is no answer yet. The interactor gives the verdict.
        let DialogueRun { outcome, log } =
            interactor.evaluate(solution, test, limits, &ReadyChecker::Absent)?;
        // After a deadlock, give a more precise error if the cause is that the interactor does not
        // flush.
        if outcome.note == Some(Note::BothWaited) {
            interactor.check_flushes(solution, test, limits)?;
        }
        let message = format!("{} {}", outcome.verdict, outcome.checker_message);
        ensure!(outcome.earns_something(), message.trim_end().to_string());
        Ok(log)
    }
}

fn input_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index}.in"))
}

fn answer_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index}.ans"))
}

/// Turns `planned` into complete tests, taking each missing input and answer from `folder`.
fn load_tests(folder: &Path, planned: &[&PlannedTest]) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for (index, test) in planned.iter().enumerate() {
        let input = load_input(folder, index, test)?;
        let answer = match &test.answer {
            Some(answer) => answer.clone(),
            None => data_in_file(&answer_path(folder, index))?,
        };
        tests.push(test.with(input, answer));
    }
    Ok(tests)
}

fn load_input(folder: &Path, index: usize, test: &PlannedTest) -> Result<Data> {
    match &test.input {
        Input::Given(input) => Ok(input.clone()),
        _ => data_in_file(&input_path(folder, index)),
    }
}

/// Refers to the file at `path`, which is read only when a test needs its contents.
fn data_in_file(path: &Path) -> Result<Data> {
    Data::of(&Entry::on_disk(path)?)
}

fn save_inputs(run: &Execution, wanted: &[WantedInput], folder: &Path) -> Result<()> {
    for input in wanted {
        save(generator_output(run, input.file), &input_path(folder, input.test_index))?;
    }
    Ok(())
}

/// Opens the input that a generator wrote to `file`, or to its standard output if `file` is `None`.
fn generator_output(run: &Execution, file: Option<&str>) -> Option<File> {
    let Some(name) = file else { return run.finished.stdout.try_clone().ok() };
    // A generator may pad the file's name with zeros, so for `7` we try `7`, `07` and `007`.
    (1..=3).find_map(|width| printed::open(&run.folder.path().join(format!("{name:0>width$}"))))
}

/// Copies `output` to `path`. Fails if `output` is `None`, which means that the generator or the
/// solution did not create its file.
fn save(output: Option<File>, path: &Path) -> Result<()> {
    scratch::copy(&output.with_context(|| tr!("note-no-output-file"))?, path)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for file in from.read_dir()?.flatten() {
        fs::copy(file.path(), to.join(file.file_name()))?;
    }
    Ok(())
}
