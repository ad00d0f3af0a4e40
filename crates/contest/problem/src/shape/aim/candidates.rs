//! Generates small random inputs that are candidates for tests. They are rich in ties, in lists
//! with one element out of pattern, and in *special values* (bounds, literals from the jury's
//! solution and the like).
//!
//! An *item* is a variable of the input, and its *column* is the list of its values. An item is a
//! *size* (such as the `n` of `a[n]`), a *scalar* (any other single number), a *sequence* (a list
//! or a string), or part of a graph or a loop. `specials` is indexed like `shape.items`.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::small_input::{Columns, ItemRole, SmallInput};
use super::special_values::{SpecialValues, ValueReason};
use super::value_source::{ValueSource, pick};
use crate::inputs::Rng;
use crate::shape::model::{ItemKind, Shape};

/// The choices for how far a size lies above its lower bound. They are small, because most mistakes
/// show on a handful of values.
const SIZE_OFFSETS: [i128; 16] = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 8, 11];
/// A special value is used as a size only if it is at least this far above the lower bound. Smaller
/// sizes are common anyway.
const MIN_SPECIAL_SIZE_OFFSET: i128 = 4;
const MAX_SPECIAL_SIZE: i128 = 130;
/// A size inside a loop, such as each test case's `n`, cycles through this many random values.
const VALUES_PER_SIZE: usize = 4;
/// The number of possible seeds for a graph. A graph's column holds only its seed.
const GRAPH_SEEDS: i128 = 1 << 20;

/// Makes `count` attempts to generate an input, and returns the distinct results.
pub fn draw(
    shape: &Shape,
    specials: &[SpecialValues],
    count: usize,
    rng: &mut Rng,
) -> Vec<SmallInput> {
    let mut inputs = Vec::new();
    // If the whole input is one number, try each of its special values too.
    if let ([special], ItemRole::Scalar) = (specials, shape.role(0)) {
        for &value in special.reasons.keys() {
            inputs.extend(shape.nearest_input(&vec![vec![value]]));
        }
    }
    let mut generator = CandidateGenerator { shape, specials, rng };
    inputs.extend((0..count).filter_map(|_| generator.input()));
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert(input.text.clone()));
    inputs
}

struct CandidateGenerator<'a> {
    shape: &'a Shape,
    specials: &'a [SpecialValues],
    rng: &'a mut Rng,
}

impl CandidateGenerator<'_> {
    fn input(&mut self) -> Option<SmallInput> {
        // The sizes come first, since they say how long each column is.
        let sizes = self.sizes_and_seeds();
        let mut columns = self.shape.nearest_input(&sizes)?.columns;
        // A source is a distribution of values. Items that share one often have close values.
        let shared_source = ValueSource::random(self.rng);
        let is_shared = self.rng.random_ratio(2, 3);
        for (item, column) in columns.iter_mut().enumerate() {
            let source = if is_shared { shared_source } else { ValueSource::random(self.rng) };
            match self.shape.role(item) {
                ItemRole::Scalar => *column = vec![source.value(&self.specials[item], self.rng)],
                ItemRole::Sequence if !column.is_empty() => {
                    *column = self.sequence(item, column.len(), source);
                }
                _ => {}
            }
        }
        while self.rng.random_ratio(2, 5) {
            self.relate_a_scalar(&mut columns);
        }
        self.shape.nearest_input(&columns)
    }

    /// Columns that are empty, except for the sizes and the seeds of graphs.
    fn sizes_and_seeds(&mut self) -> Columns {
        let mut columns: Columns = vec![Vec::new(); self.specials.len()];
        for item in self.shape.items_with(ItemRole::Size) {
            let special = &self.specials[item];
            let mut sizes = match self.rng.random_range(0..16u8) {
                0 => special.at_least(ValueReason::Round),
                1..=3 => special.at_least(ValueReason::BesideMentioned),
                _ => Vec::new(),
            };
            let useful = special.low + MIN_SPECIAL_SIZE_OFFSET..=MAX_SPECIAL_SIZE;
            sizes.retain(|size| useful.contains(size));
            if sizes.is_empty() {
                sizes = SIZE_OFFSETS.map(|offset| special.low + offset).into();
            }
            columns[item] = (0..VALUES_PER_SIZE).map(|_| pick(&sizes, self.rng)).collect();
        }
        for item in self.shape.items_with(ItemRole::Structure) {
            columns[item] = vec![self.rng.random_range(0..GRAPH_SEEDS)];
        }
        columns
    }

    /// Generates `length` values for the list or the string `item`.
    fn sequence(&mut self, item: usize, length: usize, mut source: ValueSource) -> Vec<i128> {
        let special = &self.specials[item];
        let rng = &mut *self.rng;
        let is_word = matches!(self.shape.items[item].kind, ItemKind::Letters(_));
        // Most sources are about a number's magnitude, which makes no sense for letters.
        if is_word && !matches!(source, ValueSource::Special(_)) {
            let special_letters = ValueSource::Special(ValueReason::Small);
            source = if rng.random() { special_letters } else { ValueSource::Anywhere };
        }
        // The fewer values there are to choose from, the more ties there are.
        let pool_size = pick(&[1, 2, 2, 3, 3, 4, length, length, length, length], rng);
        let pool: Vec<i128> = (0..pool_size).map(|_| source.value(special, rng)).collect();
        let mut values: Vec<i128> = if pool_size == length {
            pool
        } else {
            (0..length).map(|_| pick(&pool, rng)).collect()
        };
        arrange(&mut values, rng);
        insert_substrings(&mut values, special, rng);
        if rng.random_ratio(2, 5) {
            add_flaw(&mut values, special, source, rng);
        }
        values
    }

    /// Overwrites a random scalar with a function of the input's other values: a copy of one, a sum
    /// of two, a multiple, or the like. Sometimes the result is then moved by 1.
    fn relate_a_scalar(&mut self, columns: &mut Columns) {
        let Some(&target) = self.shape.items_with(ItemRole::Scalar).choose(self.rng) else {
            return;
        };
        let special = &self.specials[target];
        let unit = special.units_in_one;
        let mut operands: Vec<i128> = Vec::new();
        for (item, column) in columns.iter().enumerate() {
            let has_same_unit = self.specials[item].units_in_one == unit;
            if item != target && has_same_unit && self.shape.role(item) != ItemRole::Structure {
                operands.extend(column);
            }
        }
        let has_fraction = operands.iter().any(|value| value % unit != 0);
        if operands.is_empty() || has_fraction {
            return;
        }
        let value = related_value(&operands, special, self.rng);
        let offset = pick(&[0, 0, 0, 0, 1, -1], self.rng) * unit;
        if let Some(value) = value
            && value.abs() <= 4 * special.max_magnitude()
        {
            columns[target] = vec![value + offset];
        }
    }
}

