//! The listed pupils whom a step comes nearest to, for a suggestion. No mark rests on it.

use std::collections::HashMap;

use super::step::Step;
use crate::roster::Listed;
use crate::words::name_words;

/// `Asel` and `Assel` are one letter in five apart, and `Kim` and `Tim` one in three.
const LEAST_LIKENESS: f64 = 0.7;
/// A surname says more than a given name does.
const SURNAME_WEIGHT: f64 = 2.0;

/// Only a surname and a given name together score more than this.
pub const SURNAME_ALONE: f64 = SURNAME_WEIGHT;

/// Whether two names of two words each may be one, in another script, with a typing error or with an
/// initial.
pub fn may_be_one_name(one: &[String], other: &[String]) -> bool {
    let ([a, b], [c, d]) = (one, other) else { return false };
    let is_same =
        |x: &str, y: &str| x == y || x.is_ascii() != y.is_ascii() && in_latin(x) == in_latin(y);
    let is_near = |x: &str, y: &str| {
        let [x, y] = [x, y].map(in_latin);
        let is_initial = x.len().min(y.len()) == 1 && x.bytes().next() == y.bytes().next();
        is_initial || x.len().min(y.len()) > 3 && strsim::levenshtein(&x, &y) <= 1
    };
    let pairings = [[a, c, b, d], [b, d, a, c], [a, d, b, c], [b, c, a, d]];
    pairings.iter().any(|[x, y, z, w]| is_same(x, y) && is_near(z, w))
}

/// The words of the list's names, in Latin letters.
pub struct Names(Vec<ListedWord>);

struct ListedWord {
    text: String,
    letters: u32,
    /// Each pupil who has it, and whether it is in their surname.
    pupils: Vec<(usize, bool)>,
}

fn in_latin(word: &str) -> String {
    deunicode::deunicode(word).to_lowercase().replace('\'', "")
}

/// One bit for each letter that a word has. Each letter that another word lacks takes an edit, so most
/// pairs are known to be far apart without counting their edits.
fn letters_of(word: &str) -> u32 {
    word.bytes().fold(0, |bits, letter| bits | 1 << (letter % 32))
}

impl Names {
    pub fn new(pupils: &[Listed]) -> Names {
        let mut words: HashMap<String, Vec<(usize, bool)>> = HashMap::new();
        for (row, pupil) in pupils.iter().enumerate() {
            for word in name_words(&pupil.name) {
                words
                    .entry(in_latin(&word))
                    .or_default()
                    .push((row, pupil.surname.contains(&word)));
            }
        }
        let word =
            |(text, pupils): (String, _)| ListedWord { letters: letters_of(&text), text, pupils };
        Names(words.into_iter().map(word).collect())
    }

    /// How near the nearest pupils are, and who they are. A given name counts only beside a surname
    /// or alone, since a stranger may well have it too.
    pub fn nearest(&self, step: &Step) -> (f64, Vec<usize>) {
        let names: Vec<&str> =
            step.words.iter().filter(|word| word.is_name()).map(|word| &*word.text).collect();
        let mut scores: HashMap<usize, (f64, bool)> = HashMap::new();
        for name in &names {
            for (likeness, word) in self.like(&in_latin(name)) {
                for &(pupil, is_surname) in &word.pupils {
                    let (score, counts) = scores.entry(pupil).or_default();
                    *score += if is_surname { SURNAME_WEIGHT * likeness } else { likeness };
                    *counts |= is_surname || names.len() == 1;
                }
            }
        }
        scores.retain(|_, (_, counts)| *counts);
        let best = scores.values().fold(0.0, |best, (score, _)| score.max(best));
        let mut pupils: Vec<usize> =
            scores.keys().copied().filter(|pupil| best - scores[pupil].0 < 1e-9).collect();
        pupils.sort_unstable();
        (best, pupils)
    }

    fn like(&self, name: &str) -> Vec<(f64, &ListedWord)> {
        let letters = letters_of(name);
        let mut alike = Vec::new();
        for word in &self.0 {
            let most_edits = (name.len().max(word.text.len()) * 3 / 10) as u32;
            let least_edits =
                (letters & !word.letters).count_ones().max((word.letters & !letters).count_ones());
            if least_edits <= most_edits {
                let likeness = strsim::normalized_levenshtein(name, &word.text);
                if likeness >= LEAST_LIKENESS {
                    alike.push((likeness, word));
                }
            }
        }
        alike
    }
}
