//! Finds the *pending* cells of the results table. A cell is one pupil's result on one task, and it
//! is pending if the coach's answer to a question could raise its points.
//!
//! `fates` says what becomes of each file, and is indexed like `class.submissions`.

use std::collections::HashSet;

use super::fate::{AskReason, Fate};
use super::scoreboard::Scoreboard;
use crate::class::Cell;
use crate::file::SkipReason;
use crate::mark::{Judged, Mark};
use crate::owners::Owner;

/// Returns the cells that could gain points from a file that we ask the coach about.
pub fn cells_left_open(board: &Scoreboard, fates: &[Fate]) -> HashSet<Cell> {
    let mut cells = HashSet::new();
    for (file, fate) in fates.iter().enumerate() {
        let Fate::Asked(reasons) = fate else { continue };
        let submission = &board.class.submissions[file];
        let mut possible_owners = match &submission.reading.owner {
            Owner::Known(pupil) => vec![*pupil],
            Owner::Unclear(unclear) => unclear.candidates.clone(),
        };
        possible_owners
            .extend(submission.overrides.outdated.as_ref().and_then(|earlier| earlier.pupil));
        // The list includes any pupil whom the coach named for an earlier version of the file.
        for pupil in possible_owners {
            cells.extend(cells_at_stake(board, file, pupil, reasons));
        }
    }
    cells.retain(|&cell| !board.is_settled(cell));
    cells
}

/// Returns the cells that `file` could raise if it belongs to `pupil`. `reasons` say why we ask
/// about the file.
fn cells_at_stake(
    board: &Scoreboard,
    file: usize,
    pupil: usize,
    reasons: &[AskReason],
) -> Vec<Cell> {
    let cell = |task| Cell { pupil, task };
    let mut tasks = board.class.submissions[file].tasks().to_vec();
    match &board.marks[file] {
        Some(Mark::Judged(judged)) if is_beaten(board, file, pupil, judged) => tasks.clear(),
        Some(Mark::Judged(judged)) => tasks = vec![judged.task],
        Some(Mark::NotJudged(_)) => {}
        Some(Mark::Unclear { passed }) => {
            tasks.retain(|task| passed.contains(task) || board.is_empty(cell(*task)))
        }
        // The file is not a program, so it may hold the solution to any task with no attempt.
        None => return board.empty_cells(pupil),
    }
    for reason in reasons {
        if let AskReason::PassesAnother(other_task) = reason {
            tasks.push(*other_task);
        }
    }
    tasks.into_iter().map(cell).collect()
}

/// Whether `pupil` has another file with at least as many points as `file`. A program that may have
/// failed for lack of a compiler or package is never beaten, since its true points are unknown.
fn is_beaten(board: &Scoreboard, file: usize, pupil: usize, judged: &Judged) -> bool {
    let Some(best) = board.best.get(&Cell { pupil, task: judged.task }) else { return false };
    best.file != file && best.points >= judged.points && judged.missing_tool().is_none()
}

/// If a pupil has an empty cell that is not pending yet, the solution may be in a file that we
/// skipped. Asks the coach about that pupil's skipped files, and makes the empty cells pending.
pub fn ask_about_unused_files(board: &Scoreboard, fates: &mut [Fate], pending: &mut HashSet<Cell>) {
    for (pupil, files) in board.class.files_by_pupil().into_iter().enumerate() {
        let mut unexplained = board.empty_cells(pupil);
        unexplained.retain(|cell| !pending.contains(cell));
        for file in files {
            let is_unused = match fates[file] {
                // The coach has dismissed the file, or it is a module of another program.
                Fate::Skipped(SkipReason::Decided | SkipReason::Imported) => false,
                Fate::Skipped(_) => !board.class.submissions[file].file.is_litter(),
                _ => false,
            };
            if is_unused && !unexplained.is_empty() {
                fates[file] = Fate::Asked(vec![AskReason::Unused]);
                pending.extend(&unexplained);
            }
        }
    }
}
