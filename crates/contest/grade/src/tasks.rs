//! The problems that a class may have been set, and the words that file names call them by.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use contest_problem::ProblemAsRead;
use contest_texts::{Lang, Texts};

use crate::words::{is_number, spans, words};

/// A problem as one column of a class's table.
pub struct Task {
    /// The problem itself.
    pub problem: ProblemAsRead,
    /// Its column's heading.
    pub title: String,
    /// Why it cannot be judged, if it could not be read.
    pub fault: Option<Arc<anyhow::Error>>,
    /// As the coach wrote them. A task with one has its column even if nobody tried it.
    pub(crate) labels: Vec<String>,
    /// The words of each label, name and title that a path may call it by.
    pub(crate) phrases: Vec<Vec<String>>,
    /// Its maximum score, once the problem has been checked.
    pub(crate) checked_max_score: OnceLock<Option<f64>>,
}

/// The words of a problem's name, and of each name that its texts give it in any language.
pub fn names_of(name: &str, texts: impl Fn(Lang) -> Result<Texts>) -> Result<Vec<Vec<String>>> {
    let mut names = vec![words(name), vec![words(name).concat()]];
    for lang in Lang::ALL {
        let texts = texts(lang)?;
        if texts.has("file-names") {
            names.extend(say!(texts, "file-names").split(',').map(words));
        }
    }
    names.retain(|name| !name.concat().is_empty());
    Ok(names)
}

/// The two halves of a text such as `A. Сумма` or `02_area`.
fn label_and_title(text: &str) -> Option<(&str, &str)> {
    let (label, title) = text.split_once(['.', ')', '_', '-', ' '])?;
    let is_short = |word: &str| word.chars().count() == 1 || is_number(word);
    let is_label = !label.is_empty()
        && label.chars().count() <= 3
        && (label.starts_with(char::is_numeric)
            || spans(label).into_iter().all(|span| is_short(&label[span])));
    if is_label && title.contains(char::is_alphabetic) { Some((label, title)) } else { None }
}

impl Task {
    /// `label` is what the coach calls the problem, or the name of its folder.
    pub fn new(problem: ProblemAsRead, label: Option<&str>) -> Result<Task> {
        let mut phrases = names_of(&problem.name, |lang| problem.texts(lang))?;
        let statements = problem.statements.iter().filter_map(|statement| statement.title());
        for title in statements.chain(problem.title.as_deref()) {
            phrases.push(words(label_and_title(title).map_or(title, |(_, title)| title)));
        }
        // A folder called `c` or `p` says nothing by its name, and a letter may be an initial.
        phrases.retain(|phrase| phrase.concat().chars().count() > 2);
        // A folder's name is often just "tests".
        let title = match (label, problem.setter) {
            (Some(label), None) => label.to_string(),
            _ => problem.name.clone(),
        };
        let checked_max_score = OnceLock::new();
        let mut task =
            Task { problem, title, fault: None, labels: Vec::new(), phrases, checked_max_score };
        if let Some(label) = label {
            task.add_label(label);
        }
        Ok(task)
    }

    /// Lets paths call it by this label too. `A. Сумма` gives both `A` and `Сумма`.
    pub fn add_label(&mut self, label: &str) {
        self.labels.push(label.into());
        self.phrases.push(words(label));
        if let Some((label, title)) = label_and_title(label) {
            self.labels.push(label.into());
            self.phrases.extend([words(label), words(title)]);
        }
        self.phrases.retain(|phrase| !phrase.is_empty());
    }

    /// Whether the coach has given it this label, however it is spelled.
    pub fn has_label(&self, label: &str) -> bool {
        self.labels.iter().any(|own| words(own) == words(label))
    }

    /// What its author calls it, if it is one of the coach's own.
    pub(crate) fn full_title(&self, lang: Lang) -> Option<&str> {
        if self.problem.setter.is_some() {
            return None;
        }
        self.problem.title.as_deref().or_else(|| self.problem.statement(lang)?.title())
    }

    /// A problem with no partial scores is worth this, or nothing.
    pub(crate) fn max_score(&self) -> f64 {
        self.checked_max_score.get().copied().unwrap_or(self.problem.full_score()).unwrap_or(100.0)
    }
}
