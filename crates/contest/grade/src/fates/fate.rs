//! Decides whether a file counts, gives way to another, is asked about, or is skipped.

use super::scoreboard::Scoreboard;
use crate::class::Cell;
use crate::file::{Content, JudgingFault, SkipReason};
use crate::mark::{Judged, Mark};
use crate::owners::{Owner, UnclearOwner, WhyUnclear};

/// What became of one file.
#[derive(Clone)]
pub enum Fate {
    /// The file is the best attempt for its cell.
    Counted,
    /// Another attempt, or a mark by hand, counts in the file's place.
    Worse,
    /// The file has no mark until the coach answers.
    Asked(Vec<AskReason>),
    Skipped(SkipReason),
}

/// Why a file is asked about.
#[derive(Clone)]
pub enum AskReason {
    Whose(WhyUnclear),
    /// Neither the file's name nor the samples settle its problem.
    WhichProblem,
    /// The program fails on the task that it is named for, and passes the samples of this task.
    PassesAnother(usize),
    NotJudged(JudgingFault),
    /// The file was not used, and its pupil has an empty cell.
    Unused,
    /// The file has changed since the coach answered about it.
    Changed,
}

pub fn of(board: &Scoreboard, file: usize) -> Fate {
    let submission = &board.class.submissions[file];
    if submission.overrides.is_not_work {
        return Fate::Skipped(SkipReason::Decided);
    }
    match &submission.reading.owner {
        Owner::Unclear(unclear) => with_unclear_owner(board, file, unclear),
        Owner::Known(_) if submission.overrides.outdated.is_some() => {
            Fate::Asked(vec![AskReason::Changed])
        }
        Owner::Known(pupil) if submission.overrides.points.is_some() => {
            of_attempt(board, file, *pupil)
        }
        Owner::Known(pupil) => by_mark(board, file, *pupil),
    }
}

/// The fate of a known pupil's file, which the coach has given no points.
fn by_mark(board: &Scoreboard, file: usize, pupil: usize) -> Fate {
    let submission = &board.class.submissions[file];
    let cell = |task| Cell { pupil, task };
    let could_gain = |tasks: &[usize]| tasks.iter().any(|&task| !board.is_settled(cell(task)));
    let is_marked_by_hand =
        submission.only_task().is_some_and(|task| board.is_marked_by_hand(cell(task)));
    match &board.marks[file] {
        Some(Mark::Judged(judged)) => match reason_to_distrust(board, file, pupil, judged) {
            Some(reason) => Fate::Asked(vec![reason]),
            None => of_attempt(board, file, pupil),
        },
        Some(_) if board.is_imported(file) => Fate::Skipped(SkipReason::Part),
        Some(_) if is_marked_by_hand => Fate::Worse,
        Some(Mark::NotJudged(fault)) if could_gain(submission.tasks()) => {
            Fate::Asked(vec![AskReason::NotJudged(fault.clone())])
        }
        Some(Mark::NotJudged(fault)) => Fate::Skipped(fault.skip_reason()),
        Some(Mark::Unclear { passed }) => {
            let has_empty_cell = submission.tasks().iter().any(|&task| board.is_empty(cell(task)));
            if has_empty_cell || could_gain(passed) {
                Fate::Asked(vec![AskReason::WhichProblem])
            } else {
                Fate::Skipped(SkipReason::Unused)
            }
        }
        None => of_non_program(board, file),
    }
}

fn of_non_program(board: &Scoreboard, file: usize) -> Fate {
    Fate::Skipped(match board.class.submissions[file].file.content {
        Content::Document(reason) | Content::Litter(reason) => reason,
        _ if board.is_imported(file) => SkipReason::Part,
        _ => SkipReason::NotAProgram,
    })
}

/// The fate of a file that has points.
fn of_attempt(board: &Scoreboard, file: usize, pupil: usize) -> Fate {
    let cell = Cell { pupil, task: board.task_of(file).unwrap_or_default() };
    let is_best = board.best.get(&cell).is_some_and(|best| best.file == file);
    if is_best && !board.is_marked_by_hand(cell) {
        Fate::Counted
    } else if board.is_imported(file) && !is_best {
        Fate::Skipped(SkipReason::Part)
    } else {
        Fate::Worse
    }
}

/// Why a judged program's points may be wrong in a way that changes the table.
fn reason_to_distrust(
    board: &Scoreboard,
    file: usize,
    pupil: usize,
    judged: &Judged,
) -> Option<AskReason> {
    if let Some(fault) = judged.missing_tool()
        && !board.is_settled(Cell { pupil, task: judged.task })
        && !board.is_imported(file)
    {
        return Some(AskReason::NotJudged(fault));
    }
    let other_task = judged.passes_samples_of?;
    let would_count = matches!(of_attempt(board, file, pupil), Fate::Counted);
    let matters = would_count || !board.is_settled(Cell { pupil, task: other_task });
    if matters && !board.class.submissions[file].overrides.sets_task {
        Some(AskReason::PassesAnother(other_task))
    } else {
        None
    }
}

/// A program is always asked about, and any other file only if it may fill an empty cell.
fn with_unclear_owner(board: &Scoreboard, file: usize, unclear: &UnclearOwner) -> Fate {
    let submission = &board.class.submissions[file];
    let mut reasons = vec![AskReason::Whose(unclear.why)];
    match &board.marks[file] {
        Some(Mark::Unclear { .. }) => reasons.push(AskReason::WhichProblem),
        Some(Mark::Judged(judged)) if !submission.overrides.sets_task => {
            reasons.extend(judged.passes_samples_of.map(AskReason::PassesAnother));
        }
        Some(_) => {}
        None => {
            let has_empty_cell = |&pupil: &usize| !board.empty_cells(pupil).is_empty();
            if !may_hold_work(board, file) || !unclear.candidates.iter().any(has_empty_cell) {
                return of_non_program(board, file);
            }
        }
    }
    Fate::Asked(reasons)
}

/// Whether a file that is no program may still be somebody's solution.
fn may_hold_work(board: &Scoreboard, file: usize) -> bool {
    let content = &board.class.submissions[file].file.content;
    matches!(content, Content::Document(_) | Content::Header(_)) && !board.is_imported(file)
}
