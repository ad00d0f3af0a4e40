//! Puts patterns into sentences. A *pattern* is something that the inputs of the failing tests, or
//! the wrong outputs, have in common.

use contest_diagnose::{Diagnosis, InputPattern, OutputPattern};
use contest_texts::printable;

use crate::wording::Wording;

impl Wording {
    /// One sentence for each pattern in the inputs, and then one for the pattern in the outputs.
    pub(crate) fn patterns(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let mut sentences = Vec::new();
        // A program with constant output fails wherever the answer differs from that output. The
        // input patterns would then describe the tests rather than the bug, so skip them.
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
        // A trait is a property of an input, such as "n is more than 500". The description of a
        // trait with no threshold ignores `size`.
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
            OutputPattern::OutBy(difference @ 0..) => {
                say!(texts, "pattern-more-by", by = difference)
            }
            OutputPattern::OutBy(difference) => {
                say!(texts, "pattern-less-by", by = difference.unsigned_abs())
            }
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

/// Separates the thousands with spaces, as in `50 000`, if `number` has five or more digits. A
/// space is clear in all three report languages, whereas a comma could be read as a decimal
/// separator.
fn group_digits(number: u128) -> String {
    let digits = number.to_string();
    if number < 10_000 {
        return digits;
    }
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(" ")
}