/// A simple function of one or two of `operands`. It is `None` on an overflow or a division by 0.
fn related_value(operands: &[i128], special: &SpecialValues, rng: &mut Rng) -> Option<i128> {
    let a = pick(operands, rng);
    let b = pick(operands, rng);
    let mentioned = pick(&special.mentioned, rng);
    match rng.random_range(0..12u8) {
        0..=2 => Some(a),
        3 => Some(-a),
        4 => Some(a + b),
        5 => Some((a - b).abs()),
        6 => a.checked_mul(b / special.units_in_one),
        7..=8 => Some(a * rng.random_range(2..=4)),
        9 => Some(pick(&[mentioned - a, mentioned + a, a - mentioned], rng)),
        10 => mentioned.checked_div(a / special.units_in_one),
        _ => Some(a / 2),
    }
}

/// Gives `values` a randomly chosen pattern: rising, falling, a palindrome, an arithmetic
/// progression, sorted and rotated, or (most often) shuffled.
fn arrange(values: &mut [i128], rng: &mut Rng) {
    let length = values.len();
    match rng.random_range(0..12u8) {
        0 => values.sort_unstable(),
        1 => values.sort_unstable_by(|a, b| b.cmp(a)),
        2 => {
            for i in 0..length / 2 {
                values[length - 1 - i] = values[i];
            }
        }
        3 => {
            let step = pick(&[1, 1, 2, -1], rng);
            for i in 1..length {
                values[i] = values[i - 1] + step;
            }
        }
        4 => {
            values.sort_unstable();
            values.rotate_left(random_index(length, rng));
        }
        _ => values.shuffle(rng),
    }
}

/// Overwrites parts of `word` with string literals from the solution, often at the start or the
/// end.
fn insert_substrings(word: &mut [i128], special: &SpecialValues, rng: &mut Rng) {
    while let Some(substring) = special.substrings.choose(rng)
        && substring.len() <= word.len()
        && rng.random_ratio(1, 2)
    {
        let last_start = word.len() - substring.len();
        let start = pick(&[0, last_start, random_index(last_start + 1, rng)], rng);
        word[start..start + substring.len()].copy_from_slice(substring);
    }
}

/// Breaks the pattern of `values` in one place, most often the last. The new value is either random
/// or within 1 of its neighbour.
fn add_flaw(values: &mut [i128], special: &SpecialValues, source: ValueSource, rng: &mut Rng) {
    let length = values.len();
    let position = pick(&[0, length - 1, length - 1, random_index(length, rng)], rng);
    let neighbour = values[if position > 0 { position - 1 } else { 1 % length }];
    let fresh = source.value(special, rng);
    let unit = special.units_in_one;
    values[position] = pick(&[neighbour, neighbour - unit, neighbour + unit, fresh, fresh], rng);
}

fn random_index(length: usize, rng: &mut Rng) -> usize {
    rng.random_range(0..length as u64) as usize
}
