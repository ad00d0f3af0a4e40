//! Applies the coach's answers in `decisions.csv` to a class.
//!
//! A row is about a file, a folder, or a *cell* of the results (one pupil, one task). It may give a
//! pupil, a problem or points, or a dash, which means "not a pupil's work". The row either began as
//! a question that we wrote, or the coach added it. An answer about a file holds only for the
//! *version* of the file (checksums of its path and content) that it was given for.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};
use contest_files::crc32;

use super::lookup::{find_or_add_pupil, find_task, possible_paths};
use super::row::{DecisionRow, Decisions, OUR_COMMENT_PREFIX};
use super::versions::AnsweredVersions;
use crate::class::{Cell, Class};
use crate::file::FileVersion;
use crate::owners::{Owner, QuestionScope};
use crate::submission::{Decision, MarkByHand, Submission};
use crate::tasks::Task;

/// The checksum that stands for a missing file.
const NO_FILE: u32 = 0;

impl Decisions {
    /// Sets the pupils, problems and points that the coach gave in `class`. Returns a warning for
    /// each row with a dash whose file has never existed. Fails on any other row that cannot be
    /// applied.
    pub fn apply(
        &self,
        class: &mut Class,
        tasks: &[Task],
        versions: &mut AnsweredVersions,
    ) -> Result<Vec<String>> {
        let mut rows: Vec<&DecisionRow> =
            self.rows.iter().filter(|row| row.is_answered()).collect();
        rows.sort_by_key(|row| RowOrder::of(row));
        let mut editor = ClassEditor::new(class, tasks, versions);
        for row in rows {
            let location = format!("{}:{}", self.name, row.line);
            editor.apply_row(row, &location).with_context(|| location.clone())?;
        }
        // A row about the current version of a file supersedes any row about an older version.
        for &file in &editor.answered_files {
            editor.class.submissions[file].overrides.outdated = None;
        }
        Ok(editor.missing_file_notes)
    }
}

/// The sort key for applying rows, from the most general to the most specific. Later rows win, so
/// an answer for a folder is overridden by an answer for a folder or file inside it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RowOrder {
    /// Points for a cell come last, since an earlier row may add the pupil.
    is_for_cell: bool,
    is_for_file: bool,
    folder_path_length: usize,
    /// An answer about a single file overrides an answer about several files.
    is_for_one_file_at_most: bool,
}

impl RowOrder {
    fn of(row: &DecisionRow) -> RowOrder {
        RowOrder {
            is_for_cell: row.file.is_empty(),
            is_for_file: !row.is_folder(),
            folder_path_length: if row.is_folder() { row.file.len() } else { 0 },
            is_for_one_file_at_most: row.versions.len() <= 1,
        }
    }
}

/// Applies the coach's rows to a class, one at a time.
struct ClassEditor<'a> {
    class: &'a mut Class,
    tasks: &'a [Task],
    versions: &'a mut AnsweredVersions,
    files_by_path_checksum: HashMap<u32, usize>,
    /// What the rows so far say of each file or folder that they name.
    decided_by_path: HashMap<String, Decision>,
    /// The files that have a row about their current version.
    answered_files: HashSet<usize>,
    missing_file_notes: Vec<String>,
}

impl<'a> ClassEditor<'a> {
    fn new(class: &'a mut Class, tasks: &'a [Task], versions: &'a mut AnsweredVersions) -> Self {
        let mut files_by_path_checksum = HashMap::new();
        for (file, submission) in class.submissions.iter().enumerate() {
            files_by_path_checksum.insert(crc32(submission.file.path.as_bytes()), file);
        }
        ClassEditor {
            class,
            tasks,
            versions,
            files_by_path_checksum,
            decided_by_path: HashMap::new(),
            answered_files: HashSet::new(),
            missing_file_notes: Vec::new(),
        }
    }

    fn apply_row(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        if row.file.is_empty() {
            self.mark_cell(row, location)
        } else if row.is_folder() {
            self.answer_folder(row, location)
        } else {
            self.answer_files(row, location)
        }
    }

    fn mark_cell(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        let pupil = find_or_add_pupil(self.class, &row.pupil, None)?;
        let task = if !row.problem.is_empty() {
            find_task(self.tasks, &row.problem)?
        } else if self.tasks.len() == 1 {
            0
        } else {
            bail!(tr!("decision-incomplete"));
        };
        let mark = mark_by_hand(row.points.unwrap_or_default(), row, location);
        let earlier = self.class.marks_by_hand.insert(Cell { pupil, task }, mark);
        ensure!(earlier.is_none(), tr!("decision-twice"));
        Ok(())
    }

    /// Applies `row` to the files in its folder. If the row answers our question, it covers only
    /// the files whose owner comes from the folder's name. A file added later that names another
    /// pupil stays with that pupil.
    fn answer_folder(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        let Some(folder) = self.find_folder(row) else { return self.note_missing(row, location) };
        let mut covered = Vec::new();
        for (file, submission) in self.class.submissions.iter().enumerate() {
            if submission.file.path.starts_with(&folder)
                && (!row.began_as_question() || takes_name_from(submission, &folder))
            {
                covered.push(file);
            }
        }
        let Some(&first_file) = covered.first() else { return Ok(()) };
        let decision = self.read_decision(row, first_file)?;
        self.record_or_reject_conflict(folder, &decision)?;
        for file in covered {
            self.class.submissions[file].apply(&decision);
        }
        Ok(())
    }

