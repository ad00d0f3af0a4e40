//! The one step that looks at the finished marks, and accounts for every file.
//!
//! We cannot list the causes of a wrong mark, but nearly all of them end in a zero or in an empty
//! cell. So a file that gives no sure mark is asked about whenever a cell could gain by it.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use contest_problem::Verdict;

use crate::class::{Cell, Class};
use crate::file::{Content, Fault, Skip};
use crate::mark::{Judged, Mark};
use crate::owners::{Owner, Unclear, Why};
use crate::parts;
use crate::tasks::Task;
use crate::work::Work;

/// What became of one file.
#[derive(Clone)]
pub enum Fate {
    /// It is the best attempt for its cell.
    Counted,
    /// Another attempt, or a mark by hand, counts in its place.
    Worse,
    /// It has no mark until the coach answers.
    Asked(Vec<Reason>),
    Skipped(Skip),
}

/// Why a file is asked about.
#[derive(Clone)]
pub enum Reason {
    Whose(Why),
    /// Neither its name nor the samples settle its problem.
    WhichProblem,
    /// It fails on the task that it is named for, and passes the samples of this one.
    PassesAnother(usize),
    NotJudged(Fault),
    /// It is no program, and its pupil has an empty cell.
    Unused,
    /// It has changed since the coach answered about it.
    Changed,
}

/// The marks of a class, with each file accounted for.
pub struct Account {
    /// One for each file.
    pub fates: Vec<Fate>,
    /// The best attempt for each cell that has one.
    pub best: HashMap<Cell, Attempt>,
    /// The cells that an open question could change.
    pub pending: HashSet<Cell>,
    /// The tasks that have a column.
    pub columns: Vec<usize>,
}

/// A file with points for one task.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub work: usize,
    pub task: usize,
    pub points: f64,
}

/// The task that a file is for, if its mark or its name settles that.
pub fn task_of(work: &Work, mark: Option<&Mark>) -> Option<usize> {
    mark.and_then(Mark::judged).map(|judged| judged.task).or(work.only_task())
}

/// The files that another source of the same pupil imports, includes or is linked with.
pub fn used_by_others(class: &Class, marks: &[Option<Mark>]) -> HashSet<usize> {
    let mut used = HashSet::new();
    for files in class.work_by_pupil().iter().filter(|files| files.len() > 1) {
        let mut users: HashMap<String, Vec<usize>> = HashMap::new();
        for &index in files {
            let linked = marks[index]
                .iter()
                .filter_map(Mark::judged)
                .flat_map(|judged| judged.linked.clone());
            for name in parts::imported_names(&class.work[index].file).into_iter().chain(linked) {
                users.entry(name).or_default().push(index);
            }
        }
        for &index in files {
            let users = users.get(&parts::module_name(&class.work[index].file));
            if users.is_some_and(|users| users.iter().any(|&user| user != index)) {
                used.insert(index);
            }
        }
    }
    used
}

/// `marks` has a mark for each file that was to be judged. `parts` are from [`used_by_others`].
pub fn account(
    tasks: &[Task],
    class: &Class,
    marks: &[Option<Mark>],
    parts: &HashSet<usize>,
) -> Result<Account> {
    let account = Account {
        fates: Vec::new(),
        best: HashMap::new(),
        pending: HashSet::new(),
        columns: Vec::new(),
    };
    let mut books = Books { tasks, class, marks, parts, account };
    books.find_best_attempts()?;
    books.find_columns();
    for index in 0..class.work.len() {
        let fate = books.fate(index);
        books.account.fates.push(fate);
    }
    books.hold_back_what_is_asked();
    books.ask_about_unused_files();
    Ok(books.account)
}

struct Books<'a> {
    tasks: &'a [Task],
    class: &'a Class,
    marks: &'a [Option<Mark>],
    parts: &'a HashSet<usize>,
    account: Account,
}

