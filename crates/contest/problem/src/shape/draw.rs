//! Random inputs of a shape. Faults hide at the ends and in repeats, so most values are there.
//!
//! Only whole numbers are used, so a seed gives the same inputs on every machine.

use std::collections::HashSet;

use anyhow::{Result, bail};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::model::Shape;
use super::walk::{MOST_INPUT_BYTES, Slot, Stop};
use crate::inputs::Rng;
use crate::tr;

/// How many values may be drawn in vain, in search of one input that meets the shape.
const PATIENCE: usize = 20_000_000;
const MOST_ATTEMPTS: u32 = 400;

/// How the numbers are chosen that say how many things there are.
#[derive(Clone, Copy, Debug)]
pub enum Sizes {
    Least,
    /// At most this much above the least.
    UpTo(i128),
    Greatest,
    /// Each is at one end or the other, such as one case of the greatest length.
    Mixed,
}

/// How the values of one name are chosen throughout an input.
#[derive(Clone, Copy, PartialEq)]
enum Style {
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
}

impl Style {
    fn random(rng: &mut Rng) -> Style {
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
            Style::Low => (low, 1),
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

    fn values(self, slot: &Slot, rng: &mut Rng) -> Vec<i128> {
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
        if slot.item.is_sorted || [Style::Rising, Style::Falling].contains(&self) {
            values.sort_unstable();
        }
        if !slot.item.is_sorted && self == Style::Falling {
            values.reverse();
        }
        values
    }
}

impl Shape {
    /// `None` if this input could not be found: other sizes may still give one.
    pub fn draw(&self, rng: &mut Rng, sizes: Sizes) -> Option<String> {
        self.find(rng, sizes, None).ok()
    }

    fn attempt(
        &self,
        rng: &mut Rng,
        sizes: Sizes,
        style: Option<Style>,
        drawn: &mut usize,
    ) -> Result<String, Stop> {
        let choose = |_| (style.unwrap_or_else(|| Style::random(rng)), rng.random_bool(0.5));
        let choices: Vec<(Style, bool)> = self.items.iter().map(choose).collect();
        self.write(|slot| {
            *drawn += slot.length;
            let (style, is_low) = choices[slot.index];
            Ok(match sizes {
                _ if !slot.item.is_size => style.values(slot, rng),
                Sizes::Least => vec![slot.low],
                Sizes::Mixed if is_low => vec![slot.low],
                Sizes::Greatest | Sizes::Mixed => vec![slot.high],
                Sizes::UpTo(reach) => {
                    let mut size = || rng.random_range(slot.low..=slot.high.min(slot.low + reach));
                    vec![size().max(size())]
                }
            })
        })
    }

    /// Some sizes may not suit a shape, as n = 1 does not suit `k=2..n`, so it tries others too.
    fn find(&self, rng: &mut Rng, mut sizes: Sizes, style: Option<Style>) -> Result<String, Stop> {
        let mut drawn = 0;
        let mut attempts = 0;
        loop {
            let style = if attempts < 20 { style } else { None };
            let found = self.attempt(rng, sizes, style, &mut drawn);
            attempts += 1;
            if found.is_ok() || attempts > MOST_ATTEMPTS || drawn > PATIENCE {
                return found;
            }
            sizes = match sizes {
                Sizes::UpTo(_) if attempts < 10 => sizes,
                Sizes::Least => Sizes::UpTo(2),
                _ => Sizes::UpTo(1 << rng.random_range(0..(attempts / 4 + 2).min(24))),
            };
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let rng = &mut Rng::seed_from_u64(0);
        let largest = self.attempt(rng, Sizes::Greatest, Some(Style::High), &mut 0);
        let found = match largest {
            Err(Stop::CannotBeMet(_)) => self.find(rng, Sizes::Least, None),
            largest => largest,
        };
        match found {
            Ok(_) => Ok(()),
            Err(Stop::CannotBeMet(item)) => {
                bail!(tr!("shape-cannot-be-met", name = self.items[item].name))
            }
            Err(_) => bail!(tr!("shape-too-large", megabytes = MOST_INPUT_BYTES >> 20)),
        }
    }

    /// The sizes for one of `runs` random tests. Nine in ten are small enough to read, because
    /// most faults show there. The rest double towards the greatest, and the last are the greatest.
    pub fn sizes_for(&self, run: u32, runs: u32) -> Sizes {
        let run = i128::from(run);
        let runs = i128::from(runs);
        let small = runs - runs / 10 - 2;
        let greatest = runs / 60 + 2;
        if run < small.max(1) {
            return Sizes::UpTo((1 + run / 12).min(4 + run * 12 / small.max(1)));
        } else if run >= runs - greatest {
            return if (runs - run) % 2 == 1 { Sizes::Greatest } else { Sizes::Mixed };
        }
        // With every name at 2^20, a bound that depends on others is at least of the right order.
        let sizes = self
            .items
            .iter()
            .filter(|item| item.is_size)
            .filter_map(|item| item.high.value(&|_| 1 << 20));
        let bits = i128::from(sizes.max().unwrap_or(0).clamp(32, 1 << 20).ilog2());
        Sizes::UpTo(1 << (5 + (bits - 4) * (run - small) / (runs - greatest - small)))
    }

    /// The name and the input of each test of a test set. No two are the same.
    pub fn test_set(&self, seed: u64) -> Vec<(&'static str, String)> {
        let rng = &mut Rng::seed_from_u64(seed);
        let equal = Style::Near { at: 21, count: 1 };
        let mut cases = vec![
            ("least", Sizes::Least, Some(Style::Low)),
            ("least", Sizes::Least, Some(Style::High)),
        ];
        cases.extend([2, 3, 4, 5, 7, 10, 15, 30].map(|reach| ("random", Sizes::UpTo(reach), None)));
        cases
            .extend([100, 1000].map(|reach| ("random", Sizes::UpTo(reach), Some(Style::Anywhere))));
        let largest = [
            ("largest-low", Style::Low),
            ("largest-high", Style::High),
            ("largest-equal", equal),
            ("largest-sorted", Style::Rising),
            ("largest-reversed", Style::Falling),
            ("largest-ends", Style::Ends),
            ("largest-random", Style::Anywhere),
        ];
        cases.extend(largest.map(|(name, style)| (name, Sizes::Greatest, Some(style))));
        cases.extend([("mixed-sizes", Sizes::Mixed, Some(Style::Anywhere)); 2]);
        let mut tests: Vec<(&str, String)> = Vec::new();
        for (name, sizes, style) in cases {
            let input = self.find(rng, sizes, style).ok();
            let is_new = |input: &String| tests.iter().all(|(_, other)| other != input);
            tests.extend(input.filter(is_new).map(|input| (name, input)));
        }
        tests
    }
}
