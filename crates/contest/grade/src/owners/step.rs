//! One name on a path, as words: which of them may be a person's, and which name a problem.

use std::cmp::Reverse;
use std::ops::Range;

use crate::tasks::Task;
use crate::words::{
    is_class, is_filler, is_number, is_task_word, lone_letter, name_word, spans, words,
};

pub struct Step {
    /// Without its extension or a `(2)`.
    pub text: String,
    /// If it is a folder or an archive: the whole path up to it, with a slash after it.
    pub folder: Option<String>,
    pub words: Vec<Word>,
}

pub struct Word {
    /// As names are compared.
    pub text: String,
    /// Its bytes in the step.
    pub span: Range<usize>,
    pub kind: Kind,
    /// What it says of the problem, unless it has turned out to be a part of a name.
    pub label: Option<Label>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Any word that may be a name.
    Name,
    Letter,
    Number,
    Class,
    /// A word such as "task" or "copy", or the number of an attempt after one.
    Filler,
}

#[derive(Clone, PartialEq)]
pub enum Label {
    /// One of these tasks, by its label, its name or its title.
    Tasks(Vec<usize>),
    /// A place among the tasks, counted from 0, as in `Б` or "задача 2".
    Place(usize),
}

impl Word {
    /// Whether it may be a person's name, and names no problem.
    pub fn is_name(&self) -> bool {
        self.kind == Kind::Name && self.label.is_none()
    }
}

impl Step {
    pub fn new(text: &str, folder: Option<String>, tasks: &[Task]) -> Step {
        let word = |span: Range<usize>| Word {
            text: name_word(&text[span.clone()]),
            span,
            kind: Kind::Name,
            label: None,
        };
        let own = spans(text).into_iter().map(word).collect();
        let mut step = Step { text: text.into(), folder, words: own };
        // Labels are compared in another form than names are.
        let folded = words(text);
        step.set_kinds(&folded);
        step.find_tasks(&folded, tasks);
        step.find_places(&folded, tasks);
        step
    }

    fn set_kinds(&mut self, folded: &[String]) {
        let is_a_class = is_class(&self.text);
        let ends: Vec<usize> = self.words.iter().map(|word| word.span.end).collect();
        let is_version =
            |at: usize| folded[at] == "v" && self.text[ends[at]..].starts_with(char::is_numeric);
        for (at, word) in folded.iter().enumerate() {
            let before = if at > 0 { &*folded[at - 1] } else { "" };
            // Editors call a new project `pythonProject` or `ConsoleApplication1`.
            let starts_project = ["python", "console"].contains(&&**word)
                && folded.get(at + 1).is_some_and(|next| is_filler(next));
            let counts_attempts =
                at > 0 && is_version(at - 1) || is_filler(before) && !is_task_word(before);
            self.words[at].kind = if is_a_class {
                Kind::Class
            } else if is_filler(word)
                || starts_project
                || is_version(at)
                || is_number(word) && counts_attempts
            {
                Kind::Filler
            } else if is_number(word) {
                Kind::Number
            } else if word.starts_with(char::is_numeric) {
                Kind::Class
            } else if lone_letter(word).is_some() {
                Kind::Letter
            } else {
                Kind::Name
            };
        }
    }

    /// The longest phrases go first, so that "Площадь круга" is not also "Площадь".
    fn find_tasks(&mut self, folded: &[String], tasks: &[Task]) {
        let mut found = Vec::new();
        for (task, own) in tasks.iter().enumerate() {
            for phrase in &own.phrases {
                for (start, window) in folded.windows(phrase.len()).enumerate() {
                    if window == phrase && self.may_be_label(start..start + phrase.len()) {
                        found.push((start..start + phrase.len(), task));
                    }
                }
            }
        }
        found.sort_by_key(|(range, _)| Reverse(range.len()));
        for (range, _) in &found {
            if self.words[range.clone()].iter().all(|word| word.label.is_none()) {
                let same = found.iter().filter(|(other, _)| other == range);
                let mut named: Vec<usize> = same.map(|&(_, task)| task).collect();
                named.dedup();
                for word in &mut self.words[range.clone()] {
                    word.label = Some(Label::Tasks(named.clone()));
                }
            }
        }
    }

    /// The `B` of the class `7 B` is no label, nor the `2` of `v2`, nor the word "с" in a sentence.
    fn may_be_label(&self, range: Range<usize>) -> bool {
        let [word] = &self.words[range.clone()] else { return true };
        match word.kind {
            Kind::Class => !is_class(&self.text) || self.words.len() == 1,
            Kind::Filler => !is_number(&word.text),
            Kind::Letter => {
                let is_small = self.text[word.span.clone()].starts_with(char::is_lowercase);
                let is_before_a_word = self.text[word.span.end..].starts_with(' ')
                    && self.words.get(range.end).is_some_and(|next| next.kind == Kind::Name);
                !(is_small && !word.text.is_ascii() && is_before_a_word)
            }
            Kind::Name | Kind::Number => true,
        }
    }

