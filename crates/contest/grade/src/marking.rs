//! Judges the programs of a class.

use std::collections::HashMap;
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use contest_judge::languages::Language;
use contest_judge::wording::error_text;
use contest_judge::{
    CompileError, Effort, Judge, Jury, Plan, Program, Report, Sandbox, interrupt, parallel, scratch,
};
use contest_problem::{SAMPLES, TestGroup, Verdict};
use serde::{Deserialize, Serialize};

use crate::class::Work;
use crate::store::{Store, fingerprint};
use crate::tasks::Task;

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

pub struct Marker<'a> {
    pub tasks: &'a [Task],
    pub sandbox: Option<Arc<Sandbox>>,
    pub store: Store,
    pub jobs: usize,
    /// How long to look for a small change that puts a program right.
    pub search: Duration,
}

/// What is worked out once for each task, and only if it is needed.
#[derive(Default)]
struct Prepared {
    fingerprint: OnceLock<Result<u64, String>>,
    jury: OnceLock<Result<Jury, String>>,
}

struct Session<'a> {
    marker: &'a Marker<'a>,
    prepared: Vec<Prepared>,
}

impl Marker<'_> {
    /// A mark for each piece of work. `on_marked` hears how many programs are done, and of how many.
    pub fn mark_all(
        &self,
        work: &[Work],
        on_marked: impl Fn(usize, usize, &Work, &Mark) + Sync,
    ) -> Result<Vec<Mark>> {
        interrupt::catch()?;
        let session = Session {
            marker: self,
            prepared: self.tasks.iter().map(|_| Prepared::default()).collect(),
        };
        // Copies of one program share one mark, whoever handed them in.
        let mut distinct = Vec::new();
        let mut known = HashMap::new();
        let indices = work.iter().map(|one| {
            let Work { submission, tasks, .. } = one;
            *known
                .entry((
                    submission.source.as_ref().map(|(language, bytes)| (language.name, bytes)),
                    tasks,
                ))
                .or_insert_with(|| {
                    distinct.push(one);
                    distinct.len() - 1
                })
        });
        let indices: Vec<usize> = indices.collect();
        let done = AtomicUsize::new(0);
        let finish = |one: &Work, mark: Mark| {
            on_marked(done.fetch_add(1, Ordering::Relaxed) + 1, distinct.len(), one, &mark);
            mark
        };
        let marks = parallel::map(self.jobs, &distinct, |one: &&Work| {
            Ok(session.mark(one, false)?.map(|mark| finish(one, mark)))
        })?;
        let alone = |(mark, one): (Option<Mark>, &&Work)| match mark {
            Some(mark) => Ok(mark),
            None => Ok(finish(
                one,
                session.mark(one, true)?.unwrap_or(Mark::NotJudged(scratch::full())),
            )),
        };
        let marks: Vec<Mark> =
            marks.into_iter().zip(&distinct).map(alone).collect::<Result<_>>()?;
        Ok(indices.into_iter().map(|index| marks[index].clone()).collect())
    }
}

