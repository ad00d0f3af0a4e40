//! Judges one pupil's program: works out which task it solves, runs the tests, and diagnoses any
//! failure. The result is the program's [`Mark`].

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use contest_diagnose::{
    Diagnosis, Evidence, Report, detect_named_files, isolate_from_shadowing_file,
};
use contest_judge::{CheckedProblem, Effort, Note, Outcome, Plan, Results, Summary, judge_all};
use contest_problem::Verdict;
use contest_run::{CompileError, NoGrader, Program, interrupt, scratch};

use crate::builds::Builds;
use crate::file::JudgingFault;
use crate::grading::Grading;
use crate::mark::{Judged, Mark, TestRun};

/// Judges the source in `builds`. `candidates` are the indices of the tasks that its path allows.
/// If there are several, the program is judged on the only one whose samples it passes.
pub fn judge(grading: &Grading, mut builds: Builds, candidates: &[usize]) -> Result<Mark> {
    let passed = match candidates {
        [task] => vec![*task],
        _ => tasks_with_samples_passed(grading, &mut builds, candidates)?,
    };
    if let [task] = passed[..] {
        return Ok(Mark::Judged(Box::new(judge_for_task(grading, &mut builds, task)?)));
    }
    // The task is unclear. If that is because only our compiler rejects the program, report the
    // compiler instead. Any task's build will show that.
    if let Ok(Err(error)) = builds.for_task(candidates[0])
        && error.may_need_other_compiler
    {
        let first_error = scratch::without_paths(error.first_error());
        return Ok(Mark::NotJudged(JudgingFault::OtherCompiler(first_error)));
    }
    Ok(Mark::Unclear { passed })
}

/// The tasks among `tasks` whose samples the program passes.
fn tasks_with_samples_passed(
    grading: &Grading,
    builds: &mut Builds,
    tasks: &[usize],
) -> Result<Vec<usize>> {
    let mut passed = Vec::new();
    for &task in tasks {
        let program = match builds.for_task(task) {
            Ok(Ok(program)) => program,
            Err(error) if !error.is::<NoGrader>() => return Err(error),
            // The program does not build, or the task has no grader in its language.
            _ => continue,
        };
        let checked = grading.checked_problem(task)?;
        let program = without_shadowing_file(checked, program)?;
        // The program may use files such as `input.txt` in place of the standard streams.
        let files = detect_named_files(checked, &program)?.unwrap_or(checked.problem.files.clone());
        let tests = checked.problem.distinguishing_tests();
        let outcomes = checked
            .judge(&program.with_files(&files))
            .until(&tests, |_, outcome| outcome.failed())?;
        if !outcomes.iter().any(Outcome::failed) {
            passed.push(task);
        }
    }
    Ok(passed)
}

/// If one of the pupil's files hides a standard Python module, as a `random.py` would, and the
/// program does better without that file, returns the program isolated from it. Otherwise returns
/// the program unchanged.
fn without_shadowing_file(checked: &CheckedProblem, program: Program) -> Result<Program> {
    Ok(match isolate_from_shadowing_file(checked, &program)? {
        Some((alone, _shadowing_file)) => alone,
        None => program,
    })
}

fn judge_for_task(grading: &Grading, builds: &mut Builds, task: usize) -> Result<Judged> {
    let built = builds.for_task(task)?;
    let checked = grading.checked_problem(task)?;
    let mut judged = match built {
        Ok(program) => run_tests(grading, &program, task)?,
        Err(error) => {
            let error = CompileError { messages: scratch::without_paths(&error.messages), ..error };
            judged_without_runs(task, Summary::not_compiled(checked.problem.limits, error).into())
        }
    };
    judged.doubts = checked.doubts();
    judged.file_name = builds.file_name();
    // A program that mostly fails may be named for the wrong task, so try the other tasks. It need
    // not fail every test, since it may pass a few by chance.
    let fails_first_test = judged.finished_runs().next().is_some_and(TestRun::failed);
    if fails_first_test || judged.tests_failed() > judged.tests_passed() {
        judged.passes_samples_of = other_task_passed(grading, builds, task);
        interrupt::check()?;
    }
    Ok(judged)
}

/// The first task, other than `failed_task`, whose samples the program passes.
fn other_task_passed(grading: &Grading, builds: &mut Builds, failed_task: usize) -> Option<usize> {
    let mut other_tasks = (0..grading.tasks.len()).filter(|&task| task != failed_task);
    // An error in another problem says nothing of this program.
    other_tasks.find(|&task| {
        tasks_with_samples_passed(grading, builds, &[task]).is_ok_and(|passed| !passed.is_empty())
    })
}

fn judged_without_runs(task: usize, report: Report) -> Judged {
    Judged {
        task,
        points: 0.0,
        report,
        runs: Vec::new(),
        doubts: Vec::new(),
        passes_samples_of: None,
        linked: Vec::new(),
        file_name: String::new(),
    }
}

