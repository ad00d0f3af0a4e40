//! Finds the pupils of a class list whom one step of a path names.
//!
//! A step names a pupil if it has her surname and her given name, or another name from her row. Her
//! surname alone will do if all else in the step is her initials, numbers, a problem, or words such
//! as "task".

use std::collections::{HashMap, HashSet};

use super::step::{Step, StepWord, WordKind};
use crate::roster::ListedPupil;
use crate::words::{is_number, name_words};

/// The most words that another name of a pupil's, such as an e-mail address, may have.
const MAX_OTHER_NAME_WORDS: usize = 8;

/// A class list, indexed by the words of its names.
pub struct ListIndex<'a> {
    pub pupils: &'a [ListedPupil],
    /// The words of each pupil's name.
    pub names: Vec<Vec<String>>,
    /// Pupils by the first word of their surname.
    by_surname: HashMap<&'a str, Vec<usize>>,
    by_given_name: HashMap<String, Vec<usize>>,
    /// Pupils by their logins, and by their names run together as Canvas writes them.
    by_other_name: HashMap<Vec<String>, Vec<usize>>,
}

/// How one step names one pupil.
#[derive(Clone)]
pub struct PupilMention {
    pub pupil: usize,
    /// The indices of the step's words that name her.
    pub words: Vec<usize>,
    pub is_by_surname_alone: bool,
}

impl PupilMention {
    fn lies_within(&self, longer: &PupilMention) -> bool {
        longer.words.len() > self.words.len()
            && self.words.iter().all(|word| longer.words.contains(word))
    }
}

impl<'a> ListIndex<'a> {
    pub fn new(pupils: &'a [ListedPupil]) -> Self {
        let names: Vec<_> = pupils.iter().map(|pupil| name_words(&pupil.name)).collect();
        let mut by_surname: HashMap<&str, Vec<usize>> = HashMap::new();
        let mut by_given_name: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_other_name: HashMap<_, Vec<usize>> = HashMap::new();
        for (row, (pupil, name)) in pupils.iter().zip(&names).enumerate() {
            by_surname.entry(&pupil.surname[0]).or_default().push(row);
            if let Some(given_name) = name.iter().find(|word| !pupil.surname.contains(word)) {
                by_given_name.entry(given_name.clone()).or_default().push(row);
            }
            let mut other_names: HashSet<_> =
                pupil.other_names.iter().map(|text| name_words(text)).collect();
            if let [first, second, ..] = &name[..] {
                let joined = [first.clone() + second, second.clone() + first, name.concat()];
                other_names.extend(joined.map(|word| vec![word]));
            }
            for other_name in other_names {
                by_other_name.entry(other_name).or_default().push(row);
            }
        }
        ListIndex { pupils, names, by_surname, by_given_name, by_other_name }
    }

    pub fn with_given_name(&self, word: &str) -> &[usize] {
        self.by_given_name.get(word).map_or(&[], Vec::as_slice)
    }

    /// The pupils whose whole surname a step has.
    pub fn with_surname_in(&self, step: &Step) -> Vec<usize> {
        let is_in_step = |part: &String| step.words.iter().any(|word| word.text == *part);
        let by_first_word = step.words.iter().filter_map(|word| self.by_surname.get(&*word.text));
        let mut pupils: Vec<usize> = by_first_word.flatten().copied().collect();
        pupils.retain(|&pupil| self.pupils[pupil].surname.iter().all(is_in_step));
        pupils
    }

    /// The pupils whom a step names. `Ли-Пак Дина` does not also name `Ли Дина`, who has only some
    /// of its words.
    pub fn mentions_in(&self, step: &Step) -> Vec<PupilMention> {
        let mut mentions = self.mentions_by_other_name(step);
        for pupil in self.with_surname_in(step) {
            mentions.extend(self.mention_by_surname(step, pupil));
        }
        let is_longest =
            |mention: &&PupilMention| !mentions.iter().any(|longer| mention.lies_within(longer));
        mentions.iter().filter(is_longest).cloned().collect()
    }

    fn mentions_by_other_name(&self, step: &Step) -> Vec<PupilMention> {
        let words: Vec<String> = step.words.iter().map(|word| word.text.clone()).collect();
        let mut mentions = Vec::new();
        for start in 0..words.len() {
            for end in start + 1..=words.len().min(start + MAX_OTHER_NAME_WORDS) {
                for &pupil in self.by_other_name.get(&words[start..end]).into_iter().flatten() {
                    let words = (start..end).collect();
                    mentions.push(PupilMention { pupil, words, is_by_surname_alone: false });
                }
            }
        }
        mentions
    }

    /// How a step that has a pupil's surname names her, if it does.
    fn mention_by_surname(&self, step: &Step, pupil: usize) -> Option<PupilMention> {
        let name = &self.names[pupil];
        let surname = &self.pupils[pupil].surname;
        let given_names: Vec<&String> =
            name.iter().filter(|part| !surname.contains(part)).collect();
        let mut words: Vec<usize> =
            (0..step.words.len()).filter(|&index| name.contains(&step.words[index].text)).collect();
        if has_longer_name(step, &words) {
            return None;
        }
        let is_given_name =
            |word: &StepWord| given_names.first() == Some(&&word.text) && word.label.is_none();
        if step.words.iter().any(is_given_name) {
            return Some(PupilMention { pupil, words, is_by_surname_alone: false });
        }
        // `Team 7` is not named by `Team 8`.
        let is_numbered = given_names.iter().any(|given| is_number(given));
        if is_numbered
            || !step.words.iter().all(|word| suits_surname_alone(word, surname, &given_names))
        {
            return None;
        }
        words.retain(|&index| step.words[index].label.is_none());
        Some(PupilMention { pupil, words, is_by_surname_alone: true })
    }
}

/// Whether a word may stand in a step that names a pupil by her surname alone.
fn suits_surname_alone(word: &StepWord, surname: &[String], given_names: &[&String]) -> bool {
    if surname.contains(&word.text) {
        return word.label.is_none();
    }
    if word.label.is_some() {
        return true;
    }
    match word.kind {
        WordKind::Name => false,
        WordKind::Letter => given_names.iter().any(|given| given.starts_with(&word.text)),
        WordKind::Number | WordKind::Class | WordKind::Filler => true,
    }
}

/// Whether a hyphen joins one of `her_words` to another capitalised word, as in `Ли-Пак Дина` for
/// Ли Дина. In a step with no space, hyphens only part the words.
fn has_longer_name(step: &Step, her_words: &[usize]) -> bool {
    if !step.text.contains(' ') {
        return false;
    }
    let is_hers = |index: usize| her_words.contains(&index);
    let is_other_name = |index: usize| {
        let word = &step.words[index];
        !is_hers(index) && word.is_name() && step.written(word).starts_with(char::is_uppercase)
    };
    (1..step.words.len()).any(|right| {
        let left = right - 1;
        let between = &step.text[step.words[left].span.end..step.words[right].span.start];
        between == "-"
            && (is_hers(left) && is_other_name(right) || is_other_name(left) && is_hers(right))
    })
}
