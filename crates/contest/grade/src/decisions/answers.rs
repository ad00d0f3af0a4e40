//! Changes a class as the coach has decided.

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

/// The checksum that is remembered for a file that is not there.
const NO_FILE: u32 = 0;

impl Decisions {
    /// Gives files their pupils, problems and points, and the class its marks by hand. Returns a
    /// note for each row that the coach added for a file that is not there.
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
            editor.obey(row, &location).with_context(|| location.clone())?;
        }
        for &file in &editor.answered_files {
            editor.class.submissions[file].overrides.outdated = None;
        }
        Ok(editor.missing_file_notes)
    }
}

/// The order in which rows are obeyed: from the widest to the narrowest, so that the answer for a
/// folder gives way to one for a folder or a file inside it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RowOrder {
    /// A mark for a cell comes last, since another row may have added its pupil.
    is_for_cell: bool,
    is_for_file: bool,
    folder_path_length: usize,
    /// The answer to a question about several files gives way to one about a single file.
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
    /// The files that have a row about their present version.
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

    fn obey(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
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

    /// The answer to our own question holds only for the files that take their name from this
    /// folder, so a late file that names another pupil stays hers.
    fn answer_folder(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        let Some(folder) = self.find_folder(row) else { return self.note_missing(row, location) };
        let mut covered = Vec::new();
        for (file, submission) in self.class.submissions.iter().enumerate() {
            if submission.file.path.starts_with(&folder)
                && (!row.is_ours() || takes_name_from(submission, &folder))
            {
                covered.push(file);
            }
        }
        let Some(&first_file) = covered.first() else { return Ok(()) };
        let decision = self.read_decision(row, first_file)?;
        self.record(folder, &decision)?;
        for file in covered {
            self.class.submissions[file].apply(&decision);
        }
        Ok(())
    }

    /// The pupil, or the dash, holds for every file of the row's question. The problem and the
    /// points hold only for the file that the row names.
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
        if !self.is_for_present_version(row, file) {
            self.class.submissions[file].overrides.outdated = Some(decision);
            return Ok(());
        }
        self.record(self.class.submissions[file].file.path.clone(), &decision)?;
        self.answered_files.insert(file);
        let submission = &mut self.class.submissions[file];
        submission.apply(&decision);
        if let Some(points) = row.points {
            submission.overrides.points = Some(mark_by_hand(points, row, location));
        }
        Ok(())
    }

    /// A file that we asked about, or that is not work, may have been deleted since. Any other path
    /// that leads nowhere is a typing error.
    fn note_missing(&mut self, row: &DecisionRow, location: &str) -> Result<()> {
        let text = tr!("decision-no-file", file = row.file);
        let was_there = row.is_ours() || self.versions.first_seen(row, NO_FILE) != NO_FILE;
        ensure!(was_there || row.is_not_work, text);
        if !was_there {
            self.missing_file_notes.push(format!("{location}: {text}"));
        }
        Ok(())
    }

    /// Several rows may each give a part of the answer about one path, but none may contradict
    /// another.
    fn record(&mut self, path: String, decision: &Decision) -> Result<()> {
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

    /// The row's answer, with its pupil and task looked up. `file` is one of the files that it is
    /// about.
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

    /// The row's version finds the file even if a spreadsheet has lost some letters of its name.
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

    fn is_for_present_version(&mut self, row: &DecisionRow, file: usize) -> bool {
        let present = self.class.submissions[file].file.version();
        match row.versions.first() {
            // The paths differ if the coach has copied a row about another file.
            Some(asked) if asked.path == present.path => *asked == present,
            _ => self.versions.first_seen(row, present.content) == present.content,
        }
    }
}

/// Whether it is this folder's name that says, or leaves unclear, whose the file is.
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
    // Our own question is no comment on the mark.
    let comment = if row.comment.starts_with(OUR_COMMENT_PREFIX) { "" } else { &row.comment };
    MarkByHand { points, comment: comment.into(), location: location.into() }
}