impl Books<'_> {
    fn judged(&self, index: usize) -> Option<&Judged> {
        self.marks[index].as_ref()?.judged()
    }

    fn find_best_attempts(&mut self) -> Result<()> {
        for (&(_, task), mark) in &self.class.by_hand {
            self.check_points(mark.points, task, &mark.place)?;
        }
        for (index, work) in self.class.work.iter().enumerate() {
            let (Some(attempt), Some(pupil)) = (self.attempt(index)?, work.pupil()) else {
                continue;
            };
            let best = self.account.best.get(&(pupil, attempt.task));
            if best.is_none_or(|best| self.rank(&attempt) > self.rank(best)) {
                self.account.best.insert((pupil, attempt.task), attempt);
            }
        }
        Ok(())
    }

    fn attempt(&self, index: usize) -> Result<Option<Attempt>> {
        let work = &self.class.work[index];
        if work.answer.is_not_work || work.answer.outdated.is_some() {
            return Ok(None);
        }
        let Some(by_hand) = &work.answer.points else {
            return Ok(self.judged(index).map(|judged| Attempt {
                work: index,
                task: judged.task,
                points: judged.points,
            }));
        };
        let (Some(_), Some(task)) = (work.pupil(), task_of(work, self.marks[index].as_ref()))
        else {
            bail!("{}: {}", by_hand.place, tr!("decision-incomplete"));
        };
        self.check_points(by_hand.points, task, &by_hand.place)?;
        Ok(Some(Attempt { work: index, task, points: by_hand.points }))
    }

    fn check_points(&self, points: f64, task: usize, place: &str) -> Result<()> {
        let most = self.tasks[task].max_score();
        ensure!(points <= most, "{place}: {}", tr!("decision-too-many", points, most));
        Ok(())
    }

    /// At equal points the coach's word comes first, and then a program before its own parts, which
    /// do not build or pass nothing.
    fn rank(&self, attempt: &Attempt) -> impl PartialOrd {
        let is_by_hand = self.class.work[attempt.work].answer.points.is_some();
        let judged = self.judged(attempt.work);
        let verdict = judged.map(|judged| judged.report.summary.verdict);
        let passed = judged.map_or(0, Judged::tests_passed);
        let is_whole = !self.parts.contains(&attempt.work);
        (
            attempt.points,
            is_by_hand,
            verdict == Some(Verdict::Accepted),
            passed,
            is_whole,
            verdict != Some(Verdict::CompileError),
        )
    }

    fn find_columns(&mut self) {
        let mut used: HashSet<usize> = self.class.by_hand.keys().map(|&(_, task)| task).collect();
        used.extend(self.account.best.keys().map(|&(_, task)| task));
        for (work, mark) in
            self.class.work.iter().zip(self.marks).filter(|(_, mark)| mark.is_some())
        {
            used.extend(task_of(work, mark.as_ref()));
        }
        let has_column = |task: &usize| !self.tasks[*task].labels.is_empty() || used.contains(task);
        self.account.columns = (0..self.tasks.len()).filter(has_column).collect();
    }

    /// Whether no file could raise this cell.
    fn is_settled(&self, cell: Cell) -> bool {
        let is_full = |best: &Attempt| best.points >= self.tasks[cell.1].max_score();
        self.class.by_hand.contains_key(&cell) || self.account.best.get(&cell).is_some_and(is_full)
    }

    fn is_empty(&self, cell: Cell) -> bool {
        !self.class.by_hand.contains_key(&cell) && !self.account.best.contains_key(&cell)
    }

    fn fate(&self, index: usize) -> Fate {
        let work = &self.class.work[index];
        if work.answer.is_not_work {
            return Fate::Skipped(Skip::Decided);
        }
        if let Owner::Unclear(unclear) = &work.reading.owner {
            return self.fate_with_no_owner(index, unclear);
        }
        if work.answer.outdated.is_some() {
            return Fate::Asked(vec![Reason::Changed]);
        }
        let pupil = work.pupil().unwrap_or_default();
        if work.answer.points.is_some() {
            return self.fate_of_attempt(index, pupil);
        }
        let could_gain =
            |tasks: &[usize]| tasks.iter().any(|&task| !self.is_settled((pupil, task)));
        let is_marked_by_hand = |task| self.class.by_hand.contains_key(&(pupil, task));
        match &self.marks[index] {
            Some(Mark::Judged(judged)) => match self.reason_to_distrust(index, pupil, judged) {
                Some(reason) => Fate::Asked(vec![reason]),
                None => self.fate_of_attempt(index, pupil),
            },
            Some(_) if self.parts.contains(&index) => Fate::Skipped(Skip::Part),
            Some(_) if work.only_task().is_some_and(is_marked_by_hand) => Fate::Worse,
            Some(Mark::NotJudged(fault)) if could_gain(work.tasks()) => {
                Fate::Asked(vec![Reason::NotJudged(fault.clone())])
            }
            Some(Mark::NotJudged(fault)) => Fate::Skipped(fault.skip()),
            Some(Mark::Unclear { passed }) => {
                let has_empty_cell = work.tasks().iter().any(|&task| self.is_empty((pupil, task)));
                if has_empty_cell || could_gain(passed) {
                    Fate::Asked(vec![Reason::WhichProblem])
                } else {
                    Fate::Skipped(Skip::Unused)
                }
            }
            None => Fate::Skipped(self.skip(index)),
        }
    }

    /// For a file that is no program.
    fn skip(&self, index: usize) -> Skip {
        match self.class.work[index].file.content {
            Content::Paper(skip) | Content::Litter(skip) => skip,
            _ if self.parts.contains(&index) => Skip::Part,
            _ => Skip::NotAProgram,
        }
    }

    fn fate_of_attempt(&self, index: usize, pupil: usize) -> Fate {
        let task = task_of(&self.class.work[index], self.marks[index].as_ref()).unwrap_or_default();
        let is_best = self.account.best.get(&(pupil, task)).is_some_and(|best| best.work == index);
        if is_best && !self.class.by_hand.contains_key(&(pupil, task)) {
            Fate::Counted
        } else if self.parts.contains(&index) && !is_best {
            Fate::Skipped(Skip::Part)
        } else {
            Fate::Worse
        }
    }

    fn reason_to_distrust(&self, index: usize, pupil: usize, judged: &Judged) -> Option<Reason> {
        if let Some(fault) = judged.may_be_our_lack()
            && !self.is_settled((pupil, judged.task))
            && !self.parts.contains(&index)
        {
            return Some(Reason::NotJudged(fault));
        }
        let other = judged.passes_samples_of?;
        let would_count = matches!(self.fate_of_attempt(index, pupil), Fate::Counted);
        let matters = would_count || !self.is_settled((pupil, other));
        if matters && !self.class.work[index].answer.gives_problem {
            Some(Reason::PassesAnother(other))
        } else {
            None
        }
    }

    /// A program is always asked about, and any other file only if it may fill an empty cell.
    fn fate_with_no_owner(&self, index: usize, unclear: &Unclear) -> Fate {
        let work = &self.class.work[index];
        let mut reasons = vec![Reason::Whose(unclear.why)];
        match &self.marks[index] {
            Some(Mark::Unclear { .. }) => reasons.push(Reason::WhichProblem),
            Some(Mark::Judged(judged)) if !work.answer.gives_problem => {
                reasons.extend(judged.passes_samples_of.map(Reason::PassesAnother));
            }
            Some(_) => {}
            None => {
                let may_fill = |&pupil: &usize| !self.empty_cells(pupil).is_empty();
                if !self.may_be_work(index) || !unclear.candidates.iter().any(may_fill) {
                    return Fate::Skipped(self.skip(index));
                }
            }
        }
        Fate::Asked(reasons)
    }

    fn may_be_work(&self, index: usize) -> bool {
        let is_paper =
            matches!(self.class.work[index].file.content, Content::Paper(_) | Content::Header(_));
        is_paper && !self.parts.contains(&index)
    }

    fn empty_cells(&self, pupil: usize) -> Vec<Cell> {
        let cells = self.account.columns.iter().map(|&task| (pupil, task));
        cells.filter(|&cell| self.is_empty(cell)).collect()
    }

    /// A file that is asked about does not count yet, and leaves open each cell that it could raise.
    fn hold_back_what_is_asked(&mut self) {
        let mut pending = Vec::new();
        for (index, fate) in self.account.fates.iter().enumerate() {
            let Fate::Asked(reasons) = fate else { continue };
            let work = &self.class.work[index];
            let mut pupils = match &work.reading.owner {
                Owner::Known(pupil) => vec![*pupil],
                Owner::Unclear(unclear) => unclear.candidates.clone(),
            };
            pupils.extend(work.answer.outdated.as_ref().and_then(|answer| answer.pupil));
            for pupil in pupils {
                pending.extend(self.cells_at_stake(index, pupil, reasons));
            }
        }
        pending.retain(|&cell| !self.is_settled(cell));
        self.account.pending.extend(pending);
        let fates = &self.account.fates;
        self.account.best.retain(|_, best| !matches!(fates[best.work], Fate::Asked(_)));
    }

    fn cells_at_stake(&self, index: usize, pupil: usize, reasons: &[Reason]) -> Vec<Cell> {
        let work = &self.class.work[index];
        let mut tasks = work.tasks().to_vec();
        match &self.marks[index] {
            Some(Mark::Judged(judged)) => {
                let cell = (pupil, judged.task);
                let is_beaten = self
                    .account
                    .best
                    .get(&cell)
                    .is_some_and(|best| best.work != index && best.points >= judged.points);
                tasks = if is_beaten && judged.may_be_our_lack().is_none() {
                    Vec::new()
                } else {
                    vec![judged.task]
                };
            }
            Some(Mark::NotJudged(_)) => {}
            Some(Mark::Unclear { passed }) => {
                tasks.retain(|task| passed.contains(task) || self.is_empty((pupil, *task)))
            }
            None => return self.empty_cells(pupil),
        }
        for reason in reasons {
            if let Reason::PassesAnother(other) = reason {
                tasks.push(*other);
            }
        }
        tasks.into_iter().map(|task| (pupil, task)).collect()
    }

    /// An empty cell that no question explains yet, beside a file that we did not use.
    fn ask_about_unused_files(&mut self) {
        for (pupil, files) in self.class.work_by_pupil().into_iter().enumerate() {
            let mut cells = self.empty_cells(pupil);
            cells.retain(|cell| !self.account.pending.contains(cell));
            for index in files {
                let is_unused = match self.account.fates[index] {
                    Fate::Skipped(Skip::Decided | Skip::Part) => false,
                    Fate::Skipped(_) => {
                        !matches!(self.class.work[index].file.content, Content::Litter(_))
                    }
                    _ => false,
                };
                if is_unused && !cells.is_empty() {
                    self.account.fates[index] = Fate::Asked(vec![Reason::Unused]);
                    self.account.pending.extend(&cells);
                }
            }
        }
    }
}
