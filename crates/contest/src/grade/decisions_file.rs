//! Reads `decisions.csv`, and adds questions and accepted suggestions to it.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use contest_files::Entry;
use contest_grade::{Class, Decisions, Question, Task, Versions};
use contest_texts::{error_text, printable};

use crate::{terminal, writing};

pub struct DecisionsFile {
    /// It is empty for a `--list` that was given no place to look.
    path: PathBuf,
    results: Option<PathBuf>,
    versions: Versions,
}

pub fn read_table(path: &Path) -> Result<Vec<u8>> {
    Entry::on_disk(path)?.bytes_up_to(16)
}

impl DecisionsFile {
    /// A file that the coach has `named` has to exist, since a typing error would drop every answer.
    pub fn open(named: Option<&Path>, results: Option<&Path>) -> Result<DecisionsFile> {
        if let Some(path) = named {
            ensure!(path.exists(), tr!("decisions-missing", file = path.display()));
        }
        let path =
            named.map(Path::to_path_buf).or(results.map(|folder| folder.join("decisions.csv")));
        Ok(DecisionsFile {
            path: path.unwrap_or_default(),
            results: results.map(Path::to_path_buf),
            versions: results.map(Versions::load).unwrap_or_default(),
        })
    }

    /// It is read anew each time, because the coach may type into it while we judge.
    fn bytes(&self) -> Result<Vec<u8>> {
        if self.path.exists() { read_table(&self.path) } else { Ok(Vec::new()) }
    }

    fn parse(&self, bytes: &[u8]) -> Result<Decisions> {
        Decisions::parse(&self.path.display().to_string(), bytes)
    }

    /// The class as the coach's answers change it.
    pub fn applied_to(&mut self, class: &Class, tasks: &[Task]) -> Result<Class> {
        let mut class = class.clone();
        for note in self.parse(&self.bytes()?)?.apply(&mut class, tasks, &mut self.versions)? {
            terminal::tell(&note);
        }
        Ok(class)
    }

    /// Writes as answers the suggestions that an earlier run made and that still hold, and prints
    /// them. It tells whether there were any.
    pub fn accept(&self, questions: &[Question]) -> Result<bool> {
        let old = self.bytes()?;
        let accepted = self.parse(&old)?.already_suggested(questions);
        if accepted.is_empty() {
            return Ok(false);
        }
        writing::extend(&self.path, &old, Decisions::with_answers(&old, &accepted)?)?;
        for question in accepted {
            let line = tr!("accepted", file = question.file, answer = question.suggestion());
            terminal::print(&printable(&(line + "\n")))?;
        }
        Ok(true)
    }

    /// Adds the new questions, and fails while any is open.
    pub fn ask(&self, questions: &[Question]) -> Result<()> {
        if let Some(results) = &self.results {
            self.versions.save(results)?;
        }
        if let Err(error) = self.add(questions) {
            terminal::tell(&error_text(&error));
        }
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
        ensure!(questions.is_empty(), lines.join("\n"));
        Ok(())
    }

    fn add(&self, questions: &[Question]) -> Result<()> {
        let old = self.bytes()?;
        match self.parse(&old)?.with_questions(&old, questions)? {
            Some(new) => writing::extend(&self.path, &old, new),
            None => Ok(()),
        }
    }
}
