//! Splits one *step* of a path (a folder or file name) into words, and classifies each word.
//!
//! A word that names a problem, such as the `A` of `Kim_A`, gets a [`Label`]. The other words may
//! be a person's name, a class or a filler. Slices called `folded` hold the step's words in the
//! form in which labels are compared (see [`words`]), and are indexed like `Step::words`.

use std::cmp::Reverse;
use std::ops::Range;

use crate::tasks::Task;
use crate::words::{
    is_class, is_filler, is_lone_letter, is_number, is_task_word, name_word, spans, words,
};

pub struct Step {
    /// The folder or file name without its extension or a copy number such as `(2)`.
    pub text: String,
    /// If the step is a folder or an archive, its whole path, ending in a slash.
    pub folder: Option<String>,
    pub words: Vec<StepWord>,
}

pub struct StepWord {
    /// The word in the form in which people's names are compared.
    pub text: String,
    /// The word's byte range in `Step::text`.
    pub span: Range<usize>,
    pub kind: WordKind,
    /// The problem that the word names. This is cleared if the word turns out to be part of a
    /// person's name.
    pub label: Option<Label>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WordKind {
    /// Any word that may be a name.
    Name,
    Letter,
    Number,
    /// A school class, such as `7А`.
    Class,
    /// A word that names nobody, such as "task" or "copy", or an attempt number as in `copy 2`.
    Filler,
}

/// How a word names a problem.
#[derive(Clone, PartialEq)]
pub enum Label {
    /// The word is in the label, name or title of each task with one of these indices.
    Tasks(Vec<usize>),
    /// The word gives a position among the tasks, counted from 0. Both `Б` (the second Russian
    /// letter) and "task 2" give 1.
    Position(usize),
}

impl Label {
    pub fn tasks(&self) -> &[usize] {
        match self {
            Label::Tasks(tasks) => tasks,
            Label::Position(_) => &[],
        }
    }
}

impl StepWord {
    /// Whether the word may be a person's name, and names no problem.
    pub fn is_name(&self) -> bool {
        self.kind == WordKind::Name && self.label.is_none()
    }
}

impl Step {
    pub fn new(text: &str, folder: Option<String>, tasks: &[Task]) -> Step {
        let mut step = Step { text: text.into(), folder, words: Vec::new() };
        for span in spans(text) {
            let text = name_word(&text[span.clone()]);
            step.words.push(StepWord { text, span, kind: WordKind::Name, label: None });
        }
        // `words` splits at the same places as `spans`, so the indices agree.
        let folded = words(text);
        let is_a_class = is_class(text);
        for index in 0..folded.len() {
            step.words[index].kind =
                if is_a_class { WordKind::Class } else { step.kind_of(&folded, index) };
        }
        step.find_tasks(&folded, tasks);
        // This comes second, since a match with a task's own label takes priority over a position.
        step.find_positions(&folded, tasks);
        step
    }

    fn kind_of(&self, folded: &[String], index: usize) -> WordKind {
        let word = folded[index].as_str();
        let previous = if index > 0 { &*folded[index - 1] } else { "" };
        // Editors call a new project `pythonProject` or `ConsoleApplication1`.
        let starts_project_name = ["python", "console"].contains(&word)
            && folded.get(index + 1).is_some_and(|next| is_filler(next));
        let follows_version_sign = index > 0 && self.is_version_sign(folded, index - 1);
        let is_attempt_number = is_number(word)
            && (follows_version_sign || is_filler(previous) && !is_task_word(previous));
        if is_filler(word)
            || starts_project_name
            || self.is_version_sign(folded, index)
            || is_attempt_number
        {
            WordKind::Filler
        } else if is_number(word) {
            WordKind::Number
        } else if word.starts_with(char::is_numeric) {
            WordKind::Class
        } else if is_lone_letter(word) {
            WordKind::Letter
        } else {
            WordKind::Name
        }
    }

    /// Whether a word is the `v` of `v2`.
    fn is_version_sign(&self, folded: &[String], index: usize) -> bool {
        folded[index] == "v" && self.text_after(&self.words[index]).starts_with(char::is_numeric)
    }

