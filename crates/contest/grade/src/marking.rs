//! Judges the programs of a class.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use contest_diagnose::wording::error_text;
use contest_diagnose::{Diagnosis, Evidence, Report, with_files_needed};
use contest_judge::{
    Note, Plan, Reach, ReadyProblem, Results, Summary, UnprovenChecker, judge_all,
};
use contest_problem::{MachineFault, Verdict, tr};
use contest_run::tokens::Syntax;
use contest_run::{
    CompileError, Language, NoGrader, Program, Sandbox, Source, interrupt, parallel, scratch,
};
use serde::{Deserialize, Serialize};

use crate::store::Store;
use crate::tasks::Task;
use crate::upload::Part;
use crate::work::Work;

/// These stand in for the samples of a problem that has none.
const FIRST_TESTS: usize = 3;

#[derive(Clone, Serialize, Deserialize)]
pub enum Mark {
    Judged(Box<Judged>),
    /// Nothing says which problem it is for.
    Unclear,
    /// It is not the pupil's fault, and this is the reason.
    NotJudged(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Judged {
    pub task: usize,
    pub points: f64,
    pub report: Report,
    /// It failed its task's first test, and passes the samples of this one.
    pub seems_for: Option<usize>,
}

impl Mark {
    /// The greater of two is the better mark.
    pub(crate) fn standing(&self) -> Option<(f64, bool)> {
        let Mark::Judged(judged) = self else { return None };
        Some((judged.points, judged.report.summary.verdict == Verdict::Accepted))
    }
}

pub struct Grading<'a> {
    pub tasks: &'a [Task],
    pub sandbox: Option<Arc<Sandbox>>,
    pub store: Store,
    pub jobs: usize,
    /// How long to look for a small change that puts a program right.
    pub search: Duration,
    /// It hears what the coach should know about a problem.
    pub warn: fn(&str),
}

/// What is worked out once for each task, and only if it is needed.
#[derive(Default)]
struct Prepared {
    fingerprint: OnceLock<Result<u64, String>>,
    ready: OnceLock<Result<ReadyProblem, String>>,
}

struct Session<'a> {
    grading: &'a Grading<'a>,
    prepared: Vec<Prepared>,
}

type Build = Result<Program, CompileError>;

/// One source, built for each task that needs a build of its own.
struct Builds<'a> {
    tasks: &'a [Task],
    compile: &'a dyn Fn(usize) -> Result<Build>,
    done: RefCell<Vec<(usize, Build)>>,
}

impl Builds<'_> {
    fn for_task(&self, task: usize) -> Result<Build> {
        // Some runtimes are told the memory limit when they are built.
        let is_alike = |other: usize| {
            let [a, b] = [task, other].map(|at| &self.tasks[at].problem);
            task == other
                || a.limits.memory == b.limits.memory
                    && a.graders.is_empty()
                    && b.graders.is_empty()
        };
        if let Some((_, build)) = self.done.borrow().iter().find(|(other, _)| is_alike(*other)) {
            return Ok(build.clone());
        }
        let build = (self.compile)(task)?;
        self.done.borrow_mut().push((task, build.clone()));
        Ok(build)
    }
}

impl Grading<'_> {
    /// A mark for each piece of work. `on_marked` hears how many programs are done, and of how many.
    pub fn mark_all(
        &self,
        work: &[Work],
        on_marked: impl Fn(usize, usize, &Work, &Mark) + Sync,
    ) -> Result<Vec<Mark>> {
        interrupt::catch()?;
        let session = Session {
            grading: self,
            prepared: self.tasks.iter().map(|_| Prepared::default()).collect(),
        };
        // The table needs each problem's most, even if every mark comes from the store.
        for (at, task) in self.tasks.iter().enumerate() {
            if !task.problem.states_its_most && work.iter().any(|one| one.tasks.contains(&at)) {
                let _ = session.ready(at);
            }
        }
        let (distinct, indices) = without_copies(work);
        let done = AtomicUsize::new(0);
        // Only an interruption is an error: the rest of the class must go on.
        let finish = |one: &Work, mark: Result<Mark>| {
            interrupt::check()?;
            let mark = mark.unwrap_or_else(|error| Mark::NotJudged(error_text(&error)));
            on_marked(done.fetch_add(1, Ordering::Relaxed) + 1, distinct.len(), one, &mark);
            anyhow::Ok(mark)
        };
        let first_tries = parallel::map(self.jobs, &distinct, |one| match session.mark(one) {
            // Another program may have filled the temporary folder, or may yet show that the
            // checker works. So this one is run again at the end, alone.
            Err(error)
                if error.downcast_ref() == Some(&MachineFault::NoRoom)
                    || error.is::<UnprovenChecker>() =>
            {
                Ok(None)
            }
            mark => finish(one, mark).map(Some),
        })?;
        let mut marks = Vec::new();
        for (mark, one) in first_tries.into_iter().zip(&distinct) {
            marks.push(match mark {
                Some(mark) => mark,
                None => finish(one, session.mark(one))?,
            });
        }
        Ok(indices.into_iter().map(|index| marks[index].clone()).collect())
    }
}

