//! Chooses the inputs that differ most from each other.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::feature::Feature;

/// Gains are whole numbers, scaled by this, so that every machine rounds them alike.
const PRECISION: u64 = 1 << 20;

/// An input that was chosen.
pub struct Choice<'a> {
    pub index: usize,
    /// The main feature for which the input was taken.
    pub feature: &'a Feature,
    /// What all the input's features added, in units of weight.
    pub gain: u64,
}

/// Takes up to `count` inputs, given by their features. Each time it takes the input whose features
/// add most, and a feature adds less each time that it is taken again.
///
/// This is the lazy greedy algorithm. An input's gain can only fall, so an input that still leads
/// after its gain is updated is the best, and the other gains need no update.
pub fn most_varied(inputs: &[Vec<Feature>], count: usize) -> Vec<Choice<'_>> {
    let mut times_taken: HashMap<&Feature, u64> = HashMap::new();
    // Each entry is an input's last known gain, and its index. Of equal gains the earliest wins.
    let mut queue: BinaryHeap<(u64, Reverse<usize>)> =
        (0..inputs.len()).map(|index| (u64::MAX, Reverse(index))).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some((_, Reverse(index))) = queue.pop()
    {
        let features = &inputs[index];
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
        let main = features.iter().max_by_key(|feature| (feature.is_of_input(), gain_of(feature)));
        if let Some(feature) = main {
            chosen.push(Choice { index, feature, gain: gain / PRECISION });
        }
        for feature in features {
            *times_taken.entry(feature).or_default() += 1;
        }
    }
    chosen
}