impl Session<'_> {
    /// Only an interruption is an error: the rest of the class must go on. There is no mark if
    /// the temporary folder filled up meanwhile, which may have been another program's doing.
    fn mark(&self, work: &Work, is_alone: bool) -> Result<Option<Mark>> {
        let store = &self.marker.store;
        let times_full = scratch::times_full();
        let is_sure = || is_alone || scratch::times_full() == times_full;
        let marked = || {
            let (language, source) =
                work.submission.source.as_ref().map_err(|reason| anyhow!("{reason}"))?;
            let problems: Vec<_> = work
                .tasks
                .iter()
                .map(|&task| Ok((task, self.fingerprint(task)?)))
                .collect::<Result<_>>()?;
            let settings =
                (self.marker.sandbox.is_some(), self.marker.search, self.marker.tasks.len());
            let key = (language.name, language.toolchain()?, source, problems, settings);
            if let Some(mark) = store.get(&key) {
                return Ok(mark);
            }
            let mark = self.judge(language, source, &work.tasks)?;
            if is_sure() {
                store.put(&key, &mark);
            }
            anyhow::Ok(mark)
        };
        let mark = marked().unwrap_or_else(|error| Mark::NotJudged(error_text(&error)));
        interrupt::check()?;
        Ok(is_sure().then_some(mark))
    }

    fn fingerprint(&self, task: usize) -> Result<u64> {
        let work_out =
            || fingerprint(&self.marker.tasks[task].problem).map_err(|error| error_text(&error));
        self.prepared[task].fingerprint.get_or_init(work_out).clone().map_err(anyhow::Error::msg)
    }

    fn jury(&self, task: usize) -> Result<&Jury> {
        let Marker { tasks, sandbox, jobs, .. } = self.marker;
        let prepare = || match &tasks[task].fault {
            Some(fault) => Err(fault.clone()),
            None => Jury::new(tasks[task].problem.clone(), sandbox, *jobs)
                .map_err(|error| error_text(&error)),
        };
        self.prepared[task].jury.get_or_init(prepare).as_ref().map_err(|fault| anyhow!("{fault}"))
    }

    fn judge(
        &self,
        language: &'static Language,
        source: &[u8],
        candidates: &[usize],
    ) -> Result<Mark> {
        // The pupil's own file name never reaches a command line.
        let folder = scratch::folder()?;
        let path = folder.path().join("solution").with_extension(language.extensions[0]);
        fs::write(&path, source).with_context(scratch::full)?;
        let limits = |task: usize| self.marker.tasks[task].problem.limits;
        let compile = |task| {
            contest_judge::compile(&path, language, limits(task), self.marker.sandbox.clone(), 1)
        };
        let program = compile(candidates[0])?;
        let task = match (candidates, &program) {
            ([task], _) => Some(*task),
            (_, Ok(program)) => self.task_by_samples(candidates, program)?,
            _ => None,
        };
        let Some(task) = task else { return Ok(Mark::Unclear) };
        // Some runtimes are told the memory limit when they are built.
        let program = if limits(task).memory == limits(candidates[0]).memory {
            program
        } else {
            compile(task)?
        };
        Ok(Mark::Judged(Box::new(self.judge_for(task, program)?)))
    }

    /// A judge that gives the program the files which it turns out to need.
    fn judge_on<'t>(
        &'t self,
        task: usize,
        tests: &'t TestGroup,
        program: &Program,
    ) -> Result<Judge<'t>> {
        let plan = Plan {
            tests,
            random_tests: &[],
            jobs: 1,
            effort: Effort::EveryPoint,
            always_stress: false,
            shows_progress: false,
        };
        let mut judge = Judge::new(self.jury(task)?, plan, program.clone());
        judge.use_files_needed()?;
        Ok(judge)
    }

    /// The only one of `candidates` whose samples it passes.
    fn task_by_samples(&self, candidates: &[usize], program: &Program) -> Result<Option<usize>> {
        let mut passed = Vec::new();
        for &task in candidates {
            let problem = &self.jury(task)?.problem;
            let samples = Some(problem.samples()).filter(|samples| !samples.is_empty());
            let samples =
                samples.unwrap_or(problem.test_set().into_iter().take(FIRST_TESTS).collect());
            let samples = TestGroup::unscored(SAMPLES, samples.into_iter().cloned().collect());
            passed.extend(self.judge_on(task, &samples, program)?.passes_all()?.then_some(task));
        }
        Ok((passed.len() == 1).then(|| passed[0]))
    }

    fn judge_for(&self, task: usize, program: Result<Program, CompileError>) -> Result<Judged> {
        let own = &self.marker.tasks[task];
        let program = match program {
            Ok(program) => program,
            Err(error) => {
                return Ok(Judged {
                    task,
                    points: 0.0,
                    report: Report::not_compiled(own.problem.limits, error),
                    seems_for: None,
                });
            }
        };
        let mut judge = self.judge_on(task, &self.jury(task)?.problem.tests, &program)?;
        let mut report = judge.test(|_, _| ())?;
        // The mark stands even if the search for its cause fails.
        let _ = judge
            .explain(&mut report)
            .and_then(|()| judge.inspect(&mut report))
            .and_then(|()| judge.search(&mut report, self.marker.search));
        interrupt::check()?;
        // Its advice is to pass an option, which a pupil cannot.
        report.gave_up = false;
        let is_lost = judge
            .results()
            .first()
            .is_some_and(|(_, first)| first.failed() && first.verdict != Verdict::TimeLimit);
        let others: Vec<usize> =
            (0..self.marker.tasks.len()).filter(|&other| is_lost && other != task).collect();
        let seems_for = self.task_by_samples(&others, &program).unwrap_or(None);
        let all_or_nothing =
            if report.verdict == Verdict::Accepted { own.most_points() } else { 0.0 };
        Ok(Judged {
            task,
            points: report.score.map_or(all_or_nothing, |(points, _)| points),
            report,
            seems_for,
        })
    }
}
