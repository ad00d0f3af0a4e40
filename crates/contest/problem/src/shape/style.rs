//! How the values of one name are drawn. Faults hide at the ends and in repeats, so most are there.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::walk::Slot;
use crate::inputs::Rng;

/// How the values of one name are chosen throughout an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Low,
    High,
    /// From `count` neighbouring values, which lie `at` sixty-fourths of the way up the range.
    Near {
        at: i128,
        count: i128,
    },
    /// Within this distance of 0, or of the value that is nearest to it.
    Small(i128),
    Ends,
    Anywhere,
    /// Every number of digits is as likely.
    AnyLength,
    Rising,
    Falling,
    /// All are the least but the last, which makes a naive search slow.
    LastDiffers,
}

impl Style {
    pub fn random(rng: &mut Rng) -> Style {
        let mut near = |at| Style::Near { at, count: rng.random_range(1..=3) };
        let bottom = near(0);
        let top = near(64);
        let middle = Style::Near { at: rng.random_range(1..64), count: rng.random_range(2..=3) };
        let small = [1, 2, 3, 5, 10, 30].map(Style::Small);
        let wide = [
            Style::Ends,
            Style::Anywhere,
            Style::Anywhere,
            Style::AnyLength,
            Style::Rising,
            Style::Falling,
        ];
        *[&[bottom, top, middle][..], &small, &wide]
            .concat()
            .choose(rng)
            .unwrap_or(&Style::Anywhere)
    }

    /// The part of the range that the values come from. It holds at least `least` values.
    fn range(self, low: i128, high: i128, least: i128) -> (i128, i128) {
        let (start, count) = match self {
            Style::Low | Style::LastDiffers => (low, 1),
            Style::High => (high, 1),
            Style::Near { at: 64, count } => (high, count),
            Style::Near { at, count } => (low + (high - low) / 64 * at, count),
            Style::Small(reach) => (0.clamp(low, high) - reach, 2 * reach + 1),
            _ => return (low, high),
        };
        let count = count.max(least).min(high - low + 1);
        let start = start.clamp(low, high - count + 1);
        (start, start + count - 1)
    }

    pub fn values(self, slot: &Slot, rng: &mut Rng) -> Vec<i128> {
        // A single value on each of many lines rises or falls from line to line.
        if let (None, Some(&pass), Some(&count)) =
            (&slot.item.length, slot.passes.last(), slot.counts.last())
        {
            let rise = (slot.high - slot.low) / count as i128 * pass as i128
                + (slot.high - slot.low) % count as i128 * pass as i128 / count as i128;
            match self {
                Style::Rising => return vec![slot.low + rise],
                Style::Falling => return vec![slot.high - rise],
                _ => {}
            }
        }
        let least = if slot.item.is_distinct { slot.length as i128 } else { 1 };
        let (low, high) = self.range(slot.low, slot.high, least);
        let one = |rng: &mut Rng| match self {
            Style::Ends => [low, high, low + 1, high - 1, 0][rng.random_range(0..5u8) as usize]
                .clamp(low, high),
            Style::AnyLength => {
                let bits = rng.random_range(0..=(high - low).max(1).ilog2());
                let (low, high) = Style::Small(1 << bits).range(low, high, 1);
                rng.random_range(low..=high)
            }
            _ => rng.random_range(low..=high),
        };
        let mut values: Vec<i128> = if slot.item.is_distinct {
            // Floyd's way to pick distinct values takes one draw for each.
            let mut taken = HashSet::new();
            let mut pick = |top| {
                Some(rng.random_range(low..=top))
                    .filter(|&value| taken.insert(value))
                    .unwrap_or_else(|| {
                        taken.insert(top);
                        top
                    })
            };
            let mut values: Vec<i128> = (high - least + 1..=high).map(&mut pick).collect();
            values.shuffle(rng);
            values
        } else {
            (0..slot.length).map(|_| one(rng)).collect()
        };
        if let (Style::LastDiffers, false, Some(last)) =
            (self, slot.item.is_distinct, values.last_mut())
        {
            *last = slot.high;
        }
        if slot.item.is_sorted || [Style::Rising, Style::Falling].contains(&self) {
            values.sort_unstable();
        }
        if !slot.item.is_sorted && self == Style::Falling {
            values.reverse();
        }
        values
    }
}
