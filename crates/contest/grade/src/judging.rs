//! Judges one pupil's program on the task that it is for.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use contest_diagnose::{Diagnosis, Evidence, Report, files_that_suit, without_shadows};
use contest_judge::{CheckedProblem, Effort, Note, Outcome, Plan, Results, Summary, judge_all};
use contest_problem::Verdict;
use contest_run::{CompileError, NoGrader, Program, interrupt, scratch};

use crate::builds::Builds;
use crate::file::Fault;
use crate::grading::Grading;
use crate::mark::{Judged, Mark, Run};

/// `candidates` are the tasks that its name allows.
pub fn judge(grading: &Grading, mut builds: Builds, candidates: &[usize]) -> Result<Mark> {
    let passed = match candidates {
        [task] => vec![*task],
        _ => samples_passed(grading, &mut builds, candidates)?,
    };
    if let [task] = passed[..] {
        return Ok(Mark::Judged(Box::new(judge_for(grading, &mut builds, task)?)));
    }
    if let Ok(Err(error)) = builds.for_task(candidates[0])
        && error.may_need_other_compiler
    {
        let first_error = scratch::without_paths(error.first_error());
        return Ok(Mark::NotJudged(Fault::OtherCompiler(first_error)));
    }
    Ok(Mark::Unclear { passed })
}

/// Those of `tasks` whose samples it passes.
fn samples_passed(grading: &Grading, builds: &mut Builds, tasks: &[usize]) -> Result<Vec<usize>> {
    let mut passed = Vec::new();
    for &task in tasks {
        let program = match builds.for_task(task) {
            Ok(Ok(program)) => program,
            Err(error) if !error.is::<NoGrader>() => return Err(error),
            _ => continue,
        };
        let ready = grading.ready(task)?;
        let program = without_shadows(ready, &program)?.map_or(program, |(alone, _)| alone);
        let files = files_that_suit(ready, &program)?.unwrap_or(ready.problem.files.clone());
        let tests = ready.problem.distinguishing_tests();
        let outcomes = ready
            .judge(&program.with_files(&files))
            .until(&tests, |_, outcome| outcome.failed())?;
        if !outcomes.iter().any(Outcome::failed) {
            passed.push(task);
        }
    }
    Ok(passed)
}

fn judge_for(grading: &Grading, builds: &mut Builds, task: usize) -> Result<Judged> {
    let built = builds.for_task(task)?;
    let ready = grading.ready(task)?;
    let mut judged = match built {
        Ok(program) => run_tests(grading, &program, task)?,
        Err(error) => {
            let error = CompileError { messages: scratch::without_paths(&error.messages), ..error };
            without_runs(task, Summary::not_compiled(ready.problem.limits, error).into())
        }
    };
    judged.doubts = ready.doubts();
    judged.file_name = builds.file_name();
    // A program for another problem may pass a test or two by chance.
    let fails_first = judged.runs.iter().find_map(|(_, run)| run.as_ref()).is_some_and(Run::failed);
    if fails_first || judged.tests_failed() > judged.tests_passed() {
        // A problem that gives no marks says nothing of this program.
        let passes = |&other: &usize| {
            other != task
                && samples_passed(grading, builds, &[other]).is_ok_and(|passed| !passed.is_empty())
        };
        judged.passes_samples_of = (0..grading.tasks.len()).find(passes);
        interrupt::check()?;
    }
    Ok(judged)
}

fn without_runs(task: usize, report: Report) -> Judged {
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
    let ready = grading.ready(task)?;
    let built = without_shadows(ready, built)?.map_or(built.clone(), |(alone, _)| alone);
    let (program, results) = best_run(ready, &built)?;
    let is_short = results.summary.score.is_none_or(|(points, max_score)| points < max_score);
    let runs = results.runs();
    if is_short
        && let Some((_, refused)) = runs.iter().find(|(_, run)| run.note == Some(Note::Confined))
    {
        let last_line = refused.stderr.lines().last().unwrap_or_default();
        bail!("{}\n{last_line}", tr!("confinement-is-the-cause"));
    }
    // The mark stands even if the search for its cause fails.
    let diagnosis =
        diagnose(&Evidence::of(ready, &program, &results), grading.search).unwrap_or_default();
    interrupt::check()?;

    let runs = results.tests.iter().zip(&results.outcomes);
    let runs = runs.map(|(test, run)| (test.full_name(), run.as_ref().map(Run::of))).collect();
    // The advice on tests that were left out is to pass an option, which a pupil cannot.
    let summary = Summary { gave_up: false, ..results.summary };
    let points = match summary.score {
        Some((points, _)) => points,
        None if summary.verdict == Verdict::Accepted => grading.tasks[task].max_score(),
        None => 0.0,
    };
    let module_name = |path: &String| Some(Path::new(path).file_stem()?.to_str()?.to_lowercase());
    let linked =
        program.source.iter().flat_map(|source| &source.linked).filter_map(module_name).collect();
    Ok(Judged { points, runs, linked, ..without_runs(task, Report { summary, diagnosis }) })
}

/// The results with the files that the program names, or with the problem's if those are better:
/// the file that was taken for its output may be only a log.
fn best_run<'a>(ready: &'a CheckedProblem, built: &Program) -> Result<(Program, Results<'a>)> {
    let run = |files| {
        let program = built.with_files(files);
        let plan = Plan { effort: Effort::ForAMark, ..Plan::for_points(&ready.problem.tests) };
        let results = judge_all(ready, &program, &plan, |_, _| ())?;
        anyhow::Ok((program, results))
    };
    let Some(own_files) = files_that_suit(ready, built)? else { return run(&ready.problem.files) };
    let with_own = run(&own_files)?;
    if with_own.1.summary.verdict == Verdict::Accepted {
        return Ok(with_own);
    }
    let as_set = run(&ready.problem.files)?;
    let standing = |results: &Results| {
        (results.summary.score, results.runs().iter().filter(|(_, run)| !run.failed()).count())
    };
    Ok(if standing(&as_set.1) > standing(&with_own.1) { as_set } else { with_own })
}

fn diagnose(evidence: &Evidence, search: Duration) -> Result<Diagnosis> {
    let mut diagnosis = evidence.explain(None)?;
    diagnosis.inspection = evidence.inspect(&diagnosis).unwrap_or_default();
    evidence.search(&mut diagnosis, search).unwrap_or_default();
    // A test that was made is gone by the time that the pages are written.
    if let Some(failure) = &mut diagnosis.failure {
        failure.outcome.stderr = scratch::without_paths(&failure.outcome.stderr);
        failure.test.answer = failure.test.answer.start()?.into();
        if evidence.setter.is_none() {
            failure.test.input = failure.test.input.start()?.into();
        }
    }
    Ok(diagnosis)
}
