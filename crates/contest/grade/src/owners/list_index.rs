//! Finds which pupils of a class list are named in one *step* of a path (a folder or file name).
//!
//! A step names a pupil if it contains the pupil's surname and given name, or an *alias* such as a
//! login. The surname alone is enough if every other word is one of the pupil's initials, a number,
//! a class, a filler such as "task", or a *label* (a word that names a problem, such as `A`).
//!
//! A pupil is identified by an index into the class list.

use std::collections::{HashMap, HashSet};

use super::step::{Step, StepWord, WordKind};
use crate::roster::ListedPupil;
use crate::words::{is_number, name_words};

/// The most words that an alias, such as an e-mail address, may have.
const MAX_ALIAS_WORDS: usize = 8;

/// A class list, indexed by the words of its names.
pub struct ListIndex<'a> {
    pub pupils: &'a [ListedPupil],
    /// The words of each pupil's full name, in lower case, indexed like `pupils`.
    pub names: Vec<Vec<String>>,
    /// Pupils by the first word of their surname.
    by_surname: HashMap<&'a str, Vec<usize>>,
    by_given_name: HashMap<String, Vec<usize>>,
    /// Pupils by the words of each alias. The aliases come from the list, and also include the name
    /// run together as one word (`kimdina`), as the Canvas platform writes it.
    by_alias: HashMap<Vec<String>, Vec<usize>>,
}

/// A place where a step names a pupil.
#[derive(Clone)]
pub struct PupilMention {
    pub pupil: usize,
    /// The indices into `step.words` of the words that name the pupil.
    pub word_indices: Vec<usize>,
    pub is_by_surname_alone: bool,
}

impl PupilMention {
    /// Whether `longer` covers all the words of this mention, and more.
    fn lies_within(&self, longer: &PupilMention) -> bool {
        longer.word_indices.len() > self.word_indices.len()
            && self.word_indices.iter().all(|index| longer.word_indices.contains(index))
    }
}

impl<'a> ListIndex<'a> {
    pub fn new(pupils: &'a [ListedPupil]) -> Self {
        let names: Vec<_> = pupils.iter().map(|pupil| name_words(&pupil.name)).collect();
        let mut by_surname: HashMap<&str, Vec<usize>> = HashMap::new();
        let mut by_given_name: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_alias: HashMap<_, Vec<usize>> = HashMap::new();
        for (pupil_index, (pupil, name)) in pupils.iter().zip(&names).enumerate() {
            by_surname.entry(&pupil.surname[0]).or_default().push(pupil_index);
            if let Some(given_name) = name.iter().find(|word| !pupil.surname.contains(word)) {
                by_given_name.entry(given_name.clone()).or_default().push(pupil_index);
            }
            let mut aliases: HashSet<_> =
                pupil.aliases.iter().map(|text| name_words(text)).collect();
            if let [first, second, ..] = &name[..] {
                let joined = [first.clone() + second, second.clone() + first, name.concat()];
                aliases.extend(joined.map(|word| vec![word]));
            }
            for alias in aliases {
                by_alias.entry(alias).or_default().push(pupil_index);
            }
        }
        ListIndex { pupils, names, by_surname, by_given_name, by_alias }
    }

    /// Returns the pupils whose given name is `word`.
    pub fn with_given_name(&self, word: &str) -> &[usize] {
        self.by_given_name.get(word).map_or(&[], Vec::as_slice)
    }

    /// Returns the pupils whose surname appears in `step`. A double surname must appear in full.
    pub fn with_surname_in(&self, step: &Step) -> Vec<usize> {
        let is_in_step = |part: &String| step.words.iter().any(|word| word.text == *part);
        let by_first_word = step.words.iter().filter_map(|word| self.by_surname.get(&*word.text));
        let mut pupils: Vec<usize> = by_first_word.flatten().copied().collect();
        pupils.retain(|&pupil| self.pupils[pupil].surname.iter().all(is_in_step));
        pupils
    }

