//! Compares the jury's answers to different inputs. It sorts answers into *classes*, such as YES
//! and NO, or zero, negative and positive, so that the tests can cover each class. It also checks
//! whether three answers follow a linear trend.

use std::collections::HashMap;

use super::solver::SolvedInput;
use super::special_values::Mentions;

/// With at most this many distinct answers, such as the months of a year, each is its own class.
const FEW_ANSWERS: usize = 13;
/// An answer is a special case, such as -1, if at least one input in this many has it.
const COMMON_ANSWER_ONE_IN: usize = 12;
/// Only this many words from the start of an answer determine its class.
const CLASSIFIED_WORDS: usize = 3;
/// Allows for the rounding of `f64` when an answer is extrapolated.
const RELATIVE_ERROR: f64 = 1e-12;

/// Assigns a class to an answer, based on the answers that the solution has given so far.
pub struct AnswerClasses<'a> {
    /// Each of these answers is a class by itself.
    common_answers: Vec<String>,
    /// Whether there are at most [`FEW_ANSWERS`] distinct answers. If so, any change of the answer
    /// is significant, and trends are not considered.
    pub has_few_answers: bool,
    /// The literals in the solution's source. A word that is one of its strings is its own class.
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

/// Whether the answers follow a linear trend. `first` is the answer to some input, `second` the
/// answer after one value has moved by one step, and `later` the answer after `steps` steps. The
/// answers are compared word by word, and words that are not numbers must stay the same.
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
    // If the answers are rounded, the slope may be off by one unit of the last decimal place.
    let last_digit = match later.split_once('.') {
        Some((_, fraction)) => (0..fraction.len()).fold(1.0, |unit, _| unit / 10.0),
        None => 0.0,
    };
    let expected = start + (next - start) * steps;
    (found - expected).abs() <= last_digit * steps + expected.abs() * RELATIVE_ERROR
}
