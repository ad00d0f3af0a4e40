//! A person's name, as it is read from one step of a path.

use super::step::{Kind, Step, Word};

/// A name as one path gives it.
#[derive(Clone)]
pub struct Name {
    pub written: String,
    /// Its words as they are compared: the long ones sorted, and then the initials and numbers.
    pub key: Vec<String>,
    /// The index of the step that holds it.
    pub step: usize,
}

impl Name {
    pub fn of_text(text: &str) -> Option<Name> {
        name_in(&Step::new(text, None, &[]), 0)
    }

    /// Its start, if that looks like a surname and a given name: two capitalised words that stand apart.
    pub fn first_two_words(&self) -> Option<Name> {
        let words: Vec<&str> = self.written.split([' ', '_']).take(2).collect();
        let is_name = |word: &&str| {
            word.starts_with(char::is_uppercase)
                && word.chars().count() > 1
                && word.chars().all(|c| c.is_alphabetic() || c == '-')
        };
        if words.len() < 2 || !words.iter().all(is_name) {
            return None;
        }
        let name = Name::of_text(&words.join(" ")).filter(|name| name.key.len() >= 2)?;
        Some(Name { step: self.step, ..name })
    }
}

/// The words before the step's label, or else those after it, without a class or a word such as
/// "task" at either end.
pub fn name_in(step: &Step, at: usize) -> Option<Name> {
    let is_outer = |word: &Word| matches!(word.kind, Kind::Class | Kind::Filler);
    let runs: Vec<&[Word]> = step.words.split(|word| word.label.is_some()).collect();
    let has = |kind| runs.iter().find(|run| run.iter().any(|word| word.kind == kind));
    let run = has(Kind::Name).or(has(Kind::Number))?;
    let start = run.iter().position(|word| !is_outer(word))?;
    let end = run.iter().rposition(|word| !is_outer(word))?;
    name_of(step, &run[start..=end], at)
}

pub fn name_of(step: &Step, words: &[Word], at: usize) -> Option<Name> {
    let last = words.last()?;
    let has_full_stop = last.kind == Kind::Letter && step.text[last.span.end..].starts_with('.');
    let written =
        step.text[words[0].span.start..last.span.end + usize::from(has_full_stop)].to_string();
    let of_kinds = |kinds: &'static [Kind]| {
        words.iter().filter(|word| kinds.contains(&word.kind)).map(|word| word.text.clone())
    };
    let mut key: Vec<String> = of_kinds(&[Kind::Name, Kind::Filler]).collect();
    key.sort();
    key.extend(of_kinds(&[Kind::Letter, Kind::Number, Kind::Class]));
    Some(Name { written, key, step: at })
}
