//! Finds what the inputs of the failing tests have in common, such as "n is more than 500".
//!
//! The problem declares the candidates as [`Trait`]s. A *trait* is a property of an input: either a
//! yes-or-no property (`Holds`) or a number (`Size`).
//!
//! A pattern only states counts of tests, so it is always true. It is reported only if it is also
//! *significant*: randomly scattered failures would hardly ever produce it.

use contest_problem::Trait;
use serde::{Deserialize, Serialize};

/// A pattern is significant if the probability that it arises by chance is below this.
pub(crate) const SIGNIFICANCE_LEVEL: f64 = 0.02;
/// A stricter level, for a size threshold or a pair of traits. These are chosen from many
/// candidates to fit the failures, so a chance fit is likelier.
const FITTED_SIGNIFICANCE_LEVEL: f64 = 0.002;
/// A size threshold up to this is not reported: "n is more than 1" is true but points at nothing.
const MAX_TRIVIAL_THRESHOLD: u128 = 2;

/// A trait that the inputs of the failing tests share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputPattern {
    /// The translation key of the trait's description.
    pub key: String,
    /// If the trait is a size, a test has the trait when its size is above this threshold.
    pub threshold: Option<u128>,
    /// How many tests have the trait.
    pub tests: usize,
    /// How many tests with the trait failed.
    pub failed: usize,
    /// How many tests failed, with or without the trait.
    pub all_failed: usize,
}

impl InputPattern {
    /// Whether the pattern claims that all failures have a trait which `failing_input` lacks.
    pub(crate) fn is_contradicted_by(&self, failing_input: &str, traits: &[Trait]) -> bool {
        let threshold = self.threshold.unwrap_or(0);
        self.failed == self.all_failed
            && traits.iter().any(|input_trait| {
                input_trait.key() == self.key && input_trait.value(failing_input) <= threshold
            })
    }
}

/// The trait values of one test's input, and whether the program failed that test.
struct MeasuredTest {
    /// The value of each trait, indexed like the problem's `traits`. A yes-or-no trait is 1 if it
    /// holds, and 0 if not.
    values: Vec<u128>,
    failed: bool,
}

/// The condition that a test's value of one trait is above a threshold.
#[derive(Clone, Copy)]
struct TraitCondition {
    /// An index into the problem's `traits`.
    trait_index: usize,
    threshold: u128,
}

impl TraitCondition {
    /// Splits `tests` into those that meet the condition and those that do not.
    fn partition<'a>(
        self,
        tests: &[&'a MeasuredTest],
    ) -> (Vec<&'a MeasuredTest>, Vec<&'a MeasuredTest>) {
        tests.iter().partition(|test| test.values[self.trait_index] > self.threshold)
    }
}

/// Returns up to two significant patterns. `runs` holds each test's input, and whether the program
/// failed on that input.
pub(crate) fn find(traits: &[Trait], runs: &[(impl AsRef<str>, bool)]) -> Vec<InputPattern> {
    let mut tests = Vec::new();
    for (input, failed) in runs {
        let values = traits.iter().map(|input_trait| input_trait.value(input.as_ref())).collect();
        tests.push(MeasuredTest { values, failed: *failed });
    }
    let tests: Vec<&MeasuredTest> = tests.iter().collect();
    let conditions = significant_conditions(traits, &tests);
    conditions
        .into_iter()
        .filter_map(|condition| informative_pattern(traits, &tests, condition))
        .collect()
}

/// Returns the conditions that describe the failures: one or two that every failed test meets, or
/// else two that cover the failed tests between them.
fn significant_conditions(traits: &[Trait], tests: &[&MeasuredTest]) -> Vec<TraitCondition> {
    let Some(first) = common_condition(traits, tests) else {
        return two_causes(traits, tests).unwrap_or_default();
    };
    let mut conditions = vec![first];
    // A second trait may narrow the first down.
    let (matching, _) = first.partition(tests);
    conditions.extend(common_condition(traits, &matching));
    conditions
}

/// Converts `condition` to a pattern. Returns `None` if the pattern would tell the reader little:
/// its size threshold is trivial, or most tests have its yes-or-no trait.
fn informative_pattern(
    traits: &[Trait],
    tests: &[&MeasuredTest],
    condition: TraitCondition,
) -> Option<InputPattern> {
    let input_trait = &traits[condition.trait_index];
    let (matching, rest) = condition.partition(tests);
    let threshold = match input_trait {
        Trait::Size(..) if condition.threshold > MAX_TRIVIAL_THRESHOLD => Some(condition.threshold),
        Trait::Holds(..) if matching.len() <= rest.len() => None,
        _ => return None,
    };
    Some(InputPattern {
        key: input_trait.key(),
        threshold,
        tests: matching.len(),
        failed: count_failed(&matching),
        all_failed: count_failed(tests),
    })
}

fn count_failed(tests: &[&MeasuredTest]) -> usize {
    tests.iter().filter(|test| test.failed).count()
}

