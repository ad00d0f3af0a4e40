//! The random distributions for the values of a small input. Each draws values for one item (a
//! variable of the input), whose bounds and notable values are in a [`SpecialValues`].

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::special_values::{SpecialValues, ValueReason};
use crate::inputs::Rng;
use crate::shape::style::TOP_POSITION;

/// A random distribution of values.
#[derive(Clone, Copy)]
pub enum ValueSource {
    /// Within this distance of 0, or of the bound that is nearest to 0.
    AroundZero(i128),
    /// Within this distance of the least positive value.
    Positive(i128),
    /// Within this distance of the greatest negative value.
    Negative(i128),
    /// Within 2 of a centre. The field is the centre's position in the range, from 0 at the bottom
    /// to [`TOP_POSITION`] at the top.
    Cluster(i128),
    /// One of the item's special values (bounds, literals from the solution and the like) whose
    /// reason is at least this strong.
    Special(ValueReason),
    /// Short and long numbers are about equally likely (log-uniform).
    AnyLength,
    /// Numbers that are made of these three digits.
    Digits([i128; 3]),
    /// Either bound, capped at [`SpecialValues::max_magnitude`].
    Ends,
    /// Uniform between the capped bounds.
    Anywhere,
}

impl ValueSource {
    pub fn random(rng: &mut Rng) -> ValueSource {
        let distance = pick(&[2, 3, 3, 5, 5, 7, 10, 10, 20, 50], rng);
        let digit = |rng: &mut Rng| pick(&[0, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9], rng);
        match rng.random_range(0..21u8) {
            0..=3 => ValueSource::AroundZero(distance),
            4..=6 => ValueSource::Positive(distance),
            7 => ValueSource::Negative(distance),
            8 => ValueSource::Cluster(rng.random_range(0..=TOP_POSITION)),
            9..=10 => ValueSource::Special(ValueReason::Mentioned),
            11..=12 => ValueSource::Special(ValueReason::BesideMentioned),
            13..=14 => ValueSource::Special(ValueReason::Combined),
            15..=16 => ValueSource::AnyLength,
            17 => ValueSource::Digits([digit(rng), digit(rng), digit(rng)]),
            18 => ValueSource::Ends,
            _ => ValueSource::Anywhere,
        }
    }

    /// Draws a value for the item that `special` describes.
    pub fn value(self, special: &SpecialValues, rng: &mut Rng) -> i128 {
        // Values are fixed-point integers, in which `unit` stands for 1.
        let unit = special.units_in_one;
        let origin = 0.clamp(special.low, special.high);
        let low = special.low.max(-special.max_magnitude());
        let high = special.high.min(special.max_magnitude());
        let mut between = |from, to| whole_number_between(from, to, special, rng);
        match self {
            ValueSource::AroundZero(distance) => {
                between(origin - distance * unit, origin + distance * unit)
            }
            ValueSource::Positive(distance) => {
                between(origin.max(1), origin.max(1) + distance * unit)
            }
            ValueSource::Negative(distance) if low < 0 => between(-1 - distance * unit, -1),
            ValueSource::Cluster(position) => {
                let centre = low + (high - low) * position / TOP_POSITION;
                between(centre - 2 * unit, centre + 2 * unit)
            }
            ValueSource::Special(reason) => {
                let mut values = special.at_least(reason);
                values.retain(|value| (low..=high).contains(value));
                values.choose(rng).copied().unwrap_or(origin)
            }
            ValueSource::AnyLength => {
                let distance = 1 << rng.random_range(2..=(high - low).max(4).ilog2());
                rng.random_range(low.max(origin - distance)..=high.min(origin + distance))
            }
            ValueSource::Digits(digits) => {
                let typical = ValueSource::Anywhere.value(special, rng);
                let length = typical.unsigned_abs().max(1).ilog10() + 1;
                (0..length).fold(0, |number, _| 10 * number + pick(&digits, rng))
            }
            ValueSource::Ends => pick(&[low, high], rng),
            ValueSource::Negative(_) | ValueSource::Anywhere => rng.random_range(low..=high),
        }
    }
}

/// Draws a value from `from..=to` within the item's bounds, and makes it a whole number if the
/// range allows. Fractions are avoided because a program's rounding would decide whether their sum
/// reaches a limit.
fn whole_number_between(from: i128, to: i128, special: &SpecialValues, rng: &mut Rng) -> i128 {
    let from = from.clamp(special.low, special.high);
    let to = to.clamp(special.low, special.high);
    let value = rng.random_range(from..=to);
    (value - value % special.units_in_one).clamp(from, to)
}

/// A random element, or 0 if there is none. A value that is listed twice is twice as likely.
pub fn pick<T: Copy + Default>(values: &[T], rng: &mut Rng) -> T {
    values.choose(rng).copied().unwrap_or_default()
}