/// Copies of one program share one mark, whoever handed them in. This gives one of each program,
/// and for each piece of work the index of its program.
fn without_copies(work: &[Work]) -> (Vec<&Work>, Vec<usize>) {
    let mut distinct = Vec::new();
    let mut indices = Vec::new();
    let mut known = HashMap::new();
    for one in work {
        let source = one.submission.source.as_ref().map(|(language, bytes)| (language.name, bytes));
        let index =
            *known.entry((source, &one.submission.parts, &one.tasks)).or_insert(distinct.len());
        if index == distinct.len() {
            distinct.push(one);
        }
        indices.push(index);
    }
    (distinct, indices)
}

impl Session<'_> {
    fn mark(&self, work: &Work) -> Result<Mark> {
        let Grading { store, sandbox, search, tasks, .. } = self.grading;
        let (language, source) =
            work.submission.source.as_ref().map_err(|reason| anyhow!("{reason}"))?;
        let mut problems = Vec::new();
        for &task in &work.tasks {
            let problem = &tasks[task].problem;
            problems.push((
                task,
                self.fingerprint(task)?,
                format!("{:?}", (problem.limits, &problem.files)),
            ));
        }
        let settings = (sandbox.is_some(), search, tasks.len());
        let key = (
            language.name,
            language.toolchain()?,
            source,
            &work.submission.parts,
            problems,
            settings,
        );
        if let Some(mark) = store.get(&key) {
            return Ok(mark);
        }
        let parts = &work.submission.parts[..];
        let mut mark = self.judge(language, source, parts, &work.tasks)?;
        // A file of the pupil's may hide a module of Python's own, which was the one meant.
        if language.syntax == Syntax::Python
            && !parts.is_empty()
            && mark.standing().is_none_or(|(_, is_accepted)| !is_accepted)
        {
            let alone = self.judge(language, source, &[], &work.tasks)?;
            if alone.standing() > mark.standing() {
                mark = alone;
            }
        }
        store.put(&key, &mark);
        Ok(mark)
    }

    fn fingerprint(&self, task: usize) -> Result<u64> {
        let work_out =
            || self.grading.tasks[task].problem.fingerprint().map_err(|error| error_text(&error));
        self.prepared[task].fingerprint.get_or_init(work_out).clone().map_err(anyhow::Error::msg)
    }

    fn ready(&self, task: usize) -> Result<&ReadyProblem> {
        let prepare =
            || self.prepare(&self.grading.tasks[task]).map_err(|error| error_text(&error));
        self.prepared[task].ready.get_or_init(prepare).as_ref().map_err(|fault| anyhow!("{fault}"))
    }

    fn prepare(&self, task: &Task) -> Result<ReadyProblem> {
        let Grading { sandbox, jobs, warn, .. } = self.grading;
        if let Some(fault) = &task.fault {
            bail!("{fault}");
        }
        let mut ready = ReadyProblem::new(task.problem.clone(), sandbox, *jobs)?;
        if let Some(warning) = ready.try_out(Reach::FewTests, sandbox, *jobs)? {
            warn(&format!("{}: {warning}", task.title));
        }
        task.tried_most.get_or_init(|| ready.problem.full_score());
        Ok(ready)
    }

    fn judge(
        &self,
        language: &'static Language,
        source: &[u8],
        parts: &[Part],
        candidates: &[usize],
    ) -> Result<Mark> {
        // The pupil's own file name never reaches a command line.
        let folder = scratch::folder()?;
        for part in parts {
            scratch::write(&folder.path().join(&part.name), &part.bytes.clone().into())?;
        }
        let has_part =
            |name: &str| parts.iter().any(|part| part.name.to_lowercase().starts_with(name));
        let name = if has_part("solution.") { "solution_main" } else { "solution" };
        let path = folder.path().join(name).with_extension(language.extensions[0]);
        scratch::write(&path, &source.into())?;
        let folder = Arc::new(folder);
        let compile = |task: usize| {
            let problem = &self.grading.tasks[task].problem;
            let mut source =
                Source::read(&path, language, problem.limits, self.grading.sandbox.clone())?;
            if !parts.is_empty() {
                source = source.among(folder.clone());
                source.linked = parts
                    .iter()
                    .filter(|part| part.is_linked)
                    .map(|part| part.name.clone())
                    .collect();
            }
            contest_run::compile(&source.with_graders(&problem.graders)?, 1)
        };
        let builds =
            Builds { tasks: self.grading.tasks, compile: &compile, done: RefCell::default() };
        let task = match candidates {
            [task] => Some(*task),
            _ => self.task_by_samples(candidates, &builds)?,
        };
        let Some(task) = task else { return Ok(Mark::Unclear) };
        Ok(Mark::Judged(Box::new(self.judge_for(task, &builds)?)))
    }

    /// The only one of `candidates` whose samples it passes.
    fn task_by_samples(&self, candidates: &[usize], builds: &Builds) -> Result<Option<usize>> {
        let mut passed = Vec::new();
        for &task in candidates {
            let program = match builds.for_task(task) {
                Ok(Ok(program)) => program,
                Err(error) if !error.is::<NoGrader>() => return Err(error),
                _ => continue,
            };
            let ready = self.ready(task)?;
            let mut samples = ready.problem.samples();
            if samples.is_empty() {
                samples.extend(ready.problem.test_set().into_iter().take(FIRST_TESTS));
            }
            let program = with_files_needed(ready, &program)?;
            if ready.judge(&program, 1).first_failure(&samples)?.is_none() {
                passed.push(task);
            }
        }
        Ok((passed.len() == 1).then(|| passed[0]))
    }

    fn judge_for(&self, task: usize, builds: &Builds) -> Result<Judged> {
        let own = &self.grading.tasks[task];
        let built = match builds.for_task(task)? {
            Ok(program) => program,
            Err(error) => {
                let report = Summary::not_compiled(own.problem.limits, error).into();
                return Ok(Judged { task, points: 0.0, report, seems_for: None });
            }
        };
        let ready = self.ready(task)?;
        let judge = |program: &Program| {
            judge_all(ready, program, &Plan::for_points(&ready.problem.tests), 1, |_, _| ())
        };
        let mut program = with_files_needed(ready, &built)?;
        let mut results = judge(&program)?;
        // The file that was taken for its output may be only a log.
        if program.files != ready.problem.files && results.summary.verdict != Verdict::Accepted {
            let plain = built.with_files(&ready.problem.files);
            let other = judge(&plain)?;
            let standing = |results: &Results| {
                (
                    results.summary.score,
                    results.runs().iter().filter(|(_, one)| !one.failed()).count(),
                )
            };
            if standing(&other) > standing(&results) {
                program = plain;
                results = other;
            }
        }
        let is_short = results.summary.score.is_none_or(|(points, most)| points < most);
        if is_short
            && let Some((_, refused)) =
                results.runs().iter().find(|(_, one)| one.note == Some(Note::Confined))
        {
            bail!(
                "{}\n{}",
                tr!("confinement-is-the-cause"),
                refused.stderr.lines().last().unwrap_or_default()
            );
        }
        let evidence = Evidence::of(ready, ready.judge(&program, 1), &results);
        // The mark stands even if the search for its cause fails.
        let diagnosis = diagnose(&evidence, self.grading.search).unwrap_or_default();
        interrupt::check()?;

        let mut seems_for = None;
        if results
            .runs()
            .first()
            .is_some_and(|(_, first)| first.failed() && first.verdict != Verdict::TimeLimit)
        {
            let others: Vec<usize> =
                (0..self.grading.tasks.len()).filter(|&other| other != task).collect();
            seems_for = self.task_by_samples(&others, builds).unwrap_or(None);
        }
        // The advice on tests that were left out is to pass an option, which a pupil cannot.
        let summary = Summary { gave_up: false, ..results.summary };
        let all_or_nothing =
            if summary.verdict == Verdict::Accepted { own.most_points() } else { 0.0 };
        let points = summary.score.map_or(all_or_nothing, |(points, _)| points);
        Ok(Judged { task, points, report: Report { summary, diagnosis }, seems_for })
    }
}

fn diagnose(evidence: &Evidence, search: Duration) -> Result<Diagnosis> {
    let mut diagnosis = evidence.explain(None)?;
    diagnosis.inspection = evidence.inspect(&diagnosis).unwrap_or_default();
    evidence.search(&mut diagnosis, search).unwrap_or_default();
    // A test that was made is gone by the time that the pages are written.
    if let Some(failure) = &mut diagnosis.failure {
        failure.test.answer = failure.test.answer.start()?.into();
        if evidence.setter.is_none() {
            failure.test.input = failure.test.input.start()?.into();
        }
    }
    Ok(diagnosis)
}