fn run_tests(grading: &Grading, built: &Program, task: usize) -> Result<Judged> {
    let checked = grading.checked_problem(task)?;
    let built = without_shadowing_file(checked, built.clone())?;
    let JudgedProgram { program, results } = judge_with_best_files(checked, &built)?;
    check_not_failed_by_sandbox(&results)?;
    // The mark stands even if the search for its cause fails.
    let diagnosis = diagnose(&Evidence::of(checked, &program, &results), grading.search_time)
        .unwrap_or_default();
    interrupt::check()?;

    let mut runs = Vec::new();
    for (test, outcome) in results.tests.iter().zip(&results.outcomes) {
        runs.push((test.full_name(), outcome.as_ref().map(TestRun::of)));
    }
    // Clear `gave_up`, or the report would recommend a command-line option, which is useless on a
    // pupil's page.
    let summary = Summary { gave_up: false, ..results.summary };
    let points = match summary.score {
        Some((earned, _max_score)) => earned,
        None if summary.verdict == Verdict::Accepted => grading.tasks[task].max_score(),
        None => 0.0,
    };
    let linked = linked_modules(&program);
    Ok(Judged { points, runs, linked, ..judged_without_runs(task, Report { summary, diagnosis }) })
}

/// Fails if the program lost points and the sandbox refused it something, since the verdict may
/// then be our fault.
fn check_not_failed_by_sandbox(results: &Results) -> Result<()> {
    let has_max_score =
        results.summary.score.is_some_and(|(points, max_score)| points >= max_score);
    if has_max_score {
        return Ok(());
    }
    for (_, outcome) in results.runs() {
        if outcome.note == Some(Note::Confined) {
            let last_line = outcome.stderr.lines().last().unwrap_or_default();
            bail!("{}\n{last_line}", tr!("confinement-is-the-cause"));
        }
    }
    Ok(())
}

/// The module names of the other sources that a program is built with, in lower case.
fn linked_modules(program: &Program) -> Vec<String> {
    let Some(source) = &program.source else { return Vec::new() };
    let module_name = |path: &String| Some(Path::new(path).file_stem()?.to_str()?.to_lowercase());
    source.linked.iter().filter_map(module_name).collect()
}

/// A program with one choice of input and output files, and its results.
struct JudgedProgram<'a> {
    program: Program,
    results: Results<'a>,
}

impl<'a> JudgedProgram<'a> {
    fn new(checked: &'a CheckedProblem, program: Program) -> Result<Self> {
        let plan = Plan { effort: Effort::ForGrading, ..Plan::for_points(&checked.problem.tests) };
        let results = judge_all(checked, &program, &plan, |_, _| ())?;
        Ok(JudgedProgram { program, results })
    }

    /// Returns a key for comparing results: the score first, then the number of tests passed.
    fn rank(&self) -> impl PartialOrd {
        let tests_passed =
            self.results.runs().iter().filter(|(_, outcome)| !outcome.failed()).count();
        (self.results.summary.score, tests_passed)
    }
}

/// Judges the program with the input and output files that it opens by name, if any. Unless it is
/// accepted, also judges it with the problem's own input and output, and keeps the better result:
/// the file that we took for its output may be only a log.
fn judge_with_best_files<'a>(
    checked: &'a CheckedProblem,
    built: &Program,
) -> Result<JudgedProgram<'a>> {
    let judge_with = |files| JudgedProgram::new(checked, built.with_files(files));
    let Some(named_files) = detect_named_files(checked, built)? else {
        return judge_with(&checked.problem.files);
    };
    let with_named_files = judge_with(&named_files)?;
    if with_named_files.results.summary.verdict == Verdict::Accepted {
        return Ok(with_named_files);
    }
    let with_problem_files = judge_with(&checked.problem.files)?;
    if with_problem_files.rank() > with_named_files.rank() {
        Ok(with_problem_files)
    } else {
        Ok(with_named_files)
    }
}

/// Explains why the program fails, inspects its source, and searches for a small fix for up to
/// `search_time`.
fn diagnose(evidence: &Evidence, search_time: Duration) -> Result<Diagnosis> {
    let mut diagnosis = evidence.explain(None)?;
    diagnosis.inspection = evidence.inspect(&diagnosis).unwrap_or_default();
    evidence.search(&mut diagnosis, search_time).unwrap_or_default();
    // A generated test's files are deleted before the pages are written, so copy the start of the
    // failed test into the diagnosis.
    if let Some(failure) = &mut diagnosis.failure {
        failure.outcome.stderr = scratch::without_paths(&failure.outcome.stderr);
        failure.test.answer = failure.test.answer.start()?.into();
        if evidence.setter.is_none() {
            failure.test.input = failure.test.input.start()?.into();
        }
    }
    Ok(diagnosis)
}
