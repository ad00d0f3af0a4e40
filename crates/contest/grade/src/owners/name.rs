//! A person's name, as it is read from one step of a path.

use super::step::{Step, StepWord, WordKind};

/// A name's words as they are compared: the long ones sorted, and then the initials and numbers.
pub type NameKey = Vec<String>;

/// A name as one path gives it.
#[derive(Clone)]
pub struct PersonName {
    pub written: String,
    pub key: NameKey,
    /// The index of the step that holds the name.
    pub step: usize,
}

impl PersonName {
    pub fn of_text(text: &str) -> Option<PersonName> {
        PersonName::in_step(&Step::new(text, None, &[]), 0)
    }

    /// The name in a step, whose place on its path is `index`: the words before the step's label,
    /// or else those after it, without a class or a word such as "task" at either end.
    pub fn in_step(step: &Step, index: usize) -> Option<PersonName> {
        let stretches: Vec<&[StepWord]> = step.words.split(|word| word.label.is_some()).collect();
        let first_with =
            |kind| stretches.iter().find(|words| words.iter().any(|word| word.kind == kind));
        let words = first_with(WordKind::Name).or(first_with(WordKind::Number))?;
        let is_of_name = |word: &StepWord| !matches!(word.kind, WordKind::Class | WordKind::Filler);
        let start = words.iter().position(is_of_name)?;
        let end = words.iter().rposition(is_of_name)?;
        PersonName::of_words(step, &words[start..=end], index)
    }

    /// The name made of all the words of a step, including any that look like labels.
    pub fn of_whole_step(step: &Step, index: usize) -> Option<PersonName> {
        PersonName::of_words(step, &step.words, index)
    }

    fn of_words(step: &Step, words: &[StepWord], index: usize) -> Option<PersonName> {
        let last = words.last()?;
        let has_full_stop = last.kind == WordKind::Letter && step.text_after(last).starts_with('.');
        let end = last.span.end + usize::from(has_full_stop);
        let written = step.text[words[0].span.start..end].to_string();
        let mut key = Vec::new();
        let mut short_words = Vec::new();
        for word in words {
            match word.kind {
                WordKind::Name | WordKind::Filler => key.push(word.text.clone()),
                WordKind::Letter | WordKind::Number | WordKind::Class => {
                    short_words.push(word.text.clone())
                }
            }
        }
        key.sort();
        key.extend(short_words);
        Some(PersonName { written, key, step: index })
    }

    /// The start of this name, if that looks like a surname and a given name: two capitalised words
    /// that stand apart.
    pub fn first_two_words(&self) -> Option<PersonName> {
        let words: Vec<&str> = self.written.split([' ', '_']).take(2).collect();
        if words.len() < 2 || !words.iter().all(|word| is_capitalised_word(word)) {
            return None;
        }
        let name = PersonName::of_text(&words.join(" ")).filter(|name| name.key.len() >= 2)?;
        Some(PersonName { step: self.step, ..name })
    }
}

fn is_capitalised_word(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && word.chars().count() > 1
        && word.chars().all(|c| c.is_alphabetic() || c == '-')
}
