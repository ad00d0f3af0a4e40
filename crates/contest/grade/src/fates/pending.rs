//! Finds the cells that have to wait for the coach's answer.

use std::collections::HashSet;

use super::fate::{AskReason, Fate};
use super::scoreboard::Scoreboard;
use crate::class::Cell;
use crate::file::SkipReason;
use crate::mark::{Judged, Mark};
use crate::owners::Owner;

/// The cells that some file which is asked about could raise.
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
        for pupil in possible_owners {
            cells.extend(cells_at_stake(board, file, pupil, reasons));
        }
    }
    cells.retain(|&cell| !board.is_settled(cell));
    cells
}

/// The cells that a file could raise if it is this pupil's.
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
        None => return board.empty_cells(pupil),
    }
    for reason in reasons {
        if let AskReason::PassesAnother(other_task) = reason {
            tasks.push(*other_task);
        }
    }
    tasks.into_iter().map(cell).collect()
}

/// Whether a program's points are sure, and another file of the pupil's has at least as many.
fn is_beaten(board: &Scoreboard, file: usize, pupil: usize, judged: &Judged) -> bool {
    let Some(best) = board.best.get(&Cell { pupil, task: judged.task }) else { return false };
    best.file != file && best.points >= judged.points && judged.missing_tool().is_none()
}

/// Asks about the unused files of each pupil who has an empty cell that no question explains yet.
pub fn ask_about_unused_files(board: &Scoreboard, fates: &mut [Fate], pending: &mut HashSet<Cell>) {
    for (pupil, files) in board.class.files_by_pupil().into_iter().enumerate() {
        let mut unexplained = board.empty_cells(pupil);
        unexplained.retain(|cell| !pending.contains(cell));
        for file in files {
            let is_unused = match fates[file] {
                Fate::Skipped(SkipReason::Decided | SkipReason::Part) => false,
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
