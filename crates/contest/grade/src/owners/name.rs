//! Extracts a person's name from one *step* of a path (a folder or file name).
//!
//! A *label* is a word that names a problem, such as the `A` of `Kim_A`.

use super::step::{Step, StepWord, WordKind};

/// A name in the form in which names are compared: its full words sorted, so that their order does
/// not matter, and then its initials and numbers.
pub type NameKey = Vec<String>;

/// A name as one path gives it.
#[derive(Clone)]
pub struct PersonName {
    /// The name in its original spelling.
    pub written: String,
    pub key: NameKey,
    /// The index, within its path, of the step that holds the name.
    pub step_index: usize,
}

impl PersonName {
    pub fn of_text(text: &str) -> Option<PersonName> {
        PersonName::in_step(&Step::new(text, None, &[]), 0)
    }

    /// Extracts the name from `step`. The name is the first run of unlabelled words that has a
    /// possible name in it, or failing that a number. A class or a filler such as "task" is trimmed
    /// from both ends.
    pub fn in_step(step: &Step, step_index: usize) -> Option<PersonName> {
        let unlabelled_runs: Vec<&[StepWord]> =
            step.words.split(|word| word.label.is_some()).collect();
        let first_with =
            |kind| unlabelled_runs.iter().find(|words| words.iter().any(|word| word.kind == kind));
        let words = first_with(WordKind::Name).or(first_with(WordKind::Number))?;
        let is_part_of_name =
            |word: &StepWord| !matches!(word.kind, WordKind::Class | WordKind::Filler);
        let start = words.iter().position(is_part_of_name)?;
        let end = words.iter().rposition(is_part_of_name)?;
        PersonName::of_words(step, &words[start..=end], step_index)
    }

    /// The name made of all the words of a step, including any that look like labels.
    pub fn of_whole_step(step: &Step, step_index: usize) -> Option<PersonName> {
        PersonName::of_words(step, &step.words, step_index)
    }

    fn of_words(step: &Step, words: &[StepWord], step_index: usize) -> Option<PersonName> {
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
        Some(PersonName { written, key, step_index })
    }

    /// Returns the first two words as a name, if they look like a surname and a given name: both
    /// are capitalised, and a space or an underscore separates them.
    pub fn first_two_words(&self) -> Option<PersonName> {
        let words: Vec<&str> = self.written.split([' ', '_']).take(2).collect();
        if words.len() < 2 || !words.iter().all(|word| is_capitalised_word(word)) {
            return None;
        }
        let name = PersonName::of_text(&words.join(" ")).filter(|name| name.key.len() >= 2)?;
        Some(PersonName { step_index: self.step_index, ..name })
    }
}

fn is_capitalised_word(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && word.chars().count() > 1
        && word.chars().all(|c| c.is_alphabetic() || c == '-')
}
