//! The distributions ("styles") for the values of a random input. Bugs tend to show at the bounds
//! and with repeated values, so most styles favour those.
//!
//! An *item* is a variable of the input, such as a list `a`. A [`Slot`] is one occurrence of an
//! item, with its bounds. In a loop such as `q times: ...`, each iteration is a *pass*.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::walk::Slot;
use crate::inputs::Rng;

/// A position within a range runs from 0, at the lower bound, to this, at the upper bound.
pub const TOP_POSITION: i128 = 64;

/// How the values of one item are chosen throughout an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Every value is at the lower bound.
    Low,
    /// Every value is at the upper bound.
    High,
    /// The values come from `count` consecutive integers, which lie `position / TOP_POSITION` of
    /// the way up the range.
    Near {
        position: i128,
        count: i128,
    },
    /// Within this distance of 0, or of the bound that is nearest to 0.
    Small(i128),
    /// The two bounds, their neighbours, and 0.
    Ends,
    /// Uniform over the whole range.
    Anywhere,
    /// Short and long numbers are about equally likely (log-uniform).
    AnyLength,
    Rising,
    Falling,
    /// All values but the last are at the lower bound, which makes a naive search slow.
    LastDiffers,
}

impl Style {
    pub fn random(rng: &mut Rng) -> Style {
        let bottom = Style::Near { position: 0, count: rng.random_range(1..=3) };
        let top = Style::Near { position: TOP_POSITION, count: rng.random_range(1..=3) };
        let position = rng.random_range(1..TOP_POSITION);
        let middle = Style::Near { position, count: rng.random_range(2..=3) };
        let mut styles = vec![bottom, top, middle];
        styles.extend([1, 2, 3, 5, 10, 30].map(Style::Small));
        styles.extend([Style::Ends, Style::Anywhere, Style::Anywhere, Style::AnyLength]);
        styles.extend([Style::Rising, Style::Falling]);
        styles.choose(rng).copied().unwrap_or(Style::Anywhere)
    }

    /// Draws all the values of a slot.
    pub fn values(self, slot: &Slot, rng: &mut Rng) -> Vec<i128> {
        if let Some(value) = self.value_by_pass(slot) {
            return vec![value];
        }
        let mut values: Vec<i128>;
        if slot.item.is_distinct {
            let count = slot.length as i128;
            let (low, high) = self.narrow(slot.low, slot.high, count);
            values = distinct_values(low, high, count, rng);
        } else {
            let (low, high) = self.narrow(slot.low, slot.high, 1);
            values = (0..slot.length).map(|_| self.value(low, high, rng)).collect();
            if self == Style::LastDiffers
                && let Some(last) = values.last_mut()
            {
                *last = slot.high;
            }
        }
        if slot.item.is_sorted || matches!(self, Style::Rising | Style::Falling) {
            values.sort_unstable();
        }
        if !slot.item.is_sorted && self == Style::Falling {
            values.reverse();
        }
        values
    }

    /// For `Rising` and `Falling`, the value of a single number in a loop, which moves evenly
    /// across its range from pass to pass. Returns `None` in every other case.
    fn value_by_pass(self, slot: &Slot) -> Option<i128> {
        if slot.item.length.is_some() {
            return None;
        }
        let pass = *slot.passes.last()? as i128;
        let pass_count = *slot.pass_counts.last()? as i128;
        let width = slot.high - slot.low;
        // This is `width * pass / pass_count`, in two parts so that it cannot overflow.
        let rise = width / pass_count * pass + width % pass_count * pass / pass_count;
        match self {
            Style::Rising => Some(slot.low + rise),
            Style::Falling => Some(slot.high - rise),
            _ => None,
        }
    }

    /// The bounds of the part of `low..=high` that this style draws from. The part holds at least
    /// `min_count` values.
    fn narrow(self, low: i128, high: i128, min_count: i128) -> (i128, i128) {
        let (start, count) = match self {
            Style::Low | Style::LastDiffers => (low, 1),
            Style::High => (high, 1),
            Style::Near { position: TOP_POSITION, count } => (high, count),
            Style::Near { position, count } => {
                (low + (high - low) / TOP_POSITION * position, count)
            }
            Style::Small(distance) => (0.clamp(low, high) - distance, 2 * distance + 1),
            _ => return (low, high),
        };
        let count = count.max(min_count).min(high - low + 1);
        let start = start.clamp(low, high - count + 1);
        (start, start + count - 1)
    }

    fn value(self, low: i128, high: i128, rng: &mut Rng) -> i128 {
        match self {
            Style::Ends => {
                let ends = [low, high, low + 1, high - 1, 0];
                ends[rng.random_range(0..ends.len() as u8) as usize].clamp(low, high)
            }
            Style::AnyLength => {
                let bits = rng.random_range(0..=(high - low).max(1).ilog2());
                let (low, high) = Style::Small(1 << bits).narrow(low, high, 1);
                rng.random_range(low..=high)
            }
            _ => rng.random_range(low..=high),
        }
    }
}

/// Draws `count` distinct values in random order. Floyd's algorithm needs only one draw for each.
fn distinct_values(low: i128, high: i128, count: i128, rng: &mut Rng) -> Vec<i128> {
    let mut taken = HashSet::new();
    let mut values = Vec::with_capacity(count as usize);
    for top in high - count + 1..=high {
        let mut value = rng.random_range(low..=top);
        if !taken.insert(value) {
            value = top;
            taken.insert(top);
        }
        values.push(value);
    }
    values.shuffle(rng);
    values
}
