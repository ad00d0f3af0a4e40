//! Gives each program of a class its mark, and judges no program twice.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use contest_files::MachineFault;
use contest_judge::UnprovenChecker;
use contest_problem::Verdict;
use contest_run::{interrupt, parallel};

use crate::builds::Builds;
use crate::class::Class;
use crate::file::{Content, Fault, File};
use crate::grading::Grading;
use crate::judging;
use crate::mark::Mark;
use crate::parts::{self, Part};
use crate::standings::Standings;
use crate::store::Store;
use crate::work::Work;

/// One more program has been judged.
pub struct Progress<'a> {
    /// How many have been.
    pub done: usize,
    /// How many there are.
    pub all: usize,
    /// Its path.
    pub file: &'a str,
    /// It has none if its problem is unclear, or if it could not be judged.
    pub verdict: Option<Verdict>,
}

/// A program, and all the files of its pupil.
struct Job<'a> {
    work: &'a Work,
    files: &'a [&'a File],
    /// It is the same for two programs that must get the same mark.
    key: u64,
}

impl<'a> Job<'a> {
    fn new(work: &'a Work, files: &'a [&'a File]) -> Self {
        let mut hasher = DefaultHasher::new();
        let source = work.file.source().map(|(language, bytes)| (language.name, bytes));
        (source, parts::in_reach(&work.file, files), work.tasks()).hash(&mut hasher);
        Job { work, files, key: hasher.finish() }
    }

    /// They are worked out when needed, since a folder of n sources has n² of them.
    fn parts(&self) -> Vec<Part<'a>> {
        parts::in_reach(&self.work.file, self.files)
    }
}

impl<'a> Grading<'a> {
    /// Judges the class's programs, and accounts for every file.
    pub fn grade(
        &mut self,
        class: Class,
        store: &Store,
        on_progress: impl Fn(Progress) + Sync,
    ) -> Result<Standings<'a>> {
        interrupt::catch()?;
        // The table needs each problem's maximum score, even if every mark comes from the store.
        for (at, task) in self.tasks.iter().enumerate() {
            if !task.problem.states_max_score
                && class
                    .work
                    .iter()
                    .any(|work| work.is_to_be_judged() && work.tasks().contains(&at))
            {
                let _ = self.ready(at);
            }
        }
        let files_of = |indices: Vec<usize>| {
            indices.into_iter().map(|index| &class.work[index].file).collect()
        };
        let by_pupil: Vec<Vec<&File>> = class.work_by_pupil().into_iter().map(files_of).collect();
        let mut jobs = Vec::new();
        for work in &class.work {
            let files = work.pupil().map_or(&[][..], |pupil| &by_pupil[pupil]);
            let is_source = work.is_to_be_judged() && work.file.source().is_some();
            jobs.push(if is_source { Some(Job::new(work, files)) } else { None });
        }
        self.mark_new(jobs.iter().flatten(), store, on_progress)?;

        let mark = |(work, job): (&Work, &Option<Job>)| match (&work.file.content, job) {
            (_, Some(job)) => Some(self.unless_contradicted(self.marks[&job.key].clone())),
            (Content::Unjudgeable(fault), _) if work.is_to_be_judged() => {
                Some(Mark::NotJudged(fault.clone()))
            }
            _ => None,
        };
        let marks = class.work.iter().zip(&jobs).map(mark).collect();
        let mut standings = Standings::new(self.tasks, class, marks)?;
        standings.find_doubts(|task, test| {
            self.ready(task).and_then(|ready| ready.is_confirmed(test)).unwrap_or(false)
        });
        interrupt::check()?;
        Ok(standings)
    }

    /// Marks one copy of each program that has no mark yet.
    fn mark_new<'b>(
        &mut self,
        jobs: impl Iterator<Item = &'b Job<'b>>,
        store: &Store,
        on_progress: impl Fn(Progress) + Sync,
    ) -> Result<()> {
        let mut seen = HashSet::new();
        let new: Vec<&Job> =
            jobs.filter(|job| !self.marks.contains_key(&job.key) && seen.insert(job.key)).collect();
        let done = AtomicUsize::new(0);
        // Only an interruption is an error: the rest of the class must go on.
        let finish = |job: &Job, mark: Result<Mark>| {
            interrupt::check()?;
            let mark = mark.unwrap_or_else(|error| Mark::NotJudged(Fault::Failed(error.into())));
            on_progress(Progress {
                done: done.fetch_add(1, Ordering::Relaxed) + 1,
                all: new.len(),
                file: &job.work.shown_path,
                verdict: mark.judged().map(|judged| judged.report.summary.verdict),
            });
            anyhow::Ok(mark)
        };
        let first_tries =
            parallel::map(self.context.jobs, &new, |job| match self.mark(store, job) {
                Err(error) if may_pass_later(&error) => Ok(None),
                mark => finish(job, mark).map(Some),
            })?;
        let mut marks = Vec::new();
        for (mark, job) in first_tries.into_iter().zip(&new) {
            marks.push((job.key, mark.map_or_else(|| finish(job, self.mark(store, job)), Ok)?));
        }
        self.marks.extend(marks);
        Ok(())
    }

    /// The mark that is stored, or else a new one.
    fn mark(&self, store: &Store, job: &Job) -> Result<Mark> {
        let (language, source) =
            job.work.file.source().ok_or_else(|| anyhow!("it is no source"))?;
        // A program that fails is tried on the other problems too, so each of them matters.
        let problems: Vec<u64> = (0..self.tasks.len()).map(|task| self.fingerprint(task)).collect();
        let settings = (self.context.sandbox.is_some(), self.search);
        let mut hasher = DefaultHasher::new();
        (job.key, language.toolchain()?, settings).hash(&mut hasher);
        let mut key_for = |problems: &[u64]| {
            problems.hash(&mut hasher);
            hasher.finish()
        };
        let own: Vec<u64> = job.work.tasks().iter().map(|&task| problems[task]).collect();
        let [own_key, wide_key] = [key_for(&own), key_for(&problems)];
        if let Some(mark) = store.get(own_key).or_else(|| store.get(wide_key)) {
            return Ok(mark);
        }
        let parts = job.parts();
        let mark =
            judging::judge(self, Builds::new(self, language, source, &parts)?, job.work.tasks())?;
        let is_accepted =
            mark.judged().is_some_and(|judged| judged.report.summary.verdict == Verdict::Accepted);
        store.put(if is_accepted { own_key } else { wide_key }, &mark);
        Ok(mark)
    }

    /// A problem that has turned out to give no marks takes back those that it gave.
    fn unless_contradicted(&self, mark: Mark) -> Mark {
        match mark.judged().and_then(|judged| self.contradiction(judged.task)) {
            Some(text) => Mark::NotJudged(Fault::Failed(anyhow!("{text}").into())),
            None => mark,
        }
    }
}

/// Another program may have filled the temporary folder, or may yet show that the checker works.
/// Such a program is run again at the end, alone.
fn may_pass_later(error: &anyhow::Error) -> bool {
    error.downcast_ref() == Some(&MachineFault::NoRoom) || error.is::<UnprovenChecker>()
}