/// Returns the most significant condition that every failed test meets, if any is significant.
fn common_condition(traits: &[Trait], tests: &[&MeasuredTest]) -> Option<TraitCondition> {
    let mut best = None;
    let mut best_probability = f64::INFINITY;
    for (trait_index, input_trait) in traits.iter().enumerate() {
        let Some(condition) = tightest_condition(trait_index, tests) else { continue };
        let (matching, _) = condition.partition(tests);
        let probability = probability_all_among(count_failed(tests), matching.len(), tests.len());
        let level = match input_trait {
            Trait::Size(..) => FITTED_SIGNIFICANCE_LEVEL,
            Trait::Holds(..) => SIGNIFICANCE_LEVEL,
        };
        if probability < level && probability < best_probability {
            best = Some(condition);
            best_probability = probability;
        }
    }
    best
}

/// Returns the condition on one trait that every failed test meets, while admitting as few passed
/// tests as possible. Returns `None` if no test failed, or if every test would meet the condition.
fn tightest_condition(trait_index: usize, tests: &[&MeasuredTest]) -> Option<TraitCondition> {
    let value = |test: &&MeasuredTest| test.values[trait_index];
    let min_failed = tests.iter().filter(|test| test.failed).map(value).min()?;
    let max_below = tests.iter().map(value).filter(|&value| value < min_failed).max()?;
    Some(TraitCondition { trait_index, threshold: roundest_in(max_below, min_failed) })
}

/// Looks for two conditions that cover the failures between them. The first is a yes-or-no trait
/// whose tests mostly fail. The second is a condition that all the remaining failed tests meet.
fn two_causes(traits: &[Trait], tests: &[&MeasuredTest]) -> Option<Vec<TraitCondition>> {
    let mut best = None;
    let mut best_probability = FITTED_SIGNIFICANCE_LEVEL * SIGNIFICANCE_LEVEL;
    for (trait_index, input_trait) in traits.iter().enumerate() {
        if matches!(input_trait, Trait::Size(..)) {
            continue;
        }
        let first = TraitCondition { trait_index, threshold: 0 };
        let (matching_first, rest) = first.partition(tests);
        if 2 * count_failed(&matching_first) <= matching_first.len() {
            continue;
        }
        let Some(second) = common_condition(traits, &rest) else { continue };
        let (matching_second, _) = second.partition(&rest);
        let covered = matching_first.len() + matching_second.len();
        let probability = probability_all_among(count_failed(tests), covered, tests.len());
        if probability < best_probability {
            best = Some(vec![first, second]);
            best_probability = probability;
        }
    }
    best
}

/// Returns the probability that `picks` tests, drawn at random from `total` tests, all lie in a
/// fixed subset of `subset_size` tests.
pub(crate) fn probability_all_among(picks: usize, subset_size: usize, total: usize) -> f64 {
    (0..picks).map(|drawn| (subset_size - drawn) as f64 / (total - drawn) as f64).product()
}

/// Returns a round number in `low..high`, so that a threshold is easy to read. Rounds `low` up to
/// as many trailing zeros as possible: 495 and 504 give 500.
fn roundest_in(low: u128, high: u128) -> u128 {
    for zeros in (0..=low.max(1).ilog10()).rev() {
        let rounded = low.next_multiple_of(10u128.pow(zeros));
        if rounded < high {
            return rounded;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(input: &str) -> u128 {
        input.parse().unwrap()
    }

    /// Finds the patterns on the inputs 9, 18, … 540, and returns `(threshold, failed, tests)` for
    /// each pattern.
    fn patterns_if(fails_on: fn(u128) -> bool) -> Vec<(Option<u128>, usize, usize)> {
        let traits =
            [Trait::Holds("sevens", |n| number(n).is_multiple_of(7)), Trait::Size("size", number)];
        let runs: Vec<_> = (1..=60).map(|n| ((n * 9).to_string(), fails_on(n * 9))).collect();
        let patterns = find(&traits, &runs);
        patterns.iter().map(|pattern| (pattern.threshold, pattern.failed, pattern.tests)).collect()
    }

    #[test]
    fn a_shared_trait_is_found() {
        assert_eq!(patterns_if(|n| n % 7 == 0), [(None, 8, 8)]);
    }

    #[test]
    fn a_size_threshold_is_found() {
        assert_eq!(patterns_if(|n| n > 500), [(Some(500), 5, 5)]);
    }

    #[test]
    fn two_separate_causes_are_found() {
        assert_eq!(patterns_if(|n| n % 7 == 0 || n > 500), [(None, 8, 8), (Some(500), 5, 5)]);
    }

    #[test]
    fn failures_unrelated_to_the_traits_give_no_pattern() {
        assert_eq!(patterns_if(|n| n % 5 == 4), []);
    }

    #[test]
    fn failing_every_test_gives_no_pattern() {
        assert_eq!(patterns_if(|_| true), []);
    }
}