    fn find_places(&mut self, folded: &[String], tasks: &[Task]) {
        for at in 0..self.words.len() {
            let follows_task_word = at > 0 && is_task_word(&folded[at - 1]);
            let place = match self.words[at].kind {
                Kind::Letter if self.may_be_label(at..at + 1) => {
                    place_in_alphabet(&self.words[at].text).filter(|&place| place < tasks.len())
                }
                Kind::Number if follows_task_word => place_of_number(&self.words[at].text),
                _ => None,
            };
            let Some(place) = place else { continue };
            let word = &mut self.words[at];
            match &mut word.label {
                None => word.label = Some(Label::Place(place)),
                // The Cyrillic `В` looks like the label `B`, and is the third letter too.
                Some(Label::Tasks(named)) if word.kind == Kind::Letter => {
                    let mut labels = tasks[named[0]].labels.iter();
                    let is_other_script =
                        labels.all(|label| label.is_ascii() != word.text.is_ascii());
                    if is_other_script && !named.contains(&place) && !tasks[place].labels.is_empty()
                    {
                        named.push(place);
                    }
                }
                Some(_) => {}
            }
        }
    }

    pub fn has_name(&self) -> bool {
        self.words.iter().any(Word::is_name)
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.words.iter().filter_map(|word| word.label.as_ref())
    }

    /// Whether it names a problem and nothing else, as `task B` does.
    pub fn is_a_problem(&self) -> bool {
        self.labels().next().is_some()
            && self.words.iter().all(|word| word.label.is_some() || word.kind == Kind::Filler)
    }

    /// The class that it is or holds, as it is written.
    pub fn class(&self) -> Option<&str> {
        let mut own =
            self.words.iter().filter(|word| word.kind == Kind::Class && word.label.is_none());
        let first = own.next()?;
        Some(if is_class(&self.text) { &self.text } else { &self.text[first.span.clone()] })
    }

    /// Whether a letter is written as an initial is: in the name's own script, with a space between.
    pub fn looks_like_initial(&self, letter: &Word) -> bool {
        let name = self.words.iter().find(|word| word.is_name());
        let has_space = self.text[..letter.span.start].ends_with(' ')
            || letter.span.start == 0 && self.text[letter.span.end..].starts_with(' ');
        letter.kind == Kind::Letter
            && has_space
            && name.is_some_and(|name| name.text.is_ascii() == letter.text.is_ascii())
    }

    /// For a step with a person's name in it: takes the label off each word that belongs to the
    /// name. `earlier` are the steps above it, and `later` those below.
    pub fn claim_labels_for_name(&mut self, earlier: &[Step], later: &[Step]) {
        let is_plain_folder =
            self.folder.as_ref().is_some_and(|path| path.ends_with(&format!("{}/", self.text)));
        let is_in_a_problem = earlier.iter().any(Step::is_a_problem);
        // From the end, so that an initial is never taken for the label after a word.
        for at in (0..self.words.len()).rev() {
            let word = &self.words[at];
            if word.label.is_none() || at > 0 && self.words[at - 1].kind == Kind::Filler {
                continue;
            }
            let mut after =
                self.words[at + 1..].iter().chain(later.iter().flat_map(|step| &step.words));
            let last_label = after.rfind(|next| next.label.is_some());
            let has_full_stop = self.text[word.span.end..].starts_with('.');
            let belongs_to_name = match (word.kind, last_label) {
                (Kind::Letter, _) if has_full_stop => true,
                (Kind::Number, _) if is_plain_folder => true,
                // In `Kim_B_A` and `Ким А/A.py`, the last label is the problem.
                (_, Some(last)) => {
                    last.label != word.label
                        || self.looks_like_initial(word) && last.kind != Kind::Name
                }
                (_, None) => is_in_a_problem && self.looks_like_initial(word),
            };
            if belongs_to_name {
                self.words[at].label = None;
            }
        }
    }
}

/// Counted from 0, in the Latin alphabet or the Russian one.
fn place_in_alphabet(letter: &str) -> Option<usize> {
    let place = |alphabet: &str| alphabet.chars().position(|other| letter.starts_with(other));
    place("abcdefghijklmnopqrstuvwxyz").or_else(|| place("абвгде"))
}

/// Counted from 0, for a number that counts from 1.
pub fn place_of_number(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}