    /// Labels the words that name a task. Longer phrases are matched first, so that "Circle area"
    /// does not also match a task called "Area".
    fn find_tasks(&mut self, folded: &[String], tasks: &[Task]) {
        let mut mentions = Vec::new();
        for (index, task) in tasks.iter().enumerate() {
            for phrase in &task.phrases {
                mentions.extend(
                    self.find_phrase(folded, phrase).into_iter().map(|range| (range, index)),
                );
            }
        }
        mentions.sort_by_key(|(range, _)| Reverse(range.len()));
        for (range, _) in &mentions {
            if self.words[range.clone()].iter().any(|word| word.label.is_some()) {
                continue;
            }
            let in_same_words = mentions.iter().filter(|(other_range, _)| other_range == range);
            let mut named: Vec<usize> = in_same_words.map(|&(_, task)| task).collect();
            named.dedup();
            for word in &mut self.words[range.clone()] {
                word.label = Some(Label::Tasks(named.clone()));
            }
        }
    }

    /// Each range of words that spells the phrase and may be a label.
    fn find_phrase(&self, folded: &[String], phrase: &[String]) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        for (start, window) in folded.windows(phrase.len()).enumerate() {
            let range = start..start + phrase.len();
            if window == phrase && self.may_be_label(range.clone()) {
                ranges.push(range);
            }
        }
        ranges
    }

    /// Whether the words in `range` may name a problem. Several words always may. A single word may
    /// not if it is part of a class (`7 B`), an attempt number (`v2`), or a lower-case Russian
    /// letter before a word, which is likely a preposition such as "с".
    fn may_be_label(&self, range: Range<usize>) -> bool {
        let [word] = &self.words[range.clone()] else { return true };
        match word.kind {
            WordKind::Class => !is_class(&self.text) || self.words.len() == 1,
            WordKind::Filler => !is_number(&word.text),
            WordKind::Letter => {
                let is_lower_case = self.written(word).starts_with(char::is_lowercase);
                let is_before_a_word = self.text_after(word).starts_with(' ')
                    && self.words.get(range.end).is_some_and(|next| next.kind == WordKind::Name);
                !(is_lower_case && !word.text.is_ascii() && is_before_a_word)
            }
            WordKind::Name | WordKind::Number => true,
        }
    }

    /// Labels the letters and numbers that give a task by its position, such as `Б` and the `2` of
    /// "task 2".
    fn find_positions(&mut self, folded: &[String], tasks: &[Task]) {
        for index in 0..self.words.len() {
            let Some(position) = self.position_of(folded, index, tasks.len()) else { continue };
            let word = &mut self.words[index];
            match &mut word.label {
                None => word.label = Some(Label::Position(position)),
                // A letter that matched a label in another script is ambiguous, so both tasks are
                // kept. The Cyrillic `В` looks like the label `B`, but is also the third letter.
                Some(Label::Tasks(named)) if word.kind == WordKind::Letter => {
                    let mut labels = tasks[named[0]].labels.iter();
                    let is_other_script =
                        labels.all(|label| label.is_ascii() != word.text.is_ascii());
                    if is_other_script
                        && !named.contains(&position)
                        && !tasks[position].labels.is_empty()
                    {
                        named.push(position);
                    }
                }
                Some(_) => {}
            }
        }
    }

    fn position_of(&self, folded: &[String], index: usize, task_count: usize) -> Option<usize> {
        let word = &self.words[index];
        let follows_task_word = index > 0 && is_task_word(&folded[index - 1]);
        match word.kind {
            WordKind::Letter if self.may_be_label(index..index + 1) => {
                position_in_alphabet(&word.text).filter(|&position| position < task_count)
            }
            WordKind::Number if follows_task_word => position_of_number(&word.text),
            _ => None,
        }
    }

    /// Returns `word` in its original spelling.
    pub fn written(&self, word: &StepWord) -> &str {
        &self.text[word.span.clone()]
    }

