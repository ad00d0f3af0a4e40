//! Sorts answers into classes, such as YES and NO, or zero, negative and positive.

use std::collections::HashMap;

use super::solver::SolvedInput;
use super::special_values::Mentions;

/// A problem with no more answers than this chooses among them, as with the months of a year.
const FEW_ANSWERS: usize = 13;
/// An answer that one input in so many has is a special case, such as -1.
const COMMON_ANSWER_ONE_IN: usize = 12;
/// The class of a longer answer is told by this many words from its start.
const CLASSIFIED_WORDS: usize = 3;
/// Allows for the rounding of `f64` when an answer is extrapolated.
const RELATIVE_ERROR: f64 = 1e-12;

pub struct AnswerClasses<'a> {
    /// Each of these answers is a class by itself.
    common_answers: Vec<String>,
    /// Whether the answer is one of a few, so that each change of it is a boundary.
    pub has_few_answers: bool,
    mentions: &'a Mentions,
}

impl<'a> AnswerClasses<'a> {
    pub fn new(solved: &[SolvedInput], mentions: &'a Mentions) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for SolvedInput { answer, .. } in solved {
            *counts.entry(answer.trim()).or_default() += 1;
        }
        let has_few_answers = counts.len() <= FEW_ANSWERS;
        counts.retain(|_, count| *count * COMMON_ANSWER_ONE_IN >= solved.len());
        let common_answers = counts.into_keys().map(String::from).collect();
        AnswerClasses { common_answers, has_few_answers, mentions }
    }

    /// A label that all the answers of one class share.
    pub fn class_of(&self, answer: &str) -> String {
        let answer = answer.trim();
        if self.has_few_answers || self.common_answers.iter().any(|common| common == answer) {
            return answer.into();
        }
        let words = answer.split_whitespace().take(CLASSIFIED_WORDS);
        words.map(|word| self.class_of_word(word)).collect::<Vec<_>>().join(" ")
    }

    fn class_of_word<'b>(&self, word: &'b str) -> &'b str {
        match word.parse::<f64>() {
            Ok(0.0) => "<zero>",
            Ok(..0.0) => "<negative>",
            Ok(_) => "<positive>",
            _ if self.mentions.texts.iter().any(|text| text.trim() == word) => word,
            _ => "<word>",
        }
    }
}

/// Whether the answer `later`, after so many `steps`, lies on the straight line through the answers
/// after 0 steps and after 1. Words that are not numbers have to stay the same.
pub fn is_on_line(first: &str, second: &str, later: &str, steps: i128) -> bool {
    let first: Vec<&str> = first.split_whitespace().collect();
    let second: Vec<&str> = second.split_whitespace().collect();
    let later: Vec<&str> = later.split_whitespace().collect();
    first.len() == second.len()
        && first.len() == later.len()
        && (0..first.len()).all(|i| is_word_on_line(first[i], second[i], later[i], steps as f64))
}

fn is_word_on_line(first: &str, second: &str, later: &str, steps: f64) -> bool {
    let [Ok(start), Ok(next), Ok(found)] = [first, second, later].map(str::parse::<f64>) else {
        return first == second && first == later;
    };
    // A rounded answer makes the slope uncertain by its last digit.
    let last_digit = match later.split_once('.') {
        Some((_, fraction)) => (0..fraction.len()).fold(1.0, |unit, _| unit / 10.0),
        None => 0.0,
    };
    let expected = start + (next - start) * steps;
    (found - expected).abs() <= last_digit * steps + expected.abs() * RELATIVE_ERROR
}
