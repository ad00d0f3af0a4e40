//! Gives each program of a class its *mark* (the result of judging it), in parallel.
//!
//! No program is judged twice: identical programs share one mark, and the [`Store`] keeps marks
//! between runs.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, anyhow};
use contest_files::MachineFault;
use contest_judge::UnprovenChecker;
use contest_problem::Verdict;
use contest_run::{Language, interrupt, parallel};

use crate::builds::Builds;
use crate::class::Class;
use crate::file::{Content, JudgingFault, UploadedFile};
use crate::grading::Grading;
use crate::judging;
use crate::mark::Mark;
use crate::standings::Standings;
use crate::store::Store;
use crate::submission::Submission;
use crate::support_files::{self, SupportFile};

/// A progress report, sent each time a program has been judged.
pub struct GradingProgress<'a> {
    /// How many programs have been judged, including this one.
    pub done: usize,
    /// How many programs there are to judge.
    pub all: usize,
    /// The program's path, as the results show it.
    pub file: &'a str,
    /// The verdict, unless the program's problem is unclear or it could not be judged.
    pub verdict: Option<Verdict>,
}

/// A program to be judged.
struct MarkingJob<'a> {
    submission: &'a Submission,
    /// All the files of the same pupil, some of which the program may import.
    pupil_files: &'a [&'a UploadedFile],
    /// A hash that is the same for two programs that must get the same mark.
    key: u64,
}

impl<'a> MarkingJob<'a> {
    /// Gives `None` unless the submission is a source that is to be judged.
    fn new(submission: &'a Submission, pupil_files: &'a [&'a UploadedFile]) -> Option<Self> {
        if !submission.is_to_be_judged() {
            return None;
        }
        let (language, source) = submission.file.source()?;
        let support_files = support_files::candidates_for(&submission.file, pupil_files);
        let mut hasher = DefaultHasher::new();
        (language.name, source, support_files, submission.tasks()).hash(&mut hasher);
        Some(MarkingJob { submission, pupil_files, key: hasher.finish() })
    }

    /// Returns the files that the program may import or include. They are recomputed and not
    /// stored, since in a folder of n sources each job would hold n of them.
    fn support_files(&self) -> Vec<SupportFile<'a>> {
        support_files::candidates_for(&self.submission.file, self.pupil_files)
    }
}

/// The two keys under which a program's mark may be stored. A key is a hash of everything that the
/// mark depends on.
struct StoreKeys {
    /// The key if the program is accepted. It covers only the problems that the program's path
    /// allows.
    if_accepted: u64,
    /// The key otherwise. It covers all the problems, since a failing program is tried on the
    /// others too.
    if_failed: u64,
}

