//! Which attempts count, and the points that they bring.

use contest_problem::{Verdict, rounded, tr};

use crate::class::Class;
use crate::mark::{Judged, Mark};
use crate::tasks::Task;
use crate::work::Work;

pub type Attempt<'a> = (&'a Work, &'a Mark);

pub struct Standings<'a> {
    pub tasks: &'a [Task],
    pub class: &'a Class,
    /// The tasks that have a column.
    pub columns: Vec<usize>,
    attempts: Vec<Attempt<'a>>,
}

/// The task that an attempt is for, if that is known.
pub fn task_of((work, mark): &Attempt) -> Option<usize> {
    match mark {
        Mark::Judged(judged) => Some(judged.task),
        _ => (work.tasks.len() == 1).then(|| work.tasks[0]),
    }
}

impl<'a> Standings<'a> {
    /// `marks` are in the order of the class's work.
    pub fn new(tasks: &'a [Task], class: &'a Class, marks: &'a [Mark]) -> Self {
        let attempts: Vec<Attempt> = class.work.iter().zip(marks).collect();
        let is_set = |&task: &usize| {
            !tasks[task].labels.is_empty() || attempts.iter().any(|one| task_of(one) == Some(task))
        };
        Standings { tasks, class, columns: (0..tasks.len()).filter(is_set).collect(), attempts }
    }

    pub fn attempts_of(&self, pupil: usize) -> impl Iterator<Item = &Attempt<'a>> {
        self.attempts.iter().filter(move |(work, _)| work.pupil == Some(pupil))
    }

    pub fn judged(&self, pupil: usize) -> impl Iterator<Item = (&'a Work, &'a Judged)> {
        self.attempts_of(pupil).filter_map(|&(work, mark)| {
            if let Mark::Judged(judged) = mark { Some((work, &**judged)) } else { None }
        })
    }

    /// The attempt that counts: the first of the best.
    pub fn best(&self, pupil: usize, task: usize) -> Option<(&'a Work, &'a Judged)> {
        let worth =
            |judged: &Judged| (judged.points, judged.report.summary.verdict == Verdict::Accepted);
        let attempts = self.judged(pupil).filter(|(_, judged)| judged.task == task);
        attempts.reduce(|best, other| if worth(other.1) > worth(best.1) { other } else { best })
    }

    pub fn counts(&self, work: &Work, judged: &Judged) -> bool {
        work.pupil
            .and_then(|pupil| self.best(pupil, judged.task))
            .is_some_and(|(best, _)| std::ptr::eq(best, work))
    }

    /// `None` if a file that was not judged might have earned more.
    pub fn points(&self, pupil: usize, task: usize) -> Option<f64> {
        let points = self.best(pupil, task).map_or(0.0, |(_, judged)| judged.points);
        let might_be_it = |(work, mark): &Attempt| {
            matches!(mark, Mark::NotJudged(_)) && work.tasks.contains(&task)
        };
        (points >= self.tasks[task].most_points() || !self.attempts_of(pupil).any(might_be_it))
            .then_some(points)
    }

    pub fn total(&self, pupil: usize) -> f64 {
        rounded(self.columns.iter().filter_map(|&task| self.points(pupil, task)).sum())
    }

    /// The programs that count for nobody: their problem or their pupil is not known.
    pub fn unclear(&self) -> impl Iterator<Item = &str> {
        let unclear = self
            .attempts
            .iter()
            .filter(|(work, mark)| work.pupil.is_none() || matches!(mark, Mark::Unclear));
        unclear.map(|(work, _)| &*work.submission.path)
    }

    /// Each file that could not be judged, and why.
    pub fn not_judged(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attempts.iter().filter_map(|(work, mark)| {
            if let Mark::NotJudged(reason) = mark {
                Some((&*work.submission.path, &**reason))
            } else {
                None
            }
        })
    }

    /// Sentences on files that may be named for the wrong problem.
    pub fn misnamed(&self) -> impl Iterator<Item = String> {
        self.attempts.iter().filter_map(|(work, mark)| {
            let Mark::Judged(judged) = mark else { return None };
            let [named, other] =
                [judged.task, judged.seems_for?].map(|task| &self.tasks[task].title);
            let file = &work.submission.path;
            let misnamed = tr!("seems-misnamed", file = file, named = named, other = other);
            Some(match &work.if_misnamed {
                Some(doubt) => format!("{misnamed} {doubt}"),
                None => misnamed,
            })
        })
    }
}