    /// Returns the mentions of pupils in `step`. A mention that lies within a longer mention is
    /// dropped, so the step `Ли-Пак Дина` names the pupil Ли-Пак Дина but not the pupil Ли Дина.
    pub fn mentions_in(&self, step: &Step) -> Vec<PupilMention> {
        let mut mentions = self.mentions_by_alias(step);
        for pupil in self.with_surname_in(step) {
            mentions.extend(self.mention_by_surname(step, pupil));
        }
        let is_longest =
            |mention: &&PupilMention| !mentions.iter().any(|longer| mention.lies_within(longer));
        mentions.iter().filter(is_longest).cloned().collect()
    }

    /// Looks up every run of consecutive words in `step` as an alias.
    fn mentions_by_alias(&self, step: &Step) -> Vec<PupilMention> {
        let words: Vec<String> = step.words.iter().map(|word| word.text.clone()).collect();
        let mut mentions = Vec::new();
        for start in 0..words.len() {
            for end in start + 1..=words.len().min(start + MAX_ALIAS_WORDS) {
                for &pupil in self.by_alias.get(&words[start..end]).into_iter().flatten() {
                    let word_indices = (start..end).collect();
                    mentions.push(PupilMention { pupil, word_indices, is_by_surname_alone: false });
                }
            }
        }
        mentions
    }

    /// Given that `step` contains the surname of `pupil`, returns a mention if the rest of the step
    /// agrees that this pupil is meant.
    fn mention_by_surname(&self, step: &Step, pupil: usize) -> Option<PupilMention> {
        let name = &self.names[pupil];
        let surname = &self.pupils[pupil].surname;
        let given_names: Vec<&String> =
            name.iter().filter(|part| !surname.contains(part)).collect();
        let mut word_indices: Vec<usize> =
            (0..step.words.len()).filter(|&index| name.contains(&step.words[index].text)).collect();
        if is_part_of_double_name(step, &word_indices) {
            return None;
        }
        let is_given_name =
            |word: &StepWord| given_names.first() == Some(&&word.text) && word.label.is_none();
        if step.words.iter().any(is_given_name) {
            return Some(PupilMention { pupil, word_indices, is_by_surname_alone: false });
        }
        // If a listed name includes a number, its first word alone is not enough: the step `Team 8`
        // must not match the listed `Team 7`.
        let is_numbered = given_names.iter().any(|given| is_number(given));
        if is_numbered
            || !step
                .words
                .iter()
                .all(|word| is_allowed_with_bare_surname(word, surname, &given_names))
        {
            return None;
        }
        word_indices.retain(|&index| step.words[index].label.is_none());
        Some(PupilMention { pupil, word_indices, is_by_surname_alone: true })
    }
}

/// Whether `word` may appear in a step that names a pupil by `surname` alone.
fn is_allowed_with_bare_surname(
    word: &StepWord,
    surname: &[String],
    given_names: &[&String],
) -> bool {
    if surname.contains(&word.text) {
        // A surname that is also a problem's name may mean the problem.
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

/// Whether a hyphen joins a word of the pupil's name to an extra capitalised word. The step then
/// names a different person: `Ли-Пак Дина` is not Ли Дина.
fn is_part_of_double_name(step: &Step, pupil_word_indices: &[usize]) -> bool {
    // In a step without spaces, such as `Kim-Dina-Final`, hyphens are only separators.
    if !step.text.contains(' ') {
        return false;
    }
    let is_in_pupil_name = |index: usize| pupil_word_indices.contains(&index);
    let is_extra_name = |index: usize| {
        let word = &step.words[index];
        !is_in_pupil_name(index)
            && word.is_name()
            && step.written(word).starts_with(char::is_uppercase)
    };
    (1..step.words.len()).any(|right| {
        let left = right - 1;
        let between = &step.text[step.words[left].span.end..step.words[right].span.start];
        between == "-"
            && (is_in_pupil_name(left) && is_extra_name(right)
                || is_extra_name(left) && is_in_pupil_name(right))
    })
}
