//! Reads and updates `decisions.csv`, the table in which the coach (who runs `contest grade`)
//! settles what grading cannot decide, such as which pupil or problem a file belongs to.
//!
//! Grading adds a row for each question, sometimes with a suggested answer. The coach types the
//! answers, or accepts the suggestions with `--accept-suggestions`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use contest_files::Entry;
use contest_grade::{AnsweredVersions, Class, Decisions, Question, Task};
use contest_texts::{error_text, printable};

use crate::{terminal, writing};

const MAX_TABLE_MEGABYTES: u64 = 16;

/// The table in which the coach answers questions about the class's files.
pub struct DecisionsFile {
    /// The path is empty for a `--list` that has neither `--decisions` nor `--out`.
    path: PathBuf,
    results_folder: Option<PathBuf>,
    /// Checksums that record which version of a pupil's file each row added by the coach refers to.
    versions: AnsweredVersions,
}

/// Reads a table that the coach has written: the decisions or the class list.
pub fn read_table(path: &Path) -> Result<Vec<u8>> {
    Entry::on_disk(path)?.bytes_up_to(MAX_TABLE_MEGABYTES)
}

impl DecisionsFile {
    /// Uses the file at `given_path`, or else `decisions.csv` in `results_folder`. A given path
    /// must exist, since a typo in it would otherwise silently drop every answer.
    pub fn open(given_path: Option<&Path>, results_folder: Option<&Path>) -> Result<DecisionsFile> {
        let path = match (given_path, results_folder) {
            (Some(path), _) => {
                ensure!(path.exists(), tr!("decisions-missing", file = path.display()));
                path.to_path_buf()
            }
            (None, Some(folder)) => folder.join("decisions.csv"),
            (None, None) => PathBuf::new(),
        };
        Ok(DecisionsFile {
            path,
            results_folder: results_folder.map(Path::to_path_buf),
            versions: results_folder.map(AnsweredVersions::load).unwrap_or_default(),
        })
    }

    /// Reads the file afresh on every call, because the coach may edit it while we judge.
    fn read(&self) -> Result<Vec<u8>> {
        if self.path.exists() { read_table(&self.path) } else { Ok(Vec::new()) }
    }

    fn parse(&self, bytes: &[u8]) -> Result<Decisions> {
        Decisions::parse(&self.path.display().to_string(), bytes)
    }

    /// Returns a copy of `class` with the coach's answers applied.
    pub fn applied_to(&mut self, class: &Class, tasks: &[Task]) -> Result<Class> {
        let mut class = class.clone();
        let decisions = self.parse(&self.read()?)?;
        for note in decisions.apply(&mut class, tasks, &mut self.versions)? {
            terminal::print_to_stderr(&note);
        }
        Ok(class)
    }

    /// Turns suggestions into answers in the file, and prints them. A suggestion is accepted only
    /// if an earlier run wrote the same one, so that the coach could read it. Returns whether any
    /// was accepted.
    pub fn accept_suggestions(&self, questions: &[Question]) -> Result<bool> {
        let old = self.read()?;
        let accepted = self.parse(&old)?.already_suggested(questions);
        if accepted.is_empty() {
            return Ok(false);
        }
        writing::update_file(&self.path, &old, Decisions::with_answers(&old, &accepted)?)?;
        for question in accepted {
            let line = tr!("accepted", file = question.file, answer = question.suggestion());
            terminal::print(&printable(&(line + "\n")))?;
        }
        Ok(true)
    }

    /// Adds to the file the `questions` that it does not hold yet. Unless `questions` is empty,
    /// returns an error that lists them all, since the results are incomplete until they are
    /// answered.
    pub fn ask(&self, questions: &[Question]) -> Result<()> {
        if let Some(folder) = &self.results_folder {
            self.versions.save(folder)?;
        }
        if let Err(error) = self.add_questions(questions) {
            terminal::print_to_stderr(&error_text(&error));
        }
        if !questions.is_empty() {
            bail!(self.describe(questions));
        }
        Ok(())
    }

    fn describe(&self, questions: &[Question]) -> String {
        let mut lines =
            vec![tr!("open-questions", count = questions.len(), file = self.path.display())];
        for question in questions {
            let mut line = format!("{}: {}", question.file, question.text);
            if question.has_suggestion() {
                line += &format!(" {}", tr!("suggested", answer = question.suggestion()));
            }
            lines.push(line);
        }
        if questions.iter().any(Question::has_suggestion) {
            lines.push(tr!("how-to-accept"));
        }
        lines.join("\n")
    }

    fn add_questions(&self, questions: &[Question]) -> Result<()> {
        let old = self.read()?;
        match self.parse(&old)?.with_questions(&old, questions)? {
            Some(new) => writing::update_file(&self.path, &old, new),
            None => Ok(()),
        }
    }
}