impl<'a> Grading<'a> {
    /// Judges the class's programs, decides what becomes of every file, and returns the results
    /// table.
    pub fn grade(
        &mut self,
        class: Class,
        store: &Store,
        on_progress: impl Fn(GradingProgress) + Sync,
    ) -> Result<Standings<'a>> {
        // From here on, Ctrl-C sets a flag, which `interrupt::check` turns into an error.
        interrupt::catch()?;
        self.find_max_scores(&class);
        let marks = self.mark_class(&class, store, on_progress)?;
        let mut standings = Standings::new(self.tasks, class, marks)?;
        // Look for signs that a problem is itself wrong, such as a test that everybody fails.
        standings.find_doubts(|task, test| {
            self.checked_problem(task)
                .and_then(|problem| problem.is_confirmed(test))
                .unwrap_or(false)
        });
        interrupt::check()?;
        Ok(standings)
    }

    /// Builds each problem in use that does not state its maximum score, since building finds that
    /// score. The table needs it even if every mark comes from the store.
    fn find_max_scores(&self, class: &Class) {
        for (index, task) in self.tasks.iter().enumerate() {
            let may_be_for_task = |submission: &Submission| {
                submission.is_to_be_judged() && submission.tasks().contains(&index)
            };
            if !task.problem.states_max_score && class.submissions.iter().any(may_be_for_task) {
                // Any error is reported later, when a program is judged on this problem.
                let _ = self.checked_problem(index);
            }
        }
    }

    /// Returns the marks, indexed like `class.submissions`, with `None` for a file that is not to
    /// be judged.
    fn mark_class(
        &mut self,
        class: &Class,
        store: &Store,
        on_progress: impl Fn(GradingProgress) + Sync,
    ) -> Result<Vec<Option<Mark>>> {
        let mut files_by_pupil: Vec<Vec<&UploadedFile>> = Vec::new();
        for files in class.files_by_pupil() {
            files_by_pupil.push(files.iter().map(|&file| &class.submissions[file].file).collect());
        }
        let mut jobs = Vec::new();
        for submission in &class.submissions {
            let pupil_files = submission.pupil().map_or(&[][..], |pupil| &files_by_pupil[pupil]);
            jobs.push(MarkingJob::new(submission, pupil_files));
        }
        self.mark_new_programs(jobs.iter().flatten(), store, on_progress)?;

        let mut marks = Vec::new();
        for (submission, job) in class.submissions.iter().zip(&jobs) {
            marks.push(match (&submission.file.content, job) {
                (_, Some(job)) => Some(self.unless_contradicted(self.marks[&job.key].clone())),
                (Content::Unjudgeable(fault), None) if submission.is_to_be_judged() => {
                    Some(Mark::NotJudged(fault.clone()))
                }
                _ => None,
            });
        }
        Ok(marks)
    }

    /// Judges each distinct program that is not in `self.marks` yet, and adds its mark there.
    fn mark_new_programs<'b>(
        &mut self,
        jobs: impl Iterator<Item = &'b MarkingJob<'b>>,
        store: &Store,
        on_progress: impl Fn(GradingProgress) + Sync,
    ) -> Result<()> {
        let mut seen = HashSet::new();
        let new_jobs: Vec<&MarkingJob> =
            jobs.filter(|job| !self.marks.contains_key(&job.key) && seen.insert(job.key)).collect();
        let tracker =
            ProgressTracker { finished: AtomicUsize::new(0), total: new_jobs.len(), on_progress };
        let first_pass = parallel::map(self.context.jobs, &new_jobs, |job| {
            match self.stored_or_new_mark(store, job) {
                Err(error) if may_succeed_later(&error) => Ok(None),
                result => tracker.finish(job, result).map(Some),
            }
        })?;
        // Retry the postponed jobs, which gave `None`, one at a time.
        let mut marks = Vec::new();
        for (mark, job) in first_pass.into_iter().zip(&new_jobs) {
            let mark = match mark {
                Some(mark) => mark,
                None => tracker.finish(job, self.stored_or_new_mark(store, job))?,
            };
            marks.push((job.key, mark));
        }
        self.marks.extend(marks);
        Ok(())
    }

    fn stored_or_new_mark(&self, store: &Store, job: &MarkingJob) -> Result<Mark> {
        let (language, source) =
            job.submission.file.source().ok_or_else(|| anyhow!("it is no source"))?;
        let keys = self.store_keys(job, language)?;
        if let Some(mark) = store.get(keys.if_accepted).or_else(|| store.get(keys.if_failed)) {
            return Ok(mark);
        }
        let support_files = job.support_files();
        let builds = Builds::new(self, language, source, &support_files)?;
        let mark = judging::judge(self, builds, job.submission.tasks())?;
        let is_accepted = mark.judged().is_some_and(|judged| judged.verdict() == Verdict::Accepted);
        store.put(if is_accepted { keys.if_accepted } else { keys.if_failed }, &mark);
        Ok(mark)
    }

    fn store_keys(&self, job: &MarkingJob, language: &'static Language) -> Result<StoreKeys> {
        let all_problems: Vec<u64> =
            (0..self.tasks.len()).map(|task| self.fingerprint(task)).collect();
        let candidates: Vec<u64> =
            job.submission.tasks().iter().map(|&task| all_problems[task]).collect();
        let settings = (self.context.sandbox.is_some(), self.search_time);
        let mut hasher = DefaultHasher::new();
        (job.key, language.toolchain()?, settings, candidates).hash(&mut hasher);
        let if_accepted = hasher.finish();
        all_problems.hash(&mut hasher);
        Ok(StoreKeys { if_accepted, if_failed: hasher.finish() })
    }

    /// Returns `mark`, or "not judged" if the mark's problem has since turned out to be
    /// inconsistent.
    fn unless_contradicted(&self, mark: Mark) -> Mark {
        match mark.judged().and_then(|judged| self.contradiction(judged.task)) {
            Some(text) => Mark::NotJudged(JudgingFault::Failed(anyhow!("{text}").into())),
            None => mark,
        }
    }
}

/// Counts the finished jobs of all threads, and reports each.
struct ProgressTracker<F> {
    finished: AtomicUsize,
    total: usize,
    on_progress: F,
}

impl<F: Fn(GradingProgress)> ProgressTracker<F> {
    /// Reports that `job` is done, and returns its mark. Fails only on Ctrl-C. Any other error
    /// becomes a "not judged" mark, so that the rest of the class is still graded.
    fn finish(&self, job: &MarkingJob, result: Result<Mark>) -> Result<Mark> {
        interrupt::check()?;
        let mark =
            result.unwrap_or_else(|error| Mark::NotJudged(JudgingFault::Failed(error.into())));
        (self.on_progress)(GradingProgress {
            done: self.finished.fetch_add(1, Ordering::Relaxed) + 1,
            all: self.total,
            file: &job.submission.shown_path,
            verdict: mark.judged().map(|judged| judged.verdict()),
        });
        Ok(mark)
    }
}

/// Whether to retry the program alone, after all the others. The programs running beside it may
/// have filled the disk. Or the checker has accepted no output so far, and a later program may show
/// that the checker works.
fn may_succeed_later(error: &anyhow::Error) -> bool {
    error.downcast_ref() == Some(&MachineFault::NoRoom) || error.is::<UnprovenChecker>()
}
