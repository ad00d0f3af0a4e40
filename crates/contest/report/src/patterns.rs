//! Sentences on what the failing tests share.

use contest_diagnose::{Diagnosis, InputPattern, OutputPattern};
use contest_texts::printable;

use crate::wording::Wording;

impl Wording {
    /// One sentence for each pattern in the inputs, and then one for the pattern in the outputs.
    pub(crate) fn patterns(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let mut sentences = Vec::new();
        // If the output is constant, what the failing inputs share only describes the tests.
        if !matches!(diagnosis.output_pattern, Some(OutputPattern::Constant(_))) {
            sentences.extend(diagnosis.patterns.iter().map(|pattern| self.input_pattern(pattern)));
        }
        if let Some(pattern) = &diagnosis.output_pattern {
            sentences.push(self.output_pattern(pattern));
        }
        sentences
    }

    fn input_pattern(&self, pattern: &InputPattern) -> String {
        let InputPattern { key: trait_key, threshold, tests, failed, all_failed } = pattern;
        let shared_trait = say!(self.texts, trait_key, size = group_digits(threshold.unwrap_or(0)));
        let key = if failed == all_failed { "pattern-all" } else { "pattern-some" };
        say!(self.texts, key, shared = shared_trait, tests, failed, all = all_failed)
    }

    fn output_pattern(&self, pattern: &OutputPattern) -> String {
        let texts = &self.texts;
        match pattern {
            OutputPattern::Constant(tests) => say!(texts, "pattern-one-output", tests),
            OutputPattern::OneAnswer(answer, tests) => {
                say!(texts, "pattern-one-answer", answer = printable(answer), tests)
            }
            OutputPattern::OneOutput(output) if output.is_empty() => {
                say!(texts, "pattern-no-output")
            }
            OutputPattern::OneOutput(output) => {
                say!(texts, "pattern-one-wrong-output", output = printable(output))
            }
            OutputPattern::OutBy(by @ 0..) => say!(texts, "pattern-more-by", by),
            OutputPattern::OutBy(by) => say!(texts, "pattern-less-by", by = by.unsigned_abs()),
            OutputPattern::Surplus => say!(texts, "pattern-surplus"),
            OutputPattern::Mirrored(sum) => say!(texts, "pattern-mirrored", sum),
            OutputPattern::PassesOnly(answer) => {
                say!(texts, "pattern-passes-only", answer = printable(answer))
            }
            OutputPattern::TooLarge => say!(texts, "pattern-too-large"),
            OutputPattern::TooSmall => say!(texts, "pattern-too-small"),
        }
    }
}

/// Writes a number of five or more digits as `50 000`. A space is read rightly in all three of our
/// languages, and a comma would not be.
fn group_digits(number: u128) -> String {
    let digits = number.to_string();
    if number < 10_000 {
        return digits;
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(" ")
}