    /// Applies a row about a file. The pupil or the dash applies to every unchanged file that the
    /// question covered. The problem and the points apply only to the file that the row names.
    fn answer_files(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        let named_file = self.find_file(row);
        let other_files: Vec<usize> = row
            .versions
            .iter()
            .skip(1)
            .filter_map(|&version| self.find_unchanged(version))
            .collect();
        let Some(first_file) = named_file.or(other_files.first().copied()) else {
            return self.note_missing(row, location);
        };
        let decision = self.read_decision(row, first_file)?;
        for file in other_files {
            self.class.submissions[file].apply(&Decision { task: None, ..decision.clone() });
        }
        let Some(file) = named_file else { return Ok(()) };
        if !self.is_for_current_version(row, file) {
            self.class.submissions[file].overrides.outdated = Some(decision);
            return Ok(());
        }
        self.record_or_reject_conflict(self.class.submissions[file].file.path.clone(), &decision)?;
        self.answered_files.insert(file);
        let submission = &mut self.class.submissions[file];
        submission.apply(&decision);
        if let Some(points) = row.points {
            submission.overrides.points = Some(mark_by_hand(points, row, location));
        }
        Ok(())
    }

    /// Handles a row whose path matches no file. If the file once existed, it was deleted, and the
    /// row is ignored. Otherwise the path is probably a typo, which is a warning for a row with a
    /// dash and an error for any other row.
    fn note_missing(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        let text = tr!("decision-no-file", file = row.file);
        let was_there =
            row.began_as_question() || self.versions.first_seen(row, NO_FILE) != NO_FILE;
        ensure!(was_there || row.is_not_work, text);
        if !was_there {
            self.missing_file_notes.push(format!("{location}: {text}"));
        }
        Ok(())
    }

    /// Merges `decision` into what earlier rows said about `path`. Several rows may each give part
    /// of the answer, but this fails if they contradict each other.
    fn record_or_reject_conflict(&mut self, path: String, decision: &Decision) -> Result<()> {
        let known = self.decided_by_path.entry(path).or_insert(decision.clone());
        // A dash may follow an earlier answer, unless that gave points.
        let agrees_on_dash = known.is_not_work == decision.is_not_work
            || decision.is_not_work && known.points.is_none();
        let agrees = agrees_on_dash
            && merge(&mut known.pupil, decision.pupil)
            && merge(&mut known.task, decision.task)
            && merge(&mut known.points, decision.points);
        known.is_not_work = decision.is_not_work;
        ensure!(agrees, tr!("decision-twice"));
        Ok(())
    }

    /// Looks up the pupil and the task that `row` names. `file` is one of the row's files: without
    /// a class list, a name that appears on its path may be added as a new pupil.
    fn read_decision(&mut self, row: &DecisionRow, file: usize) -> Result<Decision> {
        let mut decision =
            Decision { is_not_work: row.is_not_work, points: row.points, ..Decision::default() };
        if !row.pupil.is_empty() {
            decision.pupil = Some(find_or_add_pupil(self.class, &row.pupil, Some(file))?);
        }
        if !row.problem.is_empty() {
            decision.task = Some(find_task(self.tasks, &row.problem)?);
        }
        Ok(decision)
    }

    fn find_folder(&self, row: &DecisionRow) -> Option<String> {
        let holds_files = |folder: &String| {
            self.class.submissions.iter().any(|submission| submission.file.path.starts_with(folder))
        };
        possible_paths(&row.file, &self.class.root).into_iter().find(holds_files)
    }

    /// Finds the file that `row` names. Falls back on the path's checksum in the row, since a
    /// spreadsheet may have corrupted letters of the path.
    fn find_file(&self, row: &DecisionRow) -> Option<usize> {
        let written =
            possible_paths(&row.file, &self.class.root).map(|path| crc32(path.as_bytes()));
        let asked_about = row.versions.first().map(|version| version.path);
        let mut checksums = written.into_iter().chain(asked_about);
        checksums.find_map(|checksum| self.files_by_path_checksum.get(&checksum).copied())
    }

    fn find_unchanged(&self, version: FileVersion) -> Option<usize> {
        let file = *self.files_by_path_checksum.get(&version.path)?;
        if self.class.submissions[file].file.version() == version { Some(file) } else { None }
    }

    /// Whether `file` is unchanged since `row` was written.
    fn is_for_current_version(&mut self, row: &DecisionRow, file: usize) -> bool {
        let current = self.class.submissions[file].file.version();
        match row.versions.first() {
            // Our checksum applies only if its path matches: the coach may have copied the row from
            // another file. Otherwise use the checksum from when we first saw the row.
            Some(asked) if asked.path == current.path => *asked == current,
            _ => self.versions.first_seen(row, current.content) == current.content,
        }
    }
}

/// Whether the name of `folder` is what gave the file its owner, or made the owner unclear.
fn takes_name_from(submission: &Submission, folder: &str) -> bool {
    match &submission.reading.owner {
        Owner::Unclear(unclear) => unclear.scope == QuestionScope::Folder(folder.into()),
        Owner::Known(_) => submission.reading.name_folder.as_deref() == Some(folder),
    }
}

/// Fills in `known` if it is missing, and tells whether `new` agrees with it.
fn merge<T: Copy + PartialEq>(known: &mut Option<T>, new: Option<T>) -> bool {
    *known = known.or(new);
    new.is_none() || *known == new
}

fn mark_by_hand(points: f64, row: &DecisionRow, location: &str) -> MarkByHand {
    // If the comment cell still holds our question, the coach has written no comment.
    let comment = if row.comment.starts_with(OUR_COMMENT_PREFIX) { "" } else { &row.comment };
    MarkByHand { points, comment: comment.into(), location: location.into() }
}
