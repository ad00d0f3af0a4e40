//! Decides one file's *fate*: the file counts, is outranked, is skipped, or needs a question to the
//! coach. A *cell* is one pupil's result on one task, and a *mark* is the result of judging a file.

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
    /// A better attempt, or points that the coach gave for the cell, count instead of this file.
    Outranked,
    /// We ask the coach about the file, and it earns nothing until the coach answers.
    Asked(Vec<AskReason>),
    Skipped(SkipReason),
}

/// Why we ask the coach about a file.
#[derive(Clone)]
pub enum AskReason {
    /// The path does not show which pupil the file belongs to.
    Whose(WhyUnclear),
    /// Neither the file's name nor the sample tests show which problem it solves.
    WhichProblem,
    /// The program fails the task that its name gives, but passes the samples of the task with this
    /// index.
    PassesAnother(usize),
    /// We could not judge the program, or it may have failed only because this machine lacks a
    /// tool.
    NotJudged(JudgingFault),
    /// We skipped the file, but its pupil has a task with no attempt, so it may hold that solution.
    Unused,
    /// The file has changed since the coach answered about it.
    Changed,
}

/// Returns the fate of `file`. The coach's decisions take priority over the result of judging.
pub fn of(board: &Scoreboard, file: usize) -> Fate {
    let submission = &board.class.submissions[file];
    if submission.overrides.is_not_work {
        return Fate::Skipped(SkipReason::Decided);
    }
    match &submission.reading.owner {
        Owner::Unclear(unclear) => of_file_with_unclear_owner(board, file, unclear),
        Owner::Known(_) if submission.overrides.outdated.is_some() => {
            Fate::Asked(vec![AskReason::Changed])
        }
        Owner::Known(pupil) if submission.overrides.points.is_some() => {
            of_attempt(board, file, *pupil)
        }
        Owner::Known(pupil) => of_file_without_coach_points(board, file, *pupil),
    }
}

/// Returns the fate of a file that belongs to `pupil`, going by the result of judging.
fn of_file_without_coach_points(board: &Scoreboard, file: usize, pupil: usize) -> Fate {
    let submission = &board.class.submissions[file];
    let cell = |task| Cell { pupil, task };
    let could_raise_any = |tasks: &[usize]| tasks.iter().any(|&task| !board.is_settled(cell(task)));
    let is_marked_by_hand =
        submission.only_task().is_some_and(|task| board.is_marked_by_hand(cell(task)));
    match &board.marks[file] {
        Some(Mark::Judged(judged)) => match reason_to_distrust(board, file, pupil, judged) {
            Some(reason) => Fate::Asked(vec![reason]),
            None => of_attempt(board, file, pupil),
        },
        Some(_) if board.is_imported(file) => Fate::Skipped(SkipReason::Imported),
        Some(_) if is_marked_by_hand => Fate::Outranked,
        Some(Mark::NotJudged(fault)) if could_raise_any(submission.tasks()) => {
            Fate::Asked(vec![AskReason::NotJudged(fault.clone())])
        }
        Some(Mark::NotJudged(fault)) => Fate::Skipped(fault.skip_reason()),
        Some(Mark::Unclear { passed }) => {
            let has_empty_cell = submission.tasks().iter().any(|&task| board.is_empty(cell(task)));
            if has_empty_cell || could_raise_any(passed) {
                Fate::Asked(vec![AskReason::WhichProblem])
            } else {
                Fate::Skipped(SkipReason::Unused)
            }
        }
        None => of_non_program(board, file),
    }
}

/// Skips a file that is not a program, with the reason that fits its content.
fn of_non_program(board: &Scoreboard, file: usize) -> Fate {
    Fate::Skipped(match board.class.submissions[file].file.content {
        Content::Document(reason) | Content::Litter(reason) => reason,
        _ if board.is_imported(file) => SkipReason::Imported,
        _ => SkipReason::NotAProgram,
    })
}

/// Returns the fate of a file that has points, from judging or from the coach.
fn of_attempt(board: &Scoreboard, file: usize, pupil: usize) -> Fate {
    let cell = Cell { pupil, task: board.task_of(file).unwrap_or_default() };
    let is_best = board.best.get(&cell).is_some_and(|best| best.file == file);
    if is_best && !board.is_marked_by_hand(cell) {
        Fate::Counted
    } else if board.is_imported(file) && !is_best {
        Fate::Skipped(SkipReason::Imported)
    } else {
        Fate::Outranked
    }
}

/// Returns a reason to ask about a judged program, if its points may be wrong and the right points
/// could change the results table.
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

/// We always ask about a program whose owner is unclear. We ask about any other file only if one of
/// its possible owners has a task with no attempt.
fn of_file_with_unclear_owner(board: &Scoreboard, file: usize, unclear: &UnclearOwner) -> Fate {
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

/// Whether a file that is not a program may still contain a solution, as a Word document may.
fn may_hold_work(board: &Scoreboard, file: usize) -> bool {
    let content = &board.class.submissions[file].file.content;
    matches!(content, Content::Document(_) | Content::Header(_)) && !board.is_imported(file)
}
