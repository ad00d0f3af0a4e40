//! Sorts answers into kinds, such as YES and NO, or zero, negative and positive.

use std::collections::HashMap;

use super::landmarks::Mentions;
use super::probes::Probe;

/// A problem with no more answers than this chooses among them, as with the months of a year.
const FEW_ANSWERS: usize = 13;
/// An answer that one probe in so many has is a case of its own, such as -1.
const COMMON_ANSWER: usize = 12;
/// The kind of a longer answer is told by its start.
const TELLING_WORDS: usize = 3;

pub struct Kinds<'a> {
    /// The answers that are kinds by themselves.
    own_kinds: Vec<String>,
    /// Whether the answer is one of a few, so that each change of it is an edge.
    pub are_few: bool,
    mentions: &'a Mentions,
}

impl<'a> Kinds<'a> {
    pub fn new(probes: &[Probe], mentions: &'a Mentions) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for probe in probes {
            *counts.entry(probe.answer.trim()).or_default() += 1;
        }
        let are_few = counts.len() <= FEW_ANSWERS;
        counts.retain(|_, count| *count * COMMON_ANSWER >= probes.len());
        Kinds { own_kinds: counts.into_keys().map(String::from).collect(), are_few, mentions }
    }

    pub fn of(&self, answer: &str) -> String {
        let answer = answer.trim();
        if self.are_few || self.own_kinds.iter().any(|own| own == answer) {
            return answer.into();
        }
        let words = answer.split_whitespace().take(TELLING_WORDS);
        words.map(|word| self.of_word(word)).collect::<Vec<_>>().join(" ")
    }

    fn of_word<'b>(&self, word: &'b str) -> &'b str {
        match word.parse::<f64>() {
            Ok(0.0) => "<zero>",
            Ok(..0.0) => "<negative>",
            Ok(_) => "<positive>",
            _ if self.mentions.texts.iter().any(|text| text.trim() == word) => word,
            _ => "<word>",
        }
    }
}

/// Whether `later` is what a straight line through `first` and `second` gives after so many steps.
/// Words that are no numbers have to stay the same.
pub fn follows_line([first, second]: [&str; 2], later: &str, steps: i128) -> bool {
    let [first, second, later] =
        [first, second, later].map(|answer| answer.split_whitespace().collect::<Vec<_>>());
    let follows = |at: usize| match [first[at], second[at], later[at]].map(str::parse::<f64>) {
        [Ok(start), Ok(next), Ok(found)] => {
            // A rounded answer makes the slope uncertain by its last digit.
            let places = later[at].split_once('.').map(|(_, fraction)| fraction.len());
            let last_digit =
                places.map_or(0.0, |places| (0..places).fold(1.0, |unit, _| unit / 10.0));
            let expected = start + (next - start) * steps as f64;
            (found - expected).abs() <= last_digit * steps as f64 + expected.abs() * 1e-12
        }
        _ => first[at] == second[at] && first[at] == later[at],
    };
    first.len() == second.len() && first.len() == later.len() && (0..first.len()).all(follows)
}