    pub fn text_after(&self, word: &StepWord) -> &str {
        &self.text[word.span.end..]
    }

    /// The words that may be a person's name.
    pub fn name_words(&self) -> impl Iterator<Item = &StepWord> {
        self.words.iter().filter(|word| word.is_name())
    }

    pub fn has_name(&self) -> bool {
        self.words.iter().any(StepWord::is_name)
    }

    pub fn labels(&self) -> impl Iterator<Item = &Label> {
        self.words.iter().filter_map(|word| word.label.as_ref())
    }

    /// Whether the step names a problem and nothing else, as `task B` does.
    pub fn is_a_problem(&self) -> bool {
        self.labels().next().is_some()
            && self.words.iter().all(|word| word.label.is_some() || word.kind == WordKind::Filler)
    }

    /// Returns the school class in this step, in its original spelling.
    pub fn class(&self) -> Option<&str> {
        let word =
            self.words.iter().find(|word| word.kind == WordKind::Class && word.label.is_none())?;
        Some(if is_class(&self.text) { &self.text } else { self.written(word) })
    }

    /// Whether `letter` is written like an initial: in the same script as the name in this step,
    /// and set off by a space.
    pub fn looks_like_initial(&self, letter: &StepWord) -> bool {
        let name = self.name_words().next();
        let has_space = self.text[..letter.span.start].ends_with(' ')
            || letter.span.start == 0 && self.text_after(letter).starts_with(' ');
        letter.kind == WordKind::Letter
            && has_space
            && name.is_some_and(|name| name.text.is_ascii() == letter.text.is_ascii())
    }

    /// Given that this step has a person's name, clears the label of each word that is really part
    /// of that name, such as the initial in `Kim A.`. `outer` holds the steps before this step on
    /// the path, and `inner` the steps after it.
    pub fn clear_labels_in_name(&mut self, outer: &[Step], inner: &[Step]) {
        // `belongs_to_name` looks at the later labels, so those are decided first.
        for index in (0..self.words.len()).rev() {
            let follows_filler = index > 0 && self.words[index - 1].kind == WordKind::Filler;
            if self.words[index].label.is_some()
                && !follows_filler
                && self.belongs_to_name(index, outer, inner)
            {
                self.words[index].label = None;
            }
        }
    }

    /// Whether the labelled word at `index` is really part of the person's name in this step.
    fn belongs_to_name(&self, index: usize, outer: &[Step], inner: &[Step]) -> bool {
        let word = &self.words[index];
        let inner_words = inner.iter().flat_map(|step| &step.words);
        let mut later_words = self.words[index + 1..].iter().chain(inner_words);
        let last_label = later_words.rfind(|later| later.label.is_some());
        match (word.kind, last_label) {
            (WordKind::Letter, _) if self.text_after(word).starts_with('.') => true,
            (WordKind::Number, _) if self.is_plain_folder() => true,
            // If there are several labels, the last names the problem and the earlier ones are
            // initials, as in `Kim_B_A` and `Ким А/A.py`.
            (_, Some(last)) => {
                last.label != word.label
                    || self.looks_like_initial(word) && last.kind != WordKind::Name
            }
            // An outer folder names the problem already, as in `B/Kim A.py`.
            (_, None) => outer.iter().any(Step::is_a_problem) && self.looks_like_initial(word),
        }
    }

    /// Whether the step is a folder from whose name no archive extension or copy number was
    /// removed.
    fn is_plain_folder(&self) -> bool {
        self.folder.as_ref().is_some_and(|path| path.ends_with(&format!("{}/", self.text)))
    }
}

/// A letter's position, counted from 0, in the Latin alphabet or the Russian one.
fn position_in_alphabet(letter: &str) -> Option<usize> {
    let position_in = |alphabet: &str| alphabet.chars().position(|c| letter.starts_with(c));
    position_in("abcdefghijklmnopqrstuvwxyz").or_else(|| position_in("абвгде"))
}

/// The position, counted from 0, for a number that counts from 1.
pub fn position_of_number(number: &str) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1)
}
