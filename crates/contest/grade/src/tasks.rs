//! Defines a [`Task`]: a problem that the class was set, with the phrases by which a file's path
//! may refer to it. A *label* is the coach's own name for a task, such as `A` or `A. Сумма`.

use std::sync::{Arc, OnceLock};

use anyhow::Result;
use contest_problem::ProblemAsRead;
use contest_texts::{Lang, Texts};

use crate::words::{is_number, spans, words};

/// What a problem with no partial scores awards to an accepted program.
const DEFAULT_MAX_SCORE: f64 = 100.0;
/// The longest prefix of a title that is taken for a label, as the `02` of `02_area` is.
const MAX_LABEL_CHARS: usize = 3;
/// A problem's name or title that is shorter than this is not searched for in paths. A name such as
/// `c` or `p` is meaningless, and would match pupils' initials.
const MIN_NAME_CHARS: usize = 3;

/// A problem that the class was set. It is one column of the results table.
pub struct Task {
    /// The problem itself.
    pub problem: ProblemAsRead,
    /// The heading of the task's column.
    pub title: String,
    /// The error, if the problem could not be read. No program is then judged on it.
    pub fault: Option<Arc<anyhow::Error>>,
    /// The labels as the coach wrote them. A labelled task has a column even if nobody attempted
    /// it.
    pub(crate) labels: Vec<String>,
    /// Each label, name and title by which a path may refer to the task, as normalised words.
    pub(crate) phrases: Vec<Vec<String>>,
    /// The maximum score, once the problem has passed its sanity checks.
    pub(crate) checked_max_score: OnceLock<Option<f64>>,
}

/// Returns the phrases that a file name may use for the problem called `name`, each as normalised
/// words: the name, the name run together, and the `file-names` entry of the problem's `texts` in
/// every language.
pub fn problem_name_words(
    name: &str,
    texts: impl Fn(Lang) -> Result<Texts>,
) -> Result<Vec<Vec<String>>> {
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

/// Splits a text such as `A. Сумма` or `02_area` into a short label and a title, if it has that
/// form.
fn label_and_title(text: &str) -> Option<(&str, &str)> {
    let (label, title) = text.split_once(['.', ')', '_', '-', ' '])?;
    let is_short = |word: &str| word.chars().count() == 1 || is_number(word);
    let is_label = !label.is_empty()
        && label.chars().count() <= MAX_LABEL_CHARS
        && (label.starts_with(char::is_numeric)
            || spans(label).into_iter().all(|span| is_short(&label[span])));
    if is_label && title.contains(char::is_alphabetic) { Some((label, title)) } else { None }
}

impl Task {
    /// `label` is what the coach calls the problem, or the name of its folder.
    pub fn new(problem: ProblemAsRead, label: Option<&str>) -> Result<Task> {
        let mut phrases = problem_name_words(&problem.name, |lang| problem.texts(lang))?;
        let statement_titles = problem.statements.iter().filter_map(|statement| statement.title());
        for title in statement_titles.chain(problem.title.as_deref()) {
            phrases.push(words(label_and_title(title).map_or(title, |(_, title)| title)));
        }
        phrases.retain(|phrase| phrase.concat().chars().count() >= MIN_NAME_CHARS);
        // Only built-in problems have a `setter`. Any other problem is headed by its label, since
        // its name comes from its folder, which is often just "tests".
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

    /// Lets paths call the task by this label too. `A. Сумма` gives both `A` and `Сумма`.
    pub fn add_label(&mut self, label: &str) {
        self.labels.push(label.into());
        self.phrases.push(words(label));
        if let Some((label, title)) = label_and_title(label) {
            self.labels.push(label.into());
            self.phrases.extend([words(label), words(title)]);
        }
        self.phrases.retain(|phrase| !phrase.is_empty());
    }

    /// Whether the coach has given the task this label, however it is spelled.
    pub fn has_label(&self, label: &str) -> bool {
        self.labels.iter().any(|known| words(known) == words(label))
    }

    /// Returns the title that the problem's author gave it, or `None` for a built-in problem.
    pub(crate) fn full_title(&self, lang: Lang) -> Option<&str> {
        if self.problem.setter.is_some() {
            return None;
        }
        self.problem.title.as_deref().or_else(|| self.problem.statement(lang)?.title())
    }

    pub(crate) fn max_score(&self) -> f64 {
        let max_score = match self.checked_max_score.get() {
            Some(&checked) => checked,
            None => self.problem.full_score(),
        };
        max_score.unwrap_or(DEFAULT_MAX_SCORE)
    }
}
