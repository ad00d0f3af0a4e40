//! Chooses the inputs that differ most from each other.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::features::Feature;

/// Gains are whole numbers, so that every machine rounds them alike.
const PRECISION: u64 = 1 << 20;

pub struct Choice<'a> {
    pub index: usize,
    /// The feature for which it was taken.
    pub feature: &'a Feature,
    /// What all its features added, in units of weight.
    pub gain: u64,
}

/// Takes up to `count` inputs, each time the one whose features add most. A feature adds less each
/// time that it is taken again.
///
/// What an input adds can only fall. So one that still leads after it is worked out again is the best,
/// and the others need not be worked out.
pub fn most_varied(inputs: &[Vec<Feature>], count: usize) -> Vec<Choice<'_>> {
    let mut taken: HashMap<&Feature, u64> = HashMap::new();
    let mut queue: BinaryHeap<(u64, Reverse<usize>)> =
        (0..inputs.len()).map(|at| (u64::MAX, Reverse(at))).collect();
    let mut chosen = Vec::new();
    while chosen.len() < count
        && let Some((_, Reverse(at))) = queue.pop()
    {
        let gain = |feature: &Feature| {
            let times = taken.get(feature).copied().unwrap_or(0);
            feature.weight() * PRECISION / (1 + times).pow(2)
        };
        let entry = (inputs[at].iter().map(gain).sum(), Reverse(at));
        if queue.peek().is_some_and(|next| *next > entry) {
            queue.push(entry);
            continue;
        }
        let best = inputs[at].iter().max_by_key(|feature| (feature.is_of_input(), gain(feature)));
        chosen.extend(best.map(|feature| Choice { index: at, feature, gain: entry.0 / PRECISION }));
        for feature in &inputs[at] {
            *taken.entry(feature).or_default() += 1;
        }
    }
    chosen
}
