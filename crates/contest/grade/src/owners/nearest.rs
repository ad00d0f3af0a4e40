//! Finds names that are spelled almost alike, so that we can ask the coach or suggest a pupil. A
//! near match alone never assigns a file to a pupil.
//!
//! A *step* is one folder or file name on a path. A pupil is an index into the class list.

use std::collections::HashMap;

use super::step::Step;
use crate::roster::ListedPupil;
use crate::words::name_words;

/// Two words are alike if their normalised Levenshtein similarity is at least this. `Asel` and
/// `Assel` (0.8) are alike, and `Kim` and `Tim` (0.67) are not.
const MIN_SIMILARITY: f64 = 0.7;
/// [`MIN_SIMILARITY`] as a whole number of edits, for a quick first check.
const MAX_EDITS_PER_TEN_LETTERS: usize = 3;
/// The weight of a similar surname in a pupil's score. A given name is weaker evidence, with weight
/// 1.
const SURNAME_WEIGHT: f64 = 2.0;
/// Scores that differ by less than this are equal.
const SCORE_EPSILON: f64 = 1e-9;
/// In a word shorter than this, changing one letter gives a different name and not a typo.
const MIN_LETTERS_FOR_TYPO: usize = 4;

/// Whether two names of two words each may be the same person's, in either word order. One word
/// must match exactly or by transliteration. The other may have a typo or be an initial.
pub fn may_be_one_name(first: &[String], second: &[String]) -> bool {
    let ([a1, a2], [b1, b2]) = (first, second) else { return false };
    is_same_word(a1, b1) && is_near_word(a2, b2)
        || is_same_word(a2, b2) && is_near_word(a1, b1)
        || is_same_word(a1, b2) && is_near_word(a2, b1)
        || is_same_word(a2, b1) && is_near_word(a1, b2)
}

fn is_same_word(first: &str, second: &str) -> bool {
    first == second || first.is_ascii() != second.is_ascii() && in_latin(first) == in_latin(second)
}

fn is_near_word(first: &str, second: &str) -> bool {
    let first = in_latin(first);
    let second = in_latin(second);
    let shorter_length = first.len().min(second.len());
    let is_initial = shorter_length == 1 && first.bytes().next() == second.bytes().next();
    is_initial
        || shorter_length >= MIN_LETTERS_FOR_TYPO && strsim::levenshtein(&first, &second) <= 1
}

fn in_latin(word: &str) -> String {
    deunicode::deunicode(word).to_lowercase().replace('\'', "")
}

/// The listed pupils whose names come nearest to a step.
#[derive(Clone, Default)]
pub struct Nearest {
    /// The best score of any pupil: the sum of the weighted similarities of the matching words.
    pub score: f64,
    /// All the pupils with that score, sorted.
    pub pupils: Vec<usize>,
}

impl Nearest {
    /// Whether both a surname and a given name are alike. A surname alone cannot score so high.
    pub fn is_by_full_name(&self) -> bool {
        self.score > SURNAME_WEIGHT
    }
}

/// Searches the names of a class list for near spellings, in Latin letters.
pub struct NameSearch {
    words: Vec<ListedWord>,
    /// Earlier results, by the step's text. Many files share a folder, so the same step recurs.
    cache: HashMap<String, Nearest>,
}

/// One distinct word from the names on the class list, transliterated.
struct ListedWord {
    latin: String,
    letter_set: u32,
    bearers: Vec<Bearer>,
}

/// A pupil whose name contains a given [`ListedWord`].
struct Bearer {
    pupil: usize,
    is_in_surname: bool,
}

#[derive(Default)]
struct PupilScore {
    score: f64,
    has_surname: bool,
}

/// Returns a bit set of the letters in `word`.
fn letter_set(word: &str) -> u32 {
    word.bytes().fold(0, |bits, letter| bits | 1 << (letter % 32))
}

/// A lower bound on the edit distance, which rules most pairs of words out cheaply. Each letter
/// that one word has and the other lacks takes an edit.
fn min_edits(first_set: u32, second_set: u32) -> usize {
    (first_set & !second_set).count_ones().max((second_set & !first_set).count_ones()) as usize
}

impl NameSearch {
    pub fn new(pupils: &[ListedPupil]) -> NameSearch {
        let mut bearers_by_word: HashMap<String, Vec<Bearer>> = HashMap::new();
        for (pupil, listed) in pupils.iter().enumerate() {
            for word in name_words(&listed.name) {
                let bearer = Bearer { pupil, is_in_surname: listed.surname.contains(&word) };
                bearers_by_word.entry(in_latin(&word)).or_default().push(bearer);
            }
        }
        let mut words = Vec::new();
        for (latin, bearers) in bearers_by_word {
            words.push(ListedWord { letter_set: letter_set(&latin), latin, bearers });
        }
        NameSearch { words, cache: HashMap::new() }
    }

    /// Returns the listed pupils whose names are most like the words of `step`.
    pub fn nearest(&mut self, step: &Step) -> Nearest {
        if let Some(known) = self.cache.get(&step.text) {
            return known.clone();
        }
        let scores = self.scores(step);
        let score = scores.values().fold(0.0, |best, pupil| pupil.score.max(best));
        let is_best = |pupil: &usize| score - scores[pupil].score < SCORE_EPSILON;
        let mut pupils: Vec<usize> = scores.keys().copied().filter(is_best).collect();
        pupils.sort_unstable();
        let nearest = Nearest { score, pupils };
        self.cache.insert(step.text.clone(), nearest.clone());
        nearest
    }

    /// The score of each pupil whose name is like the step's words.
    fn scores(&self, step: &Step) -> HashMap<usize, PupilScore> {
        let mut scores: HashMap<usize, PupilScore> = HashMap::new();
        for word in step.name_words() {
            for (similarity, bearer) in self.bearers_of_similar(&in_latin(&word.text)) {
                let entry = scores.entry(bearer.pupil).or_default();
                entry.score +=
                    if bearer.is_in_surname { SURNAME_WEIGHT * similarity } else { similarity };
                entry.has_surname |= bearer.is_in_surname;
            }
        }
        // If the step has several words, the surname must match, since a stranger may well share a
        // given name.
        if step.name_words().count() > 1 {
            scores.retain(|_, pupil| pupil.has_surname);
        }
        scores
    }

    /// For each listed word that is like `latin`, returns the similarity and each pupil with that
    /// word.
    fn bearers_of_similar(&self, latin: &str) -> Vec<(f64, &Bearer)> {
        let letters = letter_set(latin);
        let mut found = Vec::new();
        for word in &self.words {
            let max_edits = latin.len().max(word.latin.len()) * MAX_EDITS_PER_TEN_LETTERS / 10;
            if min_edits(letters, word.letter_set) > max_edits {
                continue;
            }
            let similarity = strsim::normalized_levenshtein(latin, &word.latin);
            if similarity >= MIN_SIMILARITY {
                found.extend(word.bearers.iter().map(|bearer| (similarity, bearer)));
            }
        }
        found
    }
}
