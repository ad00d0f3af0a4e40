//! Chooses a varied subset of inputs to become tests.
//!
//! Each input has *features*, such as "n is 0", and each feature has a weight. An input's *gain* is
//! the sum of its features' weights, discounted for the features that chosen inputs already have.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::feature::Feature;

/// Gains are whole numbers, scaled by this, so that every machine rounds them alike.
const PRECISION: u64 = 1 << 20;

/// An input that was chosen.
pub struct Choice<'a> {
    /// An index into the list that [`most_varied`] was given.
    pub index: usize,
    /// The feature that contributed most, preferring those that describe the input. It names the
    /// test.
    pub feature: &'a Feature,
    /// The input's gain when it was chosen, in the units of [`Feature::weight`].
    pub gain: u64,
}

/// Chooses up to `count` inputs, each time the one with the highest gain. `features_by_input` lists
/// the features of each input.
///
/// This is the lazy greedy algorithm. An input's gain can only fall, so an input that still leads
/// after its gain is updated is the best, and the other gains need no update.
pub fn most_varied(features_by_input: &[Vec<Feature>], count: usize) -> Vec<Choice<'_>> {
    let mut times_taken: HashMap<&Feature, u64> = HashMap::new();
    // Each entry is an input's last known gain, and its index. Of equal gains the earliest wins.
    let mut queue: BinaryHeap<(u64, Reverse<usize>)> =
        (0..features_by_input.len()).map(|index| (u64::MAX, Reverse(index))).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some((_, Reverse(index))) = queue.pop()
    {
        let features = &features_by_input[index];
        let gain_of = |feature: &Feature| {
            let times = times_taken.get(feature).copied().unwrap_or(0);
            feature.weight() * PRECISION / (1 + times).pow(2)
        };
        let gain = features.iter().map(gain_of).sum();
        let updated = (gain, Reverse(index));
        if queue.peek().is_some_and(|next| *next > updated) {
            queue.push(updated);
            continue;
        }
        let main_feature =
            features.iter().max_by_key(|feature| (feature.describes_input(), gain_of(feature)));
        if let Some(feature) = main_feature {
            chosen.push(Choice { index, feature, gain: gain / PRECISION });
        }
        for feature in features {
            *times_taken.entry(feature).or_default() += 1;
        }
    }
    chosen
}
